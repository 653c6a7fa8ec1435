"""Key bindings: tables that map key codes to the names of actions, such as "pause"."""

import pygame
from pydantic import ValidationError

from game.settings.config import Keys
from game.settings.new_bindings import resolve_key_clashes
from game.settings.preferences import Preferences
from game.support.checked import first_error
from game.support.errors import UserError

# Each of these plays the better line for one of a review's moments.
MOMENT_ACTIONS = ("first_moment", "second_moment", "third_moment")
PLAYERS = "first_", "second_"  # the prefixes of each player's actions in a race of two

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


def split_player(action: str) -> tuple[int, str]:
    """Split an action's name into the player (0 or 1) and the name without its prefix."""
    player = int(action.startswith(PLAYERS[1]))
    return player, action.removeprefix(PLAYERS[player])


def setting_name(group: str, action: str) -> str:
    return f"keys.{group}.{action}"


def chosen_keys(keys: Keys, preferences: Preferences) -> Keys:
    """Return the keys of config.yaml, overridden by those that the user changed in the window."""
    groups = keys.model_dump()
    for group, bindings in groups.items():
        for action, names in bindings.items():
            chosen = preferences.recall(setting_name(group, action), ",".join(names))
            bindings[action] = names if chosen == ",".join(names) else [chosen]
    try:
        return Keys.model_validate(resolve_key_clashes(groups, preferences.choices))
    except ValidationError as error:
        raise UserError(first_error(error)) from None


class KeyTable:
    def __init__(self, keys: Keys) -> None:
        self._names: dict[str, tuple[str, ...]] = {}
        tables: dict[str, dict[int, str]] = {}
        for group, bindings in keys:
            tables[group] = {}
            for action, names in bindings:
                self._names[action] = names
                for name in names:
                    tables[group][_code(name, setting_name(group, action))] = action
        self.skating, self.riding = tables["skating"], tables["riding"]
        self.on_road = tables["riding"] | tables["viewing"]
        self.in_race = tables["skating"] | tables["viewing"]
        self.two_players = tables["two_players"]
        self.in_race_of_two = self.two_players | tables["viewing"]
        self.in_replay = tables["replay"] | tables["viewing"]
        self.in_study = self.in_replay | tables["study"]

    def codes(self, actions: dict[str, str]) -> dict[str, int]:
        """Replace each action in the mapping with the code of its first key."""
        return {name: _code(self._names[each][0], each) for name, each in actions.items()}

    def is_help_key(self, event: pygame.Event) -> bool:
        """Return whether the key is "?", or F1 if that is unbound. F1 is for keyboards on which "?"
        is not Shift and slash, since SDL cannot report it without text input."""
        shifted = event.key == pygame.K_SLASH and event.mod & pygame.KMOD_SHIFT
        return bool(shifted or event.key == pygame.K_QUESTION or self.is_unbound_press(event, "f1"))

    def is_unbound_press(self, event: pygame.Event, name: str) -> bool:
        """Return whether the event is a press of this key, and no action is bound to it."""
        pressed = event.type == pygame.KEYDOWN and event.key == pygame.key.key_code(name)
        return pressed and not any(name in names for names in self._names.values())

    def label(self, action: str, most: int = 1) -> str:
        """Return the names of an action's first `most` keys, as they are shown to the user."""
        return "/".join(map(key_label, self._names[action][:most]))


def _code(name: str, setting: str) -> int:
    try:
        return pygame.key.key_code(name)
    except ValueError:
        raise UserError(f"settings: {setting}: there is no key named '{name}'") from None
