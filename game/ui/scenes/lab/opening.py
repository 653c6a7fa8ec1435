"""The screen for a lab test or a squad's answers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.athletes.profile import Profile
from game.errors import UserError
from game.parallel import Progress
from game.readers.formats import read_tables
from game.readers.tables import Table
from game.ui.app import App
from game.ui.scenes.scene import Scene
from game.ui.scenes.working import WorkingScene


def lab_scene(
    app: App, tables: list[Table], source: str, athlete: Path | None, progress: Progress
) -> Callable[[], Scene] | None:
    """None if the tables hold neither tests nor answers. This is slow work, for the background."""
    from game.athletes.anxiety.questionnaire import load_questionnaire
    from game.athletes.anxiety.squad import Squad, has_answers
    from game.athletes.lab.reader import measured_in, tests_in
    from game.athletes.lab.thresholds import assess_all
    from game.ui.scenes.lab.squad import SquadScene
    from game.ui.scenes.lab.tests import TestsScene

    if measured_in(tables):
        records = tests_in(tables, source)
        maximum = Profile.load(athlete).max_heart_rate if athlete and len(records) == 1 else None
        tests = assess_all(records, source, maximum=maximum, progress=progress)
        return partial(TestsScene, app, tests, source, athlete, maximum)
    questionnaire = load_questionnaire()
    if has_answers(tables, questionnaire):
        return partial(SquadScene, app, Squad(tables, source, questionnaire), athlete)
    return None


def open_in_lab(app: App, path: Path, athlete: Path | None = None) -> None:
    def work(progress: Progress) -> Callable[[], Scene]:
        scene = lab_scene(app, read_tables(path), path.name, athlete, progress)
        if scene is None:
            raise UserError(
                f"{path.name}: found neither a test, with headings such as power, heart rate and "
                "lactate, nor answers, headed by the questions' ids"
            )
        return scene

    app.push(WorkingScene(app, "Reading the file", work, lambda scene: app.push(scene())))
