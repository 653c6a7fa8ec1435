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
from game.ui.parts.base import Screen
from game.ui.parts.lab.reading import answers_screen, tests_screen
from game.ui.parts.working import WorkingScreen
from game.ui.screens.importing import sheet_preview
from game.ui.screens.rink_replay import RinkReplayScreen
from game.ui.screens.road import RoadReplayScreen


def replay_screen(app: App, replay: AnyReplay, path: Path) -> Screen:
    if isinstance(replay, Replay):
        return RinkReplayScreen(app, replay, path)
    return RoadReplayScreen(app, replay, path)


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
    def work(_: Progress) -> Callable[[], Screen]:
        source = open_source(path)
        if _is_a_test(source):
            return tests_screen(app, source, path, None)
        return answers_screen(app, source, None) or partial(sheet_preview, app, source, path)

    if path.suffix.lower() == SUFFIX:
        app.push(replay_screen(app, load_replay(path), path))
    else:
        app.push(WorkingScreen(app, "Reading the file", work, lambda screen: app.push(screen())))
