"""`season`: lists, removes and exports races, merges and separates athletes, and undoes changes."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.commands.context import Context
from game.commands.options import Force, Json
from game.commands.output import check_suffix, print_json, showing_progress, with_undo_hint
from game.commands.season_add import add
from game.recordings.results_sheet import write_sheet
from game.season import erasure, history, user_decisions
from game.season.back_test import back_tests
from game.season.database import changing, reading
from game.season.people import People, Person
from game.season.questions import questions
from game.season.race_export import races_to_export
from game.season.races import SeasonRace, count_races, imports, load_races, merged_race_of, races_of
from game.season.schema import Database
from game.season.squad import current_squad
from game.season.words import back_test_sentences, verdict_on
from game.sport.namesakes import answers_to
from game.sport.provenance import facts_of, source_text, value_text
from game.sport.race import Race
from game.sport.remarks import sentences
from game.sport.words import counted, race_label, summary
from game.support.errors import UserError
from game.support.memory import collector_paused

app = typer.Typer(no_args_is_help=True, help="The season: every result that you have added.")


EMPTY_MESSAGE = "The season is empty. `season add SHEET` puts results in."
MAX_ID = 10**15
RaceId = Annotated[int, typer.Argument(min=0, max=MAX_ID, help="`season list` has the ids.")]


app.command()(add)


def race_json(stored: SeasonRace) -> dict[str, Any]:
    race = stored.race
    return race.facts.model_dump(mode="json") | {
        "id": stored.id,
        "title": race.title,
        "distance": race.distance,
        "results": [result.model_dump() for result in race.results],
        "remarks": sentences(race.remarks),
        "invented": race.invented,
    }


def _person(database: Database, name: str) -> Person:
    return People.of_athlete(database, name).called(name)


def _label(race: Race) -> str:
    return race_label(race) + (" · invented" if race.invented else "")


@app.command("list")
def list_races(
    athlete: Annotated[str | None, typer.Option(metavar="A", help="A name, or an id.")] = None,
    as_json: Json = False,
) -> None:
    """List the races, the earliest first."""
    with collector_paused(), reading() as database:
        person = _person(database, athlete) if athlete else None
        races = races_of(database, person.id) if person else load_races(database)
        sheets = imports(database)
        unsettled = questions(database, invented=False) + questions(database, invented=True)
    if as_json:
        pairs_to_settle = [{"race": q.race.id, "other": q.other and q.other.id} for q in unsettled]
        figures = {"races": [*map(race_json, races)], "imports": [s._asdict() for s in sheets]}
        print_json(figures, questions=pairs_to_settle)
        return
    squad = current_squad().ids
    for stored in races:
        own = [result.lane for athlete, result in stored.skaters if athlete in squad]
        print(f"{stored.id:>5}  {_label(stored.race)}: {summary(stored.race, own)}")
    for sheet in [] if athlete else sheets:
        count = counted(sheet.races, "race")
        print(f"import {sheet.id}: {count} from {sheet.sheet}, added {sheet.added}")
    for race, other in [] if athlete else unsettled:
        about = f"it may be race {other.id} too" if other else "its sheets disagree"
        print(f"to settle, race {race.id}: {about}")
    if not races:
        print(EMPTY_MESSAGE)


@app.command()
def show(race: RaceId, as_json: Json = False) -> None:
    """Show where each fact of a race came from, and what its other sheets say."""
    with reading() as database:
        sourced = merged_race_of(database, race)
    facts = [fact for fact in facts_of(sourced) if fact.claims or fact.value]
    rows = [
        {
            "fact": fact.label,
            "value": fact.value,
            "source": fact.source,
            "others": [
                {"value": value_text(fact.field, claim.value), "source": source_text(claim.account)}
                for claim in fact.others
            ],
            "to_settle": fact.disputed,
        }
        for fact in facts
    ]
    if as_json:
        print_json(id=race, facts=rows, remarks=sentences(sourced.race.remarks))
        return
    print(_label(sourced.race))
    for fact in facts:
        print(f"{'?' if fact.disputed else ' '} {fact.label}: {fact.value}, from {fact.source}")
        if fact.others:
            print(f"      {fact.others_text}")
    for remark in sentences(sourced.race.remarks):
        print(f"{remark}.")


@app.command()
def remove(
    race: Annotated[int | None, typer.Option(min=0, max=MAX_ID, metavar="ID")] = None,
    source: Annotated[int | None, typer.Option("--import", min=0, max=MAX_ID, metavar="ID")] = None,
    athlete: Annotated[str | None, typer.Option(metavar="A", help="Only with --for-good.")] = None,
    for_good: Annotated[
        bool, typer.Option("--for-good", help="Erase it from the file. No undo brings it back.")
    ] = False,
) -> None:
    """Remove a race, or what one import said. `season list` has their ids."""
    if [race, source, athlete].count(None) != 2:
        raise UserError("give one of --race, --import and --athlete; `season list` has the ids")
    if athlete is not None and not for_good:
        raise UserError("--athlete: an athlete can only be erased, with no undo; add --for-good")
    with showing_progress("Removing") as progress:
        if athlete is not None:
            words = erasure.erase_athlete(athlete, progress)
        elif for_good:
            erase = erasure.erase_import if race is None else erasure.erase_race
            words = erase(race or source or 0, progress)
        else:
            with changing(progress) as database:
                removing = (
                    user_decisions.remove_import if race is None else user_decisions.remove_race
                )
                words = with_undo_hint(removing(database, race or source or 0))
    print(words)


@app.command()
def penalty(
    race: RaceId,
    athlete: str,
    reason: Annotated[str, typer.Argument(help='Such as "lane change". "" clears it.')],
) -> None:
    """Record what an athlete's penalty was for. `scout` counts those."""
    with changing() as database:
        person = _person(database, athlete)
        words = user_decisions.record_penalty(database, race, person, reason)
    print(with_undo_hint(words))


