"""`squad`: names the coach's own athletes, tabulates them, and reports on their meet."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.athletes import store as profiles
from game.commands.context import Context
from game.commands.options import Distance, FirstDay, Force, Json, LastDay
from game.commands.output import (
    check_suffix,
    print_json,
    print_table,
    showing_progress,
    with_undo_hint,
)
from game.commands.reading import days_between
from game.readers.dates import date_of
from game.rink.model import MAX_DISTANCE
from game.season import squad_table
from game.season.database import changing, reading
from game.season.schema import Database
from game.season.squad import NOBODY_YET, Member, Squad, required_squad, squad_of
from game.season.squad_choices import Choice
from game.season.squad_meet import meet_called, meets_of, summary_of
from game.season.squad_naming import (
    UnknownAthlete,
    change_squad,
    group_called,
    member_called,
    newcomer,
)
from game.sport.words import counted
from game.support.errors import UserError

app = typer.Typer(no_args_is_help=True, help="The squad: your own athletes.")

Names = Annotated[list[str] | None, typer.Argument(metavar="[A]...", help="Names, or ids.")]
Clubs = Annotated[list[str] | None, typer.Option("--club", metavar="C", help="Everyone of it.")]
Nations = Annotated[list[str] | None, typer.Option("--nation", metavar="N", help="Everyone of it.")]


def _member(database: Database, name: str, may_be_new: bool) -> Member:
    try:
        return member_called(database, name, profiles.people().values())
    except UnknownAthlete as error:
        if may_be_new:
            return newcomer(name)
        raise UserError(f"{error} For someone who has no results yet, add --new.") from None


def _groups(database: Database, clubs: Clubs, nations: Nations) -> list[Choice]:
    given = {"club": clubs or (), "nation": nations or ()}
    return [group_called(database, fact, name) for fact, names in given.items() for name in names]


def _squad_json(squad: Squad) -> dict[str, object]:
    athletes = [
        (member.person.who if member.person else member.who).model_dump()
        | {"starts": member.person.starts if member.person else 0}
        for member in squad.members
    ]
    clubs, nations = ([getattr(g, fact) for g in squad.groups] for fact in ("club", "nation"))
    groups = {"clubs": [*filter(None, clubs)], "nations": [*filter(None, nations)]}
    return {"athletes": athletes, **groups, "invented": squad.invented}


def _print_change(words: str, squad: Squad, as_json: bool) -> None:
    if as_json:
        print_json(_squad_json(squad))
    else:
        change = with_undo_hint(words) if words else "They are in the squad already."
        print(f"{change} The squad has {counted(len(squad.members), 'athlete')}.")


@app.command()
def add(
    names: Names = None,
    clubs: Clubs = None,
    nations: Nations = None,
    new: Annotated[bool, typer.Option("--new", help="They may have no results yet.")] = False,
    as_json: Json = False,
) -> None:
    """Name athletes for the squad. A club or a nation also brings those who join it later."""
    if not (names or clubs or nations):
        raise UserError("give some names, --club or --nation")
    with changing() as database:
        members = [_member(database, name, new) for name in names or ()]
        words = change_squad(database, members, _groups(database, clubs, nations), is_in=True)
        squad = squad_of(database)
    _print_change(words, squad, as_json)


@app.command()
def remove(
    names: Names = None, clubs: Clubs = None, nations: Nations = None, as_json: Json = False
) -> None:
    """Take athletes out of the squad. Their races and their training stay."""
    if not (names or clubs or nations):
        raise UserError("give some names, --club or --nation")
    with changing() as database:
        members = [member_called(database, name) for name in names or ()]
        words = change_squad(database, members, _groups(database, clubs, nations), is_in=False)
        if not words:
            raise UserError("They are not in the squad. `squad list` shows who is.")
        squad = squad_of(database)
    _print_change(words, squad, as_json)


@app.command("list")
def list_members(as_json: Json = False) -> None:
    """List the squad."""
    with reading() as database:
        squad = squad_of(database)
    if as_json:
        print_json(_squad_json(squad))
        return
    print("\n".join(member.label for member in squad.members) or NOBODY_YET)
    if squad.groups:
        print(f"It takes in {' and '.join(group.words for group in squad.groups)}.")
    if squad.invented:
        print("These athletes are invented.")


@app.command()
def table(
    context: Context,
    distance: Distance = None,
    first: FirstDay = None,
    last: LastDay = None,
    category: Annotated[str, typer.Option(metavar="C", help="Only races of it, such as U14.")] = "",
    sort: Annotated[
        str, typer.Option(metavar="KEY", help=f"One of {', '.join(squad_table.COLUMNS)}.")
    ] = "best",
    out: Annotated[Path | None, typer.Option(metavar="TABLE.csv", help="A sheet to write.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """The squad at one distance: bests, opener, best lap, fade, rating and trend."""
    check_suffix(out, ".csv", force)
    if sort not in squad_table.COLUMNS:
        raise UserError(f"--sort {sort}: give one of {', '.join(squad_table.COLUMNS)}")
    selection = replace(days_between(first, last), category=category.strip())
    metres = context.obj.distance(None) if distance is None else distance
    if not 0 < metres <= MAX_DISTANCE:
        raise UserError(f"--distance {metres}: give the metres of a race, such as 500")
    with showing_progress("Reading the season") as progress:
        found = squad_table.squad_table(metres, progress).within(selection)
    if not found.squad.members:
        raise UserError(NOBODY_YET)
    if not (rows := found.rows(sort)):
        known = ", ".join(found.categories) or "none"
        raise UserError(f"--category {category}: no selected race has it; the squad's are {known}")
    if out:
        squad_table.write_table(found, rows, out, force)
    if as_json:
        about = {"distance": metres, "season": found.season, "invented": found.squad.invented}
        print_json(about, athletes=[row.figures for row in rows])
        return
    print(" · ".join(filter(None, (f"{metres} m", found.scope))))
    headings = [column.heading for column in squad_table.COLUMNS.values()]
    print_table([headings, *map(squad_table.cells_of, rows)])
    print(squad_table.METHOD)


@app.command()
def report(
    context: Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the files.")],
    competition: Annotated[
        str, typer.Option(metavar="NAME", help="Or a part of it. Default: the latest meet.")
    ] = "",
    date: Annotated[
        str | None, typer.Option(metavar="DAY", help="Of that meet, if others have its name.")
    ] = None,
    films: Annotated[bool, typer.Option("--films", help="Also a phone's film for each.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """After a meet: one PDF for the coach, and one for each of the squad who skated."""
    from game.reports.meet_files import write_meet_reports

    day, config = None if date is None else date_of(date, "--date"), context.obj.config
    with showing_progress("Reading the season") as progress:
        with reading(progress) as database:
            meet = meet_called(meets_of(database, required_squad(database)), competition, day)
        summary = summary_of(meet, progress)
    to_film = []
    if films:
        from game.ui.film.meet import export_films, films_of

        with showing_progress("Rebuilding the races") as progress:
            to_film = films_of(summary, out, config, force, progress)
    with showing_progress("Writing the reports") as progress:
        files = write_meet_reports(summary, out, force, progress)
    if to_film:
        steps = export_films(to_film, config, force)
        with closing(steps), showing_progress("Filming") as progress:
            for share in steps:
                progress(share)
    written = [str(file) for file in (*files, *(film.out for film in to_film))]
    if as_json:
        print_json(files=written, competition=meet.name, invented=summary.invented)
    else:
        print(meet.label, *written, sep="\n")
