"""A new default key must not clash with one that the user chose before it was there."""

from collections.abc import Container
from typing import Any

from pydantic import TypeAdapter, ValidationError

from game.settings import changes
from game.settings.config import SCREENS, KeyNames

SPARE_KEYS = [f"f{number}" for number in range(1, 13)]


def giving_way(keys: Any, chosen: Container[str]) -> Any:
    """`keys` is that section of the settings, not yet checked, and `chosen` the dotted names that
    the user has set. Any other new binding gives up the keys that are taken on its screens, and
    gets a spare one if none is left."""
    unset = [setting for setting in changes.NEW_BINDINGS if setting not in chosen]
    if not unset:
        return keys
    try:
        groups = TypeAdapter(dict[str, dict[str, KeyNames]]).validate_python(keys)
    except ValidationError:
        return keys  # for the settings' own check, which says what is wrong
    for setting in unset:
        _, group, job = setting.split(".")
        usual = groups[group].pop(job)
        beside = {other for screen in SCREENS if group in screen for other in screen}
        taken = {name for other in beside for names in groups[other].values() for name in names}
        free = [name for name in usual if name not in taken]
        spare = [name for name in SPARE_KEYS if name not in taken]
        groups[group][job] = tuple(free or spare[:1] or usual)
    return groups
