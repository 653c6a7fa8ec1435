"""Reads a lab test or a squad's answers, and chooses the screen that shows it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.athletes.anxiety.questionnaire import load_questionnaire
from game.athletes.anxiety.squad import Squad, has_answers
from game.athletes.profile import Profile
from game.readers.lab.channels import KEYS, LABELS
from game.readers.lab.reader import read_lab
from game.readers.source import Source, UnclearColumns
from game.support.errors import UserError
from game.ui import routes
from game.ui.app import App
from game.ui.parts.preview import Preview, PreviewScreen
from game.ui.screen import Screen


def tests_screen(
    app: App, source: Source, path: Path, athlete: Path | None
) -> Callable[[], Screen]:
    """Return a function that makes the thresholds screen, or the preview if a column is unclear.
    Reading the tests is slow, so call this from a background job."""
    try:
        screen = _preview(app, path, athlete, source).next_screen
    except UnclearColumns:
        screen = None
    return screen or partial(_preview_screen, app, source, path, athlete)


def answers_screen(app: App, source: Source, athlete: Path | None) -> Callable[[], Screen] | None:
    """Return a function that makes the squad screen, or None if the file has no answers."""
    questionnaire = load_questionnaire()
    if not has_answers(source.tables, questionnaire):
        return None
    squad = Squad(source.tables, Path(source.name).name, questionnaire)
    return routes.squad.deferred(app, squad, athlete)


def _meanings() -> list[str]:
    return list(KEYS)


def _preview_screen(app: App, source: Source, path: Path, athlete: Path | None) -> Screen:
    read = partial(_preview, app, path, athlete)
    return PreviewScreen(app, source, path, read, _meanings, "Use it")


def _preview(app: App, path: Path, athlete: Path | None, source: Source) -> Preview:
    from game.athletes.lab.thresholds import assess_all

    reading = read_lab(source)
    alone = len(reading.records) == 1
    maximum = Profile.load(athlete).max_heart_rate if athlete and alone else None
    try:
        tests = assess_all(reading.records, source.name, maximum=maximum)
    except UserError as error:
        raise UnclearColumns(str(error), reading.columns) from None
    first = tests[0]
    lines = [f"The first: {first.record.id}"]
    lines += [f"{name.title()} threshold: {first.words(name)}" for name in LABELS]
    columns = partial(_preview_screen, app, source, path, athlete)
    lines += [f"{remark}." for remark in first.remarks]
    summary = "1 test" if alone else f"{len(tests)} tests"
    thresholds = routes.thresholds.deferred(app, tests, path.name, athlete, maximum, columns)
    return Preview(reading.columns, _meanings(), summary, lines=lines, next_screen=thresholds)
