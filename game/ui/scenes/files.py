"""A file chosen with pygame_gui's dialog."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame
import pygame_gui
from pygame_gui.windows import UIFileDialog

from game.errors import UserError
from game.ui import style
from game.ui.app import App
from game.ui.scenes.scene import ENTER, Scene
from game.ui.widgets import Shortcut


class _Dialog(UIFileDialog):
    def update_current_file_list(self, should_try_again: bool = True) -> None:
        super().update_current_file_list(should_try_again)
        shown = self.current_file_list or []
        self.current_file_list = [item for item in shown if not item[0].startswith((".", "__"))]


class FileScene(Scene):
    repeats_keys = True

    def __init__(
        self, app: App, title: str, suffixes: set[str], folder: Path, done: Callable[[Path], None]
    ) -> None:
        super().__init__(app)
        self.title, self.done, self.folder = title, done, folder if folder.is_dir() else Path.cwd()
        self.suffixes = suffixes | {suffix.upper() for suffix in suffixes}

    def lay_out(self) -> None:
        stage = self.app.stage
        area = stage.inflate(-stage.width / 4, -stage.height / 6)
        self.dialog = _Dialog(
            area,
            self.app.widgets,
            self.title,
            self.suffixes,
            str(self.folder),
            "#file_dialog",
            True,
        )
        self.dialog.delete_button.kill()

    def shortcuts(self) -> list[Shortcut]:
        return [
            ("Tab  Type a path", self.type_path),
            self.key_shortcut("Enter", "Open", pygame.K_RETURN),
            ("Esc  Cancel", self.escape),
        ]

    def type_path(self) -> None:
        line = self.dialog.file_path_text_line
        line.focus()
        line.select_range = [0, len(line.get_text())]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame_gui.UI_FILE_DIALOG_PATH_PICKED:
            self.open(Path(event.text))
        else:
            super().handle(event)

    def update(self, seconds: float) -> None:
        if (
            self.dialog not in self.app.widgets.get_sprite_group().sprites()
            and not pygame.event.peek(pygame_gui.UI_FILE_DIALOG_PATH_PICKED)
        ):
            self.escape()

    def press(self, key: int) -> None:
        if key == pygame.K_TAB:
            self.type_path()
        elif key in ENTER:
            typed = os.path.expanduser(self.dialog.file_path_text_line.get_text().strip("\"' "))  # noqa: PTH111
            if os.path.isfile(typed):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
                self.open(Path(typed))
            elif not os.path.isdir(typed):  # noqa: PTH112
                raise UserError(f"{typed}: there is no such file")

    def open(self, path: Path) -> None:
        self.app.back()
        self.done(path)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill(style.BACKGROUND)
