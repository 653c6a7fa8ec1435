"""Records the user's decisions on races and athletes. Each can be undone, and returns its words."""

from collections.abc import Collection, Sequence

from pydantic_core import to_jsonable_python

from game.rink.model import Track
from game.season import entries
from game.season.derived_tables import refresh
from game.season.history import describe_change, heirs_of
from game.season.people import People, Person, have_met
from game.season.races import accounts_of_race, claims_about, load_races, merged_race_of
from game.season.relays import check_names, legs_from_text
from game.season.schema import Database
from game.sport.athlete import Athlete
from game.sport.decision_scope import accounts_in
from game.sport.entries import (
    Decision,
    Edit,
    Identified,
    Joined,
    KeptApart,
    Removed,
    Settled,
    Start,
)
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError


def _decide(database: Database, *decisions: Decision) -> str:
    change = entries.begin_change(database)
    for decision in decisions:
        entries.store_decision(database, change, decision)
    refresh(database, {account for decision in decisions for account in accounts_in(decision)})
    return describe_change(database, change)


def edit(database: Database, race: int, starts: Sequence[Start], field: str, value: object) -> str:
    """Sets a field of the skater with those `starts`, or of the race if there are none."""
    accounts, plain = accounts_of_race(database, race), to_jsonable_python(value)
    decision = Edit.from_user_values(accounts=accounts, starts=starts, field=field, value=plain)
    return _decide(database, decision)


def record_penalty(database: Database, race: int, person: Person, reason: str) -> str:
    """Records what their penalty in that race was for. An empty `reason` clears it."""
    accounts_of_race(database, race)  # refuses an unknown race
    (entered,) = load_races(database, [race])
    if person.id not in entered.athletes:
        raise UserError(f"race {race}: {person.name} is not in it")
    if entered.result_of(person.id).status != "PEN":
        raise UserError(f"race {race}: {person.name} was not penalised in it")
    if len(reason := " ".join(reason.split())) > MAX_LABEL_LENGTH:
        raise UserError(f"Say what the penalty was for in at most {MAX_LABEL_LENGTH} characters.")
    return edit(database, race, claims_about(database, entered, person.id).starts, "reason", reason)


def record_legs(database: Database, race: int, lane: int, text: str, track: Track) -> str:
    """Records the members and the legs of the team in that lane. Empty `text` clears them."""
    merged = merged_race_of(database, race)
    if not merged.race.facts.relay:
        raise UserError(f"race {race}: it is not a relay")
    index = [result.lane for result in merged.race.results].index(lane)
    legs = legs_from_text(text, merged.race, merged.race.results[index], track)
    check_names(legs, People(database, merged.race.invented))
    return edit(database, race, merged.claims.skaters[index].starts, "legs", legs)


def settle(database: Database, race: int, trusted: int | None = None) -> str:
    """Ends a disagreement between sheets: by the account `trusted`, or else as it stands."""
    return _decide(database, Settled(accounts=accounts_of_race(database, race), trusted=trusted))


def join(database: Database, race: int, other: int) -> str:
    if race == other:
        raise UserError("That is one race already.")
    accounts = accounts_of_race(database, race) + accounts_of_race(database, other)
    if len({each.race.invented for each in load_races(database, (race, other))}) > 1:
        raise UserError("An invented race is never a real one.")
    return _decide(database, Joined(accounts=accounts))


def keep_apart(database: Database, race: int, other: int) -> str:
    accounts, others = (accounts_of_race(database, each) for each in (race, other))
    return _decide(database, KeptApart(accounts=accounts, others=others))


def split_off(database: Database, race: int, account: int) -> str:
    """Makes that account a race of its own."""
    others = tuple(other for other in accounts_of_race(database, race) if other != account)
    if not others:
        raise UserError("Only one sheet tells of this race.")
    return _decide(database, KeptApart(accounts=(account,), others=others))


def remove_race(database: Database, race: int) -> str:
    return _decide(database, Removed(accounts=accounts_of_race(database, race)))


def remove_import(database: Database, sheet: int) -> str:
    """Removes an import. A race that another sheet also has stays, with what that one says."""
    accounts = entries.accounts_of_import(database, sheet)
    if entries.removed_accounts(database).issuperset(accounts):
        raise UserError(f"import {sheet}: the season has none with that id")
    heirs = heirs_of(database, accounts)
    return _decide(database, Removed(accounts=tuple(accounts), sheet=sheet, heirs=heirs))


def merge(database: Database, kept: Person, other: Person) -> str:
    if kept.id == other.id:
        raise UserError(f"Both names are {kept.name}'s already.")
    if kept.invented != other.invented:
        raise UserError("An invented skater is never merged with a real one.")
    if have_met(database, kept, other):
        raise UserError(f"{kept.name} and {other.name} have raced each other, so they are two.")
    return _decide(database, Identified(groups=((*kept.spellings, *other.spellings),)))


def separate_spelling(database: Database, person: Person, who: Athlete) -> str:
    """Makes the spellings that equal `who` an athlete of their own."""
    split = tuple(spelling for spelling in person.spellings if spelling.who == who)
    rest = tuple(spelling for spelling in person.spellings if spelling not in split)
    return _decide(database, Identified(groups=(rest, split)))


def separate_races(database: Database, person: Person, races: Collection[int]) -> str:
    """Gives those of the person's races to a new athlete of the same name."""
    found = {each.id: each for each in load_races(database, races) if person.id in each.athletes}
    if missing := [race for race in races if race not in found]:
        raise UserError(f"race {missing[0]}: {person.name} is not in it")
    if not 0 < len(found) < person.starts:
        raise UserError(f"Choose some of {person.name}'s races, but not all.")
    number, edits = entries.next_namesake(database), []
    for race, entered in found.items():
        skater = claims_about(database, entered, person.id)
        accounts = accounts_of_race(database, race)
        edits.append(Edit(accounts=accounts, starts=skater.starts, field="namesake", value=number))
    return _decide(database, *edits)
