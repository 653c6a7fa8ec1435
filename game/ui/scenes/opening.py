"""The screen for a file that the user has dropped or chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.parallel import Progress
from game.readers.formats import read_tables
from game.readers.tables import Table
from game.records.replay import Replay
from game.records.replay_file import SUFFIX, AnyReplay, load_replay
from game.ui.app import App
from game.ui.scenes.importing import ImportScene
from game.ui.scenes.lab.opening import lab_scene
from game.ui.scenes.rink_theatre import RinkTheatre
from game.ui.scenes.road import RoadTheatre
from game.ui.scenes.scene import Scene
from game.ui.scenes.working import WorkingScene


def theatre_for(app: App, replay: AnyReplay, path: Path) -> Scene:
    if isinstance(replay, Replay):
        return RinkTheatre(app, replay, path)
    return RoadTheatre(app, replay, path)


def _laps_with_a_pulse(tables: list[Table]) -> bool:
    """A test on the ice has lap times and a pulse too, but it numbers stages, not laps."""
    from game.athletes.lab.reader import measured_in
    from game.readers.sheets.layouts import blocks_of

    return measured_in(tables) == {"pulse"} and any(blocks_of(table.rows) for table in tables)


def open_file(app: App, path: Path) -> None:
    def work(progress: Progress) -> Callable[[], Scene]:
        tables = read_tables(path)
        in_lab = not _laps_with_a_pulse(tables) and lab_scene(
            app, tables, path.name, None, progress
        )
        return in_lab or partial(ImportScene, app, lambda: tables, path.name, path.stem)

    if path.suffix.lower() == SUFFIX:
        app.push(theatre_for(app, load_replay(path), path))
    else:
        app.push(WorkingScene(app, "Reading the file", work, lambda scene: app.push(scene())))
