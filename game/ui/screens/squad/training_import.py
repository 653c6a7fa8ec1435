"""Previews a sheet of training, and adds it to the season."""

from functools import partial
from pathlib import Path

from game.readers.sheets.columns import meanings_on_offer
from game.readers.source import Source
from game.readers.training.columns import MEANINGS
from game.readers.training.reader import TrainingSheet, read_training
from game.readers.training.telling_apart import why_it_looks_like_races
from game.season.database import changing, reading
from game.season.reps import add_reps
from game.season.squad import Member
from game.season.training import new_names, with_known_sides
from game.sport.words import counted
from game.support.parallel import Progress
from game.ui.app import App
from game.ui.parts.members import member_picker
from game.ui.parts.mix_up import mix_up_screen
from game.ui.parts.preview import Preview, PreviewScreen
from game.ui.parts.remarks import ListedRemark
from game.ui.parts.season import season_progress_screen
from game.ui.screen import Screen

SHOWN = 6  # repetitions in the preview


def preview(app: App, source: Source, path: Path | None, may_ask: bool) -> Screen:
    if may_ask and (why := why_it_looks_like_races(source)):
        return mix_up_screen(app, source, path, False, why)
    return PreviewScreen(app, source, path, partial(_read, app), _meanings, "Add the laps")


def _meanings() -> list[str]:
    return [*MEANINGS, *meanings_on_offer()]


def _read(app: App, source: Source) -> Preview:
    sheet = read_training(source)
    lines = [question.words for question in sheet.questions] + sheet.remarks
    with reading() as database:
        names = new_names(database, sheet.reps)
    lines += names[:SHOWN]
    lines += [
        f"{' · '.join(filter(None, (rep.who.name, str(rep.date), rep.set)))}\n      {rep.words}"
        for rep in sheet.reps[:SHOWN]
    ]
    summary = f"Training: {counted(len(sheet.reps), 'repetition')}"
    if any(rep.invented for rep in sheet.reps):
        summary += ", invented"
    fault = f"{len(sheet.skipped)} left out, as in {sheet.skipped[0]}." if sheet.skipped else ""
    return Preview(
        sheet.columns,
        _meanings(),
        summary,
        None,
        lines,
        fault,
        partial(_adding, app, sheet) if sheet.reps else None,
        [ListedRemark("skipped", "", why) for why in sheet.skipped]
        + [ListedRemark("note", "", remark) for remark in names],
        sheet.questions,
    )


def _adding(app: App, sheet: TrainingSheet) -> Screen:
    def skated_by(member: Member) -> None:
        app.push(_adding(app, sheet.skated_by(member.who, member.invented)))

    def write(progress: Progress) -> str:
        with changing(progress) as database:
            changes = add_reps(database, [with_known_sides(database, sheet.reps)])
            progress(1.0)  # This is the last moment at which Esc can cancel the change.
        return f"{changes.words}. They are under Squad, Training."

    if sheet.lacks_names:
        return member_picker(app, "Whose laps are these?", skated_by)
    return season_progress_screen(app, "Adding the laps", write, app.notify)
