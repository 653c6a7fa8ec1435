"""Keys mapped to intentions, in one table for each kind of screen."""

import pygame

from game.config import Keys
from game.errors import UserError

_SYMBOLS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "-": "−",
    "return": "Enter",
    "delete": "Del",
}


def key_label(name: str) -> str:
    return _SYMBOLS.get(name, name.title())


class KeyTable:
    def __init__(self, keys: Keys) -> None:
        self._names: dict[str, tuple[str, ...]] = {}
        tables: dict[str, dict[int, str]] = {}
        for group, bindings in keys:
            tables[group] = {}
            for intention, names in bindings:
                self._names[intention] = names
                for name in names:
                    tables[group][_code(name, f"keys.{group}.{intention}")] = intention
        self.skating, self.riding = tables["skating"], tables["riding"]
        self.on_road = tables["riding"] | tables["viewing"]
        self.in_race = tables["skating"] | tables["viewing"]
        self.in_replay = tables["replay"] | tables["viewing"]
        self.in_study = self.in_replay | tables["study"]

    def label(self, intention: str, most: int = 1) -> str:
        """The first `most` keys of an intention, as the screen names them."""
        return "/".join(map(key_label, self._names[intention][:most]))


def _code(name: str, setting: str) -> int:
    try:
        return pygame.key.key_code(name)
    except ValueError:
        raise UserError(f"settings: {setting}: there is no key named '{name}'") from None
