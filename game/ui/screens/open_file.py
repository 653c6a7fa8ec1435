"""Chooses the screen for a file that the user has dropped or opened."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.backup.contents import SUFFIX as BACKUP
from game.meeting.playlist import SUFFIX as PLAYLIST
from game.readers.formats import VIDEO_SUFFIXES
from game.readers.lab.reader import measured_in
from game.readers.sheets.blocks import blocks_of
from game.readers.source import NO_ANSWERS, Source, open_source
from game.recordings.replay import Replay
from game.recordings.replay_file import SUFFIX, AnyReplay, load_replay
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.lab.open_file import answers_screen, tests_screen
from game.ui.parts.progress import ProgressScreen
from game.ui.parts.videos import video_loader
from game.ui.screen import Screen


def replay_screen(app: App, replay: AnyReplay, path: Path) -> Screen:
    if isinstance(replay, Replay):
        return routes.rink_replay(app, replay, path)
    return routes.road_replay(app, replay, path)


def _is_lab_test(source: Source) -> bool:
    """Tell a lab test from a split sheet. If it has only a pulse, a test has no lap columns."""
    measured = measured_in(source.tables, source.meaning_of)
    if measured != {"pulse"}:
        return bool(measured)
    plain = replace(source, answers=NO_ANSWERS)  # The user's column meanings may be for a lab file.
    headers = (block.columns for table in source.tables for block in blocks_of(table.rows, plain))
    return not any(columns.runs or columns.all("lap") for columns in headers)


def file_screen(app: App, path: Path) -> Screen:
    def screen_for(source: Source) -> Callable[[], Screen]:
        if _is_lab_test(source):
            return tests_screen(app, source, path, None)
        return answers_screen(app, source, None) or routes.sheet_preview.deferred(
            app, source, path, True
        )

    if path.suffix.lower() == SUFFIX:
        return replay_screen(app, load_replay(path), path)
    if path.suffix.lower() == PLAYLIST:
        return routes.playlist(app, path)
    if path.suffix.lower() == BACKUP:
        return routes.restore_backup(app, path)
    if path.suffix.lower() in VIDEO_SUFFIXES:
        return video_loader(app, path, lambda video: app.push(routes.video_marking(app, video)))
    return _file_loader(app, path, screen_for)


def lab_file_screen(app: App, path: Path, athlete: Path | None) -> Screen:
    def screen_for(source: Source) -> Callable[[], Screen]:
        return answers_screen(app, source, athlete) or tests_screen(app, source, path, athlete)

    return _file_loader(app, path, screen_for)


def _file_loader(
    app: App, path: Path, screen_for: Callable[[Source], Callable[[], Screen]]
) -> Screen:
    def work(progress: Progress) -> Callable[[], Screen]:
        return screen_for(open_source(path, progress=progress))

    return ProgressScreen(app, "Reading the file", work, lambda make: app.push(make()))
