"""pygame_gui's file dialog, for opening only."""

from pathlib import Path

import pygame
from pygame_gui import UIManager
from pygame_gui.windows import UIFileDialog


def open_dialog(
    manager: UIManager, stage: pygame.Rect, title: str, suffixes: set[str], folder: Path
) -> UIFileDialog:
    """The choice arrives as a UI_FILE_DIALOG_PATH_PICKED event."""
    dialog = UIFileDialog(
        stage.inflate(-stage.width / 4, -stage.height / 6),
        manager,
        title,
        suffixes | {suffix.upper() for suffix in suffixes},
        str(folder if folder.is_dir() else Path.cwd()),
        allow_existing_files_only=True,
    )
    dialog.delete_button.kill()
    dialog.set_blocking(True)
    return dialog
