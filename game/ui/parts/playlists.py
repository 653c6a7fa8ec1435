"""The current playlist, to which a key in a replay adds clips. It is the last one opened."""

import os
from pathlib import Path

from game.meeting.playlist import new_playlist
from game.support.files import path_as_text, path_of_text
from game.ui.app import App
from game.ui.preference_keys import PLAYLIST

USUAL_NAME = "Team meeting"


def make_current(app: App, file: Path) -> None:
    app.remember({PLAYLIST: ("", path_as_text(file.absolute()))})


def current_playlist(app: App) -> Path:
    file = path_of_text(app.preferences.recall(PLAYLIST, ""))
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        make_current(app, file := new_playlist(USUAL_NAME))
    return file
