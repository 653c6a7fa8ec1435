"""Reads settings from YAML, and names the file, line and key of whatever is wrong."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.settings.changes import SettingPath, current_path
from game.settings.config import Config, SettingConflict, deep_merge
from game.settings.new_bindings import resolve_key_clashes
from game.support import paths
from game.support.errors import UserError
from game.support.files import read_text

MAX_BYTES = 200_000
MAX_DEPTH = 8

_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def load_config(overlay: Path | None = None) -> Config:
    """Return the default settings, overridden by those in the file `overlay`."""
    sources: dict[SettingPath, str] = {}
    settings = _Reader(paths.DEFAULT_CONFIG, sources).read()
    if overlay:
        own_sources: dict[SettingPath, str] = {}
        own = _apply_renames(_Reader(overlay, own_sources).read(), own_sources)
        _check_actions(own, settings, own_sources)
        settings, sources = deep_merge(settings, own), sources | own_sources
        settings["keys"] = resolve_key_clashes(settings["keys"], set(map(".".join, own_sources)))
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        place, cause = _explain(fault, settings)
        known = next((place[:n] for n in range(len(place), 0, -1) if place[:n] in sources), ())
        source = sources.get(known, str(overlay or paths.DEFAULT_CONFIG))
        raise UserError(f"{source}: {'.'.join(place)}: {cause}") from None


def _check_actions(own: Any, defaults: Any, sources: dict[SettingPath, str]) -> None:
    """Refuse a key binding for an action that the defaults lack, as the schema accepts any."""
    groups = own["keys"] if isinstance(own.get("keys"), dict) else {}
    for group, known in defaults["keys"].items():
        for action in groups[group] if isinstance(groups.get(group), dict) else ():
            if action not in known:
                place = "keys", group, action
                raise UserError(f"{sources[place]}: {'.'.join(place)}: {_unknown(place, defaults)}")


def _apply_renames(settings: dict[str, Any], sources: dict[SettingPath, str]) -> dict[str, Any]:
    """Move renamed settings to their present names, in the result and in `sources`."""
    for old, value in list(_pop_old(settings, ())):
        new = current_path(old)
        if new in sources and value not in ({}, ""):  # a heading may well be there twice
            raise UserError(
                f"{sources[old]}: {'.'.join(old)} is now {'.'.join(new)}, which is set too"
            )
        sources[new] = sources[old]
        for key in reversed(new):
            value = {key: value}
        settings = deep_merge(settings, value)
    return settings


def _pop_old(settings: dict[str, Any], heading: SettingPath) -> Iterator[tuple[SettingPath, Any]]:
    """Remove and yield each renamed setting. A heading is yielded after its settings, empty."""
    for key, value in list(settings.items()):
        place = (*heading, key)
        if isinstance(value, dict):
            yield from _pop_old(value, place)
        if current_path(place) != place:
            yield place, settings.pop(key)


class _Reader:
    """Reads every value as text for pydantic to convert, since YAML misreads `1e-4` and `no`. It
    records the file and line of each key in `sources`."""

    def __init__(self, path: Path, sources: dict[SettingPath, str]) -> None:
        self.path, self.sources = path, sources

    def read(self) -> dict[str, Any]:
        text = read_text(self.path, MAX_BYTES).text
        try:
            self._check_shape(text)
            root = yaml.compose(text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            tab = "\\t" in str(error.problem)
            cause = "YAML takes spaces, not tabs" if tab else f"not valid YAML: {error.problem}"
            raise UserError(f"{self._at(error.problem_mark)}: {cause}") from None
        except yaml.YAMLError:
            raise UserError(f"{self.path}: not a text file") from None
        settings = self._value(root, ()) if root else {}
        if settings and not isinstance(settings, dict):
            raise UserError(f"{self.path}: expected settings in the form 'key: value'")
        return settings or {}

    def _at(self, mark: Any) -> str:
        return f"{self.path}, line {mark.line + 1}"

    def _check_shape(self, text: str) -> None:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise UserError(f"{self._at(event.start_mark)}: nested over {MAX_DEPTH} deep")
            if isinstance(event, yaml.AliasEvent):
                raise UserError(f"{self._at(event.start_mark)}: write the value out, not an *alias")

    def _value(self, node: yaml.Node, place: SettingPath) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, place)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, place) for item in node.value]
        values: dict[str, Any] = {}
        for key_node, value_node in node.value:
            where = self._at(key_node.start_mark)
            if not isinstance(key_node, yaml.ScalarNode):
                raise UserError(f"{where}: a key must be a plain name")
            key = key_node.value.strip().lower()
            if key in values:
                raise UserError(f"{where}: {'.'.join((*place, key))} is set twice")
            self.sources[*place, key] = where
            values[key] = self._value(value_node, (*place, key))
        return values

    def _scalar(self, node: yaml.ScalarNode, place: SettingPath) -> str:
        text: str = node.value.strip()
        if _MAYBE_THOUSANDS.fullmatch(text):
            raise UserError(
                f"{self._at(node.start_mark)}: {'.'.join(place)}: '{text}' is ambiguous; "
                f"write {text.replace(',', '')} or {text.replace(',', '.')}"
            )
        return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def _unknown(place: SettingPath, settings: dict[str, Any]) -> str:
    for key in place[:-1]:
        settings = settings[key]
    close = difflib.get_close_matches(place[-1], settings.keys() - {place[-1]}, n=1)
    return "no such setting" + (f"; did you mean {close[0]}?" if close else "")


def _explain(fault: ErrorDetails, settings: dict[str, Any]) -> tuple[SettingPath, str]:
    place = tuple(part for part in fault["loc"] if isinstance(part, str))
    if fault["type"] == "value_error":
        error = fault["ctx"]["error"]
        return (error.place if isinstance(error, SettingConflict) else place), str(error)
    if fault["type"] == "extra_forbidden":
        return place, _unknown(place, settings)
    if fault["type"] == "missing":
        return place, "this setting is missing"
    if fault["type"] in ("model_type", "dict_type"):
        return place, "expected settings below this heading, as indented 'key: value' lines"
    if fault["type"] == "tuple_type":
        return place, "expected a list, such as [1, 2]"
    cause = fault["msg"].removeprefix("Input ").split(", unable")[0]
    return place, f"{cause}, not {str(fault['input'])[:40]!r}"
