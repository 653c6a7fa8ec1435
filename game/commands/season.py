"""`season`: results put into the season, listed, removed and exported; and who is who in it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.commands.common import (
    Encoding,
    Force,
    Json,
    Meanings,
    Setting,
    check_ending,
    column_figures,
    column_words,
    report,
    reporting,
    told_by,
)
from game.readers.skipped import Skipped
from game.readers.source import check_told, open_source, remember
from game.recordings.library import imported_races
from game.recordings.results_sheet import write_sheet
from game.season import people as who_is_who
from game.season.adding import add_sheets
from game.season.database import changing, reading
from game.season.learned import learn
from game.season.people import People
from game.season.races import SeasonRace, imports, load_races, races_of, remove_import, remove_race
from game.season.words import back_test_sentences
from game.sport.namesakes import answers_to
from game.sport.race import Race
from game.sport.words import counted, event_text, facts_text, summary
from game.support.errors import UserError
from game.support.parallel import part_of

app = typer.Typer(no_args_is_help=True, help="The season: every result that you have added.")


@app.command()
def add(
    context: typer.Context,
    sheets: Annotated[list[Path], typer.Argument(help="Sheets, or folders of imported replays.")],
    distance: Annotated[
        int | None, typer.Option(metavar="M", help="For races that give none.")
    ] = None,
    meanings: Meanings = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Put results into the season. Adding them again adds nothing."""
    from game.rebuild.importing import nothing_usable, races_in, results_of

    setting: Setting = context.obj
    told, lines = told_by(meanings, encoding), list[str]()
    read: list[tuple[str, list[Race]]] = []
    skipped: list[Skipped] = []
    figures: dict[str, Any] = {"columns": [], "encoding": None}
    for sheet in sheets:
        if sheet.is_dir() or sheet.suffix == ".replay":
            if not (earlier := imported_races(sheet)):
                raise UserError(f"{sheet}: holds no race that was rebuilt by `import`")
            read += earlier
            continue
        source = open_source(sheet, told)
        found = races_in(source, setting.config, distance)
        check_told(source, told, found.columns)
        races, unread = results_of(found.races)
        if not races:
            raise nothing_usable(source.name, unread)
        remember(source, told, found.columns)
        read.append((source.stem, races))
        skipped += unread
        own = column_figures(source, found.columns)
        figures = own | {
            "columns": figures["columns"]
            + [c for c in own["columns"] if c not in figures["columns"]]
        }
        lines += column_words(source, found.columns)
        lines += [
            r
            for r in dict.fromkeys(r for race in races for r in race.remarks)
            if r.startswith("Column")
        ]
    with reporting("Adding") as progress:
        changes = add_sheets(read, part_of(progress, 0, 0.5))
        learn(part_of(progress, 0.5, 1))
    if as_json:
        report(changes.counts | {"skipped": [each.figures for each in skipped]} | figures, True)
        return
    for line in [*(f"Skipped {each.id}: {each.reason}" for each in skipped), *dict.fromkeys(lines)]:
        print(line)
    for title in changes.corrected:
        print(f"Corrected {title}")
    print(f"{changes.words}, {len(skipped)} skipped")


def race_figures(entered: SeasonRace) -> dict[str, Any]:
    race = entered.race
    return race.facts.model_dump(mode="json") | {
        "id": entered.id,
        "title": race.title,
        "distance": race.distance,
        "results": [result.model_dump() for result in race.results],
        "remarks": race.remarks,
    }


@app.command("list")
def list_races(
    athlete: Annotated[str | None, typer.Option(metavar="A", help="A name, or an id.")] = None,
    as_json: Json = False,
) -> None:
    """List the races, the earliest first."""
    with reading() as database:
        races = (
            races_of(database, People(database).called(athlete).id)
            if athlete
            else load_races(database)
        )
        sheets = imports(database)
    if as_json:
        report(
            {"races": [*map(race_figures, races)], "imports": [s._asdict() for s in sheets]}, True
        )
        return
    for entered in races:
        race = entered.race
        which = f"{event_text(race.distance, race.facts)} · {facts_text(race.facts) or race.title}"
        print(f"{entered.id:>5}  {which}: {summary(race)}")
    for sheet in [] if athlete else sheets:
        count = counted(sheet.races, "race")
        print(f"import {sheet.id}: {count} from {sheet.sheet}, added {sheet.added}")
    if not races:
        print("The season is empty. `season add SHEET` puts results in.")


@app.command()
def remove(
    race: Annotated[int | None, typer.Option(min=0, max=10**15, metavar="ID")] = None,
    source: Annotated[int | None, typer.Option("--import", min=0, max=10**15, metavar="ID")] = None,
) -> None:
    """Remove a race, or all that one import added. `season list` has their ids."""
    if (race is None) == (source is None):
        raise UserError("give either --race or --import; `season list` has their ids")
    with changing() as database:
        if race is None:
            remove_import(database, source or 0)
        else:
            remove_race(database, race)
    print("Removed. Adding the sheet again brings it back.")


@app.command()
def export(out: Path, force: Force = False) -> None:
    """Write the whole season as a results sheet."""
    check_ending(out, ".csv", force)
    with reading() as database:
        races = load_races(database)
    if not races:
        raise UserError("The season is empty. `season add SHEET` puts results in.")
    write_sheet((entered.race for entered in races), out, force)
    print(f"{counted(len(races), 'race')}: {out}")


@app.command()
def similar(as_json: Json = False) -> None:
    """Suggest athletes who may be one person. Nobody is merged."""
    with reading() as database:
        pairs = [
            [person.who.label for person in pair] for pair in People(database).similar(database)
        ]
    if as_json:
        report({"pairs": pairs}, True)
    else:
        print("\n".join(f'"{one}" and "{other}"' for one, other in pairs) or "No names are alike.")


@app.command()
def merge(kept: str, other: str) -> None:
    """Count two athletes as one."""
    with changing() as database:
        people = People(database)
        words = who_is_who.merge(database, people.called(kept), people.called(other))
    print(f"{words}. `season undo` parts them again.")


@app.command()
def part(spelling: str) -> None:
    """Make one spelling, such as "Sam Test (North)", an athlete of its own."""
    with changing() as database:
        person = People(database).called(spelling)
        own = [n for n, who in person.spellings.items() if answers_to(who, spelling)]
        own = [n for n in own if person.spellings[n].label == spelling.strip()] or own
        if len(own) != 1 or len(person.spellings) == 1:
            known = ", ".join(f'"{who.label}"' for who in person.spellings.values())
            raise UserError(f"{person.name} has the spellings {known}; name one of two or more")
        words = who_is_who.part(database, person, own[0])
    print(f"{words}. `season undo` joins them again.")


@app.command()
def undo() -> None:
    """Undo the last merge or parting."""
    with changing() as database:
        words = who_is_who.undo(database)
    print(words)


@app.command("back-test")
def back_test(as_json: Json = False) -> None:
    """How good the forecast has been on your season, each race from those before it."""
    with reporting("Testing") as progress:
        tests = learn(progress).back_tests
    if as_json:
        report({str(distance or "all"): test.figures for distance, test in tests.items()}, True)
    else:
        print("\n".join(back_test_sentences(tests)))
