"""The screen for a file that the user has dropped or chosen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.readers.source import Source, open_source
from game.recordings.replay import Replay
from game.recordings.replay_file import SUFFIX, AnyReplay, load_replay
from game.support.parallel import Progress
from game.ui.app import App
from game.ui.scenes.importing import sheet_preview
from game.ui.scenes.lab.opening import answers_scene, tests_scene
from game.ui.scenes.rink_theatre import RinkTheatre
from game.ui.scenes.road import RoadTheatre
from game.ui.scenes.scene import Scene
from game.ui.scenes.working import WorkingScene


def theatre_for(app: App, replay: AnyReplay, path: Path) -> Scene:
    if isinstance(replay, Replay):
        return RinkTheatre(app, replay, path)
    return RoadTheatre(app, replay, path)


def _is_a_test(source: Source) -> bool:
    """A test on the ice may have lap times and a pulse alone, but it numbers stages, not laps."""
    from game.athletes.lab.reader import measured_in
    from game.readers.sheets.blocks import blocks_of

    measured = measured_in(source.tables, source.told)
    if measured != {"pulse"}:
        return bool(measured)
    untold = replace(source, meanings={})  # they may be a lab's, which no sheet has
    headers = (block.columns for table in source.tables for block in blocks_of(table.rows, untold))
    return not any(columns.runs or columns.all("lap") for columns in headers)


def open_file(app: App, path: Path) -> None:
    def work(_: Progress) -> Callable[[], Scene]:
        source = open_source(path)
        if _is_a_test(source):
            return tests_scene(app, source, path, None)
        return answers_scene(app, source, None) or partial(sheet_preview, app, source, path)

    if path.suffix.lower() == SUFFIX:
        app.push(theatre_for(app, load_replay(path), path))
    else:
        app.push(WorkingScene(app, "Reading the file", work, lambda scene: app.push(scene())))
