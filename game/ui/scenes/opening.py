"""The screen for a file that the user has dropped or chosen."""

from functools import partial
from pathlib import Path

from game.records.replay_file import SUFFIX, load_replay
from game.tables import read_tables
from game.ui.app import App
from game.ui.scenes.importing import ImportScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.theatre import TheatreScene


def scene_for(app: App, path: Path) -> Scene:
    if path.suffix.lower() == SUFFIX:
        return TheatreScene(app, load_replay(path), path)
    return ImportScene(app, partial(read_tables, path), path.name, path.stem)
