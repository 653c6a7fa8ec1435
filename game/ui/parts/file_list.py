"""A list of files, in which the user can delete one and undo that."""

from pathlib import Path
from typing import ClassVar

import pygame

from game.recordings.library import BIN, Recording, move
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import Item, ListScreen


class FileListScreen(ListScreen[Item]):
    """An item that is a path or a recording can be deleted. Any other item cannot."""

    key_aliases: ClassVar = {pygame.K_BACKSPACE: pygame.K_DELETE}

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app, title)
        self.deleted: list[Path] = []

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_DELETE, "Delete", self.delete),
            Hotkey(pygame.K_z, "Undo a delete", self.undo),
        ]

    def delete(self) -> None:
        item = self.chosen_item if self.items else None
        path = item.path if isinstance(item, Recording) else item
        if isinstance(path, Path):
            self.deleted.append(move(path, path.parent / BIN))
            self.app.notify(f"Moved to the folder '{BIN}'. Z brings it back.")
            self.app.lay_out()

    def undo(self) -> None:
        if not self.deleted:
            raise UserError("There is no delete to undo.")
        path = self.deleted.pop()
        self.app.notify(f"{move(path, path.parent.parent).name} is back.")
        self.app.lay_out()
