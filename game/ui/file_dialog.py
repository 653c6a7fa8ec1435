"""Screens that open a file with pygame_gui's dialog."""

import os
from pathlib import Path

import pygame
import pygame_gui
from pygame_gui.windows import UIFileDialog

from game.ui.scenes.scene import ENTER, Scene


class _Dialog(UIFileDialog):
    def update_current_file_list(self, should_try_again: bool = True) -> None:
        super().update_current_file_list(should_try_again)
        shown = self.current_file_list or []
        self.current_file_list = [item for item in shown if not item[0].startswith((".", "__"))]


class BrowsingScene(Scene):
    """The chosen file goes to `open`."""

    dialog: UIFileDialog | None = None

    @property
    def browsing(self) -> bool:
        return self.dialog is not None and self.dialog.alive()

    def browse(self, title: str, suffixes: set[str], folder: Path) -> None:
        if self.browsing:
            return
        stage = self.app.stage
        self.dialog = _Dialog(
            stage.inflate(-stage.width / 4, -stage.height / 6),
            self.app.widgets,
            title,
            suffixes | {suffix.upper() for suffix in suffixes},
            str(folder if folder.is_dir() else Path.cwd()),
            allow_existing_files_only=True,
        )
        self.dialog.delete_button.kill()
        self.dialog.set_blocking(True)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame_gui.UI_FILE_DIALOG_PATH_PICKED:
            self.open(Path(event.text))
        elif not (self.dialog and self.browsing and event.type == pygame.KEYDOWN):
            super().handle(event)
        elif event.key == pygame.K_ESCAPE:
            self.app.lay_out()
        elif event.key in ENTER:
            path = Path(self.dialog.file_path_text_line.get_text()).expanduser()
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
                self.app.lay_out()
                self.open(path)
