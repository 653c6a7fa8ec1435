"""Keeps a newly added default key from clashing with one that the user chose earlier."""

from collections.abc import Container
from typing import Any

from pydantic import TypeAdapter, ValidationError

from game.settings import changes
from game.settings.config import SCREENS, KeyNames

SPARE_KEYS = [f"f{number}" for number in range(1, 13)]


def resolve_key_clashes(keys: Any, chosen: Container[str]) -> Any:
    """Return the unvalidated `keys` section with such clashes resolved. `chosen` holds the dotted
    names that the user has set. A new binding loses keys that are taken, or gets a spare one."""
    unset = [setting for setting in changes.NEW_BINDINGS if setting not in chosen]
    if not unset:
        return keys
    try:
        groups = TypeAdapter(dict[str, dict[str, KeyNames]]).validate_python(keys)
    except ValidationError:
        return keys  # validating the settings will say what is wrong
    for setting in unset:
        _, group, action = setting.split(".")
        usual = groups[group][action]
        groups[group][action] = ()
        related = {other for screen in SCREENS if group in screen for other in screen}
        taken = {name for other in related for names in groups[other].values() for name in names}
        free = [name for name in usual if name not in taken]
        spare = [name for name in SPARE_KEYS if name not in taken]
        groups[group][action] = tuple(free or spare[:1] or usual)
    return groups
