"""Stores what the window remembers between runs: key bindings, its size and the last choices."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from game.settings.changes import current_path
from game.support import paths
from game.support.checked import Checked
from game.support.documents import load_document, save_document
from game.support.files import locked, renaming_if_damaged
from game.support.migrations import Fields

Choices = dict[str, tuple[str, str]]  # by name, the default and the user's choice


class Preference(Checked):
    usual: str  # the default at the time; if that changes, the choice is dropped
    chosen: str


class Preferences(Checked):
    format: Literal["inside-line-preferences"] = "inside-line-preferences"
    version: int = 2
    choices: dict[str, Preference] = Field(default_factory=dict)

    @field_validator("choices")
    @classmethod
    def _follow_the_settings(cls, choices: dict[str, Preference]) -> dict[str, Preference]:
        """A key binding is remembered under its setting's name, which may have changed."""
        current = {}
        for name, choice in choices.items():
            new_name = ".".join(current_path(tuple(name.split("."))))
            current[new_name] = choices.get(new_name, choice)
        return current

    def recall(self, name: str, usual: str) -> str:
        choice = self.choices.get(name)
        return choice.chosen if choice and choice.usual == usual else usual

    def including(self, choices: Choices) -> "Preferences":
        new = {
            name: Preference(usual=usual, chosen=chosen)
            for name, (usual, chosen) in choices.items()
        }
        differing = (self.choices | new).items()
        return Preferences(choices={n: c for n, c in differing if c.chosen != c.usual})


def _from_1(fields: Fields) -> None:
    """Version 1 stored a difficulty with its strength, as in "easy: 78%". Keep only its name."""
    if level := fields.get("choices", {}).get("Play.difficulty"):
        level |= {side: re.sub(r": \d+%$", "", label) for side, label in level.items()}


def read_preferences(path: Path) -> Preferences:
    return load_document(path, Preferences, "the window's preferences", {1: _from_1})


def load_preferences() -> Preferences:
    if not paths.PREFERENCES.is_file():
        return Preferences()
    with renaming_if_damaged(paths.PREFERENCES):
        return read_preferences(paths.PREFERENCES)


def store(choices: Choices) -> None:
    """Save these choices, keeping any that another copy of the app has saved meanwhile."""
    with locked(paths.PREFERENCES):
        save_document(load_preferences().including(choices), paths.PREFERENCES, overwrite=True)