@app.command()
def legs(
    context: Context,
    race: RaceId,
    team: Annotated[str, typer.Argument(help="Its name or lane.")],
    skaters: Annotated[
        str, typer.Argument(help='Such as "Ada, Bo 2, Cai 1, Dan". "" clears them.')
    ],
) -> None:
    """Record a relay team's members and legs. `scout` and the debrief then have them."""
    with changing() as database:
        results = merged_race_of(database, race).race.results
        found = [r for r in results if answers_to(r.who, team) or team.strip() == str(r.lane)]
        if len(found) != 1:
            teams = ", ".join(f"{result.lane} {result.name}" for result in results)
            raise UserError(f"team '{team}': give the name or the lane of one of {teams}")
        track = context.obj.config.track
        words = user_decisions.record_legs(database, race, found[0].lane, skaters, track)
    print(with_undo_hint(words))


@app.command()
def export(out: Path, force: Force = False) -> None:
    """Write the whole season as a results sheet, with your edits and merges."""
    check_suffix(out, ".csv", force)
    with collector_paused(), reading() as database:
        races = races_to_export(database)
    if not races:
        raise UserError(EMPTY_MESSAGE)
    write_sheet(races, out, force, with_reasons=True)
    print(f"{counted(len(races), 'race')}: {out}")


@app.command()
def similar(as_json: Json = False) -> None:
    """Suggest athletes who may be one person. Nobody is merged."""
    with reading() as database:
        found = (People(database, invented).similar(database) for invented in (False, True))
        pairs = [[person.label for person in pair] for side in found for pair in side]
    if as_json:
        print_json(pairs=pairs)
    else:
        print("\n".join(f'"{one}" and "{other}"' for one, other in pairs) or "No names are alike.")


@app.command()
def merge(kept: str, other: str) -> None:
    """Count two athletes as one."""
    with changing() as database:
        pair = (_person(database, name) for name in (kept, other))
        words = user_decisions.merge(database, *pair)
    print(with_undo_hint(words))


@app.command()
def part(
    spelling: str,
    races: Annotated[
        list[int] | None,
        typer.Option(
            "--race", min=0, max=MAX_ID, metavar="ID", help="A namesake's. May be given again."
        ),
    ] = None,
) -> None:
    """Make one spelling, such as "Sam Test (North)", or some races, an athlete of their own."""
    with changing() as database:
        person = _person(database, spelling)
        named = [who for who in person.variants if answers_to(who, spelling)]
        named = [who for who in named if spelling.strip() in (who.label, who.name)] or named
        named = [who for who in named if who.label == spelling.strip()] or named
        if races:
            words = user_decisions.separate_races(database, person, races)
        elif len(named) == 1 < len(person.variants):
            words = user_decisions.separate_spelling(database, person, named[0])
        else:
            known = ", ".join(f'"{who.label}"' for who in person.variants)
            raise UserError(
                f"{person.name} has the spellings {known}; name one of two or more, or give a "
                "namesake's races with --race"
            )
    print(with_undo_hint(words))


@app.command("history")
def list_changes(as_json: Json = False) -> None:
    """List the changes that can be undone, the latest first."""
    with reading() as database:
        changes = history.history(database)
    if as_json:
        print_json(changes=[change._asdict() for change in changes])
    else:
        lines = (f"{change.id:>5}  {change.made}  {change.words}" for change in changes)
        print("\n".join(lines) or "There is no change to undo.")


@app.command()
def undo(
    change: Annotated[
        int | None, typer.Argument(min=0, max=MAX_ID, help="From `season history`.")
    ] = None,
) -> None:
    """Undo the last change of any kind, or an earlier one."""
    with changing() as database:
        words = history.undo(database, change)
    print(words)


@app.command("back-test")
def back_test(as_json: Json = False) -> None:
    """How good the forecast has been on your season, each race from those before it."""
    with showing_progress("Testing") as progress:
        with reading(progress) as database:
            has_real = count_races(database, invented=False) > 0
            invented = not has_real and count_races(database, invented=True) > 0
        tests = back_tests(invented, progress)
    if as_json:
        by_distance = {
            str(n or "all"): test.figures | {"invented": invented, "verdict": verdict_on(test)}
            for n, test in tests.items()
        }
        print_json(by_distance)
    else:
        print("\n".join(back_test_sentences(tests, invented)))
