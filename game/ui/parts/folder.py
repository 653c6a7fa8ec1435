"""A list whose rows are files, which can be deleted and brought back."""

from abc import abstractmethod
from pathlib import Path
from typing import ClassVar

import pygame

from game.recordings.library import BIN, move
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.listing import Item, ListScreen


class FolderScreen(ListScreen[Item]):
    key_aliases: ClassVar = {pygame.K_BACKSPACE: pygame.K_DELETE}

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app, title)
        self.deleted: list[Path] = []

    @abstractmethod
    def file_of(self, item: Item, /) -> Path | None: ...

    def actions(self) -> list[Action]:
        return [
            Action(pygame.K_DELETE, "Delete", self.delete),
            Action(pygame.K_z, "Undo a delete", self.undo),
        ]

    def delete(self) -> None:
        if self.count and (path := self.file_of(self.chosen_item)):
            self.deleted.append(move(path, path.parent / BIN))
            self.app.tell(f"Moved to the folder '{BIN}'. Z brings it back.")
            self.app.lay_out()

    def undo(self) -> None:
        if not self.deleted:
            raise UserError("There is no delete to undo.")
        path = self.deleted.pop()
        self.app.tell(f"{move(path, path.parent.parent).name} is back.")
        self.app.lay_out()
