"""Lets several commands share a group of options, which Typer cannot do by itself."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any


def expand_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Decorate a command that has dataclasses among its parameters. Typer sees each field as an
    option of its own, and the command receives the dataclass filled in."""
    groups: dict[str, Any] = {}
    options: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command, eval_str=True).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            options += inspect.signature(groups[name]).parameters.values()
        else:
            options.append(parameter)

    @wraps(command)
    def expanded(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    # Only among keyword parameters may a required one follow one that has a default.
    options = [option.replace(kind=option.KEYWORD_ONLY) for option in options]
    expanded.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    expanded.__annotations__ = {option.name: option.annotation for option in options}
    return expanded
