"""`training`: adds, lists and removes practice laps."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.athletes import store as profiles
from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import FirstDay, Json, LastDay
from game.commands.output import print_json, with_undo_hint
from game.commands.reading import (
    ResultSheetOptions,
    column_warnings,
    days_between,
    open_with_progress,
)
from game.commands.season import MAX_ID
from game.readers.dates import date_of
from game.readers.source import check_answers, save_answers
from game.season.database import changing, reading
from game.season.reps import add_reps, load_reps, remove_reps
from game.season.squad_naming import member_called, member_or_newcomer
from game.season.training import new_names, training_of, with_known_sides
from game.sport.race import RaceFacts
from game.support.errors import UserError

app = typer.Typer(no_args_is_help=True, help="Practice laps. They are never races.")


@app.command()
@expand_option_groups
def add(
    files: Annotated[list[Path], typer.Argument(help="Sheets, a stopwatch's laps, or passings.")],
    athlete: Annotated[
        str | None, typer.Option(metavar="A", help="For laps without a name.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="DAY", help="For laps without one. Default: today.")
    ] = None,
    as_training: Annotated[
        bool, typer.Option("--as-training", help="It is training, although it looks like races.")
    ] = False,
    *,
    options: ResultSheetOptions,
    as_json: Json = False,
) -> None:
    """Put practice laps into the season. Adding them again adds nothing."""
    from game.readers.training.reader import read_training
    from game.readers.training.telling_apart import why_it_looks_like_races

    day, hints = None if date is None else date_of(date, "--date"), options.hints()
    sheets, skipped, remarks = [], list[str](), list[str]()
    for file in files:
        source = open_with_progress(file, hints)
        if not as_training and (why := why_it_looks_like_races(source)):
            raise UserError(
                f"{file}: is this a race's sheet? It looks so, since {why}. `season add` takes "
                "results. If these are practice laps, give the file again with --as-training"
            )
        sheet = read_training(source, day)
        check_answers(source, hints, sheet.columns)
        if sheet.questions:
            raise UserError(f"{file}: {sheet.questions[0].with_options}")
        if not sheet.reps:
            raise UserError(f"{file}: no repetition could be used. {'; '.join(sheet.skipped[:3])}")
        if sheet.lacks_names:
            if not athlete:
                raise UserError(f"{file}: whose laps are these? It has no name, so add --athlete")
            with reading() as database:
                member = member_or_newcomer(database, athlete, profiles.people().values())
            sheet = sheet.skated_by(member.who, member.invented)
        save_answers(source, hints, sheet.columns)
        sheets.append(sheet.reps)
        skipped += [f"{file.name}, {why}" for why in sheet.skipped]
        remarks += [*sheet.remarks, *column_warnings(source, sheet.columns)]
    with changing() as database:
        remarks += new_names(database, [rep for reps in sheets for rep in reps])
        changes = add_reps(database, [with_known_sides(database, reps) for reps in sheets])
    remarks = list(dict.fromkeys(remarks))
    if as_json:
        reps = [rep.figures | {"id": None} for reps in sheets for rep in reps]
        print_json(changes._asdict(), reps=reps, skipped=skipped, remarks=remarks)
    else:
        print(*(f"Skipped {why}" for why in skipped), *remarks, changes.words, sep="\n")


@app.command("list")
def list_reps(
    context: Context,
    athlete: Annotated[str | None, typer.Option(metavar="A", help="A name, or an id.")] = None,
    first: FirstDay = None,
    last: LastDay = None,
    as_json: Json = False,
) -> None:
    """List the repetitions, the earliest first. For one athlete, it also sums up each set."""
    selection, lines = days_between(first, last), []
    with reading() as database:
        training = training_of(database, member_called(database, athlete)) if athlete else None
        reps = training.reps if training else load_reps(database)
    reps = [rep for rep in reps if selection.takes(RaceFacts(date=rep.date))]
    if training and reps:
        from game.athletes.entrants import form_words

        lines = [*replace(training, reps=reps).lines, form_words(training, context.obj.config)]
    if as_json:
        print_json(reps=[rep.figures for rep in reps], summary=[*filter(None, lines)])
        return
    for rep in reps:
        name = rep.who.name + (" (invented)" if rep.invented else "")
        print(f"{rep.id:>5}  {rep.date}  {name} · {rep.set} · rep {rep.number}: {rep.words}")
    print(
        *filter(None, lines if reps else ["There is no training. `training add FILE` puts it in."]),
        sep="\n",
    )


@app.command()
def remove(
    ids: Annotated[
        list[int], typer.Argument(min=0, max=MAX_ID, help="`training list` has the ids.")
    ],
) -> None:
    """Remove repetitions."""
    with changing() as database:
        words = remove_reps(database, ids)
    print(with_undo_hint(words))
