"""Lists the coach's playlists."""

from pathlib import Path

import pygame

from game.meeting.playlist import SUFFIX, load_playlist, new_playlist
from game.support import paths
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_text
from game.ui.parts.file_list import FileListScreen
from game.ui.parts.playlists import USUAL_NAME


def _cells(file: Path) -> list[str]:
    try:
        playlist = load_playlist(file)
    except UserError:
        return [file.name, "cannot be read", ""]
    seconds = round(sum((clip.end - clip.start) / clip.speed for clip in playlist.clips))
    return [playlist.name, str(len(playlist.clips)), f"{seconds // 60}:{seconds % 60:02}"]


class PlaylistsScreen(FileListScreen[Path]):
    columns = (("PLAYLIST", 0.0), ("CLIPS", 0.7), ("LENGTH", 0.86))
    enter_caption = "Open"

    def __init__(self, app: App) -> None:
        super().__init__(app, "Playlists")
        key = app.keys.label("add_clip")
        self.empty = f"No playlists yet. In any replay, {key} adds what you see to one."
        self.subtitle = f"In a replay, {key} adds a clip to the playlist that was last opened"

    def lay_out(self) -> None:
        self.items = sorted(paths.PLAYLISTS.glob(f"*{SUFFIX}"), key=lambda f: -f.lstat().st_mtime)
        self.table = {file: _cells(file) for file in self.items}
        super().lay_out()

    def cells(self, file: Path) -> list[str]:
        return self.table[file]

    def pick(self, file: Path) -> None:
        self.open(file)

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_n, "New playlist", self.ask_name), *super().hotkeys()]

    def ask_name(self) -> None:
        def create(name: str) -> None:
            self.open(new_playlist(name or USUAL_NAME))

        ask_text(self.app, "The playlist's name", create)
