"""The screen for a file that the user has dropped or chosen."""

from functools import partial
from pathlib import Path

from game.records.replay import Replay
from game.records.replay_file import SUFFIX, AnyReplay, load_replay
from game.tables import read_tables
from game.ui.app import App
from game.ui.scenes.importing import ImportScene
from game.ui.scenes.rink_theatre import RinkTheatre
from game.ui.scenes.road import RoadTheatre
from game.ui.scenes.scene import Scene


def theatre_for(app: App, replay: AnyReplay, path: Path) -> Scene:
    if isinstance(replay, Replay):
        return RinkTheatre(app, replay, path)
    return RoadTheatre(app, replay, path)


def scene_for(app: App, path: Path) -> Scene:
    if path.suffix.lower() == SUFFIX:
        return theatre_for(app, load_replay(path), path)
    return ImportScene(app, partial(read_tables, path), path.name, path.stem)
