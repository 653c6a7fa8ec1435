"""A file browser. The user picks a file from a folder, or types its path."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame

from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import ListScreen
from game.ui.parts.prompt import PromptScreen
from game.ui.preference_keys import LAST_FOLDER


class FileBrowserScreen(ListScreen[tuple[bool, str]]):
    """Each item says whether the entry is a file, and gives its name."""

    columns = (("", 0.0), ("", 0.88))
    enter_caption, escape_caption = "Open", "Cancel"

    def __init__(
        self,
        app: App,
        title: str,
        suffixes: set[str],
        done: Callable[[Path], None],
        folder: Path | None = None,
    ) -> None:
        """Without a `folder`, it opens the folder of the last file that the user picked."""
        super().__init__(app, title)
        self.suffixes, self.done, self.remembers_folder = suffixes, done, folder is None
        self.folder = folder or Path(app.preferences.recall(LAST_FOLDER, ""))
        try:
            self._list(self.folder.absolute())
        except UserError:
            self._list(Path.home())

    def _list(self, folder: Path) -> None:
        try:
            found = [(not each.is_dir(), each.name) for each in os.scandir(folder)]
        except (OSError, ValueError):
            message = f"{folder}: there is no such file, or folder that can be read"
            raise UserError(message) from None
        shown = [
            (is_file, name)
            for is_file, name in found
            if not name.startswith((".", "__", "~$"))
            and (not is_file or Path(name).suffix.lower() in self.suffixes)
        ]
        self.items = [(False, ".."), *sorted(shown, key=lambda e: (e[0], e[1].casefold()))]
        self.folder = folder
        self.subtitle = str(folder)
        self.chosen = 0

    def cells(self, entry: tuple[bool, str]) -> list[str]:
        is_file, name = entry
        return ["↑ the folder above" if name == ".." else name, "" if is_file else "folder"]

    def pick(self, entry: tuple[bool, str]) -> None:
        name = entry[1]
        self.open(self.folder.parent if name == ".." else self.folder / name)

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_TAB, "Type a path", self.ask_path),
            Hotkey(pygame.K_h, "Home folder", lambda: self.open(Path.home())),
        ]

    def ask_path(self) -> None:
        def typed(text: str) -> None:
            self.open(self.folder / os.path.expanduser(text.strip("\"'")))  # noqa: PTH111

        self.push(PromptScreen(self.app, f"A file or folder, from {self.folder}", typed))

    def open(self, path: Path) -> None:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            self._list(path)
            self.app.lay_out()
            return
        self.app.back()
        if self.remembers_folder:
            self.app.remember({LAST_FOLDER: ("", str(path.parent))})
        self.done(path)
