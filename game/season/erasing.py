"""Erases a race, an import or an athlete from the season's file, where no undo brings it back."""

from collections.abc import Callable, Collection

from game.season.database import changing, wipe_traces
from game.season.entries import (
    accounts_of_import,
    delete_accounts,
    each_account,
    load_accounts,
    load_decisions,
    removed_accounts,
    replace_decision,
    store_decision,
    sweep,
)
from game.season.history import carry_decisions_over
from game.season.mentions import erase_starts, person_called, starts_of, without_names
from game.season.people import Person
from game.season.races import accounts_of_race, race_with
from game.season.refreshing import Neighbours, load_spellings, refresh
from game.season.tables import AMONG, Database, column, listed
from game.sport.athlete import name_key
from game.sport.entries import (
    Edit,
    Identified,
    Joined,
    KeptApart,
    Settled,
    Spelling,
    Start,
    accounts_in,
)
from game.sport.gathering import gathered
from game.sport.identities import spellings_in
from game.sport.words import counted
from game.support import paths
from game.support.checked import LONGEST_LABEL
from game.support.errors import UserError
from game.support.parallel import Progress

ELSEWHERE = "Replays, profiles, exports and backups are files of their own, and are not touched."


def erase_race(race: int, progress: Progress = lambda _: None) -> str:
    """Erases every account of the race, including those that were removed earlier."""

    def erase(database: Database) -> str:
        around = load_accounts(database, Neighbours(database).around([race]))
        decisions = list(load_decisions(database).values())
        with_removed = gathered(around, decisions).races.values()
        current, removed = race_with(database, race), removed_accounts(database)
        accounts = set(accounts_of_race(database, current) if current else ())
        for group in ({account.id for account in each} for each in with_removed):
            if race in group or group & accounts:
                accounts |= group & removed
        if not accounts:
            raise UserError(f"race {race}: the season has none with that id")
        _erase_accounts(database, accounts)
        return "The race is erased."

    return _for_good(erase, progress)


def erase_import(sheet: int, progress: Progress = lambda _: None) -> str:
    def erase(database: Database) -> str:
        if not (accounts := accounts_of_import(database, sheet)):
            raise UserError(f"import {sheet}: the season has none with that id")
        carry_decisions_over(database, accounts)
        _erase_accounts(database, accounts)
        return f"All that the sheet said of {counted(len(accounts), 'race')} is erased."

    return _for_good(erase, progress)


def erase_athlete(athlete: Person | str, progress: Progress = lambda _: None) -> str:
    """Erases an athlete. The others in their races keep their places. A name also finds someone who
    is left only in races that were removed, or in a sheet that was overruled."""

    def erase(database: Database) -> str:
        person = person_called(database, athlete) if isinstance(athlete, str) else athlete
        starts, spellings = starts_of(database, person, progress)
        others = set(load_spellings(database)) - set(person.spellings)
        # A namesake who stays may be the one whom a file's name or a remark means.
        namesake = any(name_key(other.name) == name_key(person.name) for other in others)
        touched = Neighbours(database).around(start.account for start in starts)
        query = f"SELECT id, disputes FROM races WHERE id {AMONG}"
        disputes = database.execute(query, listed(touched)).fetchall()
        races = {accounts_of_race(database, race): count for race, count in disputes}
        touched |= erase_starts(database, starts, spellings, everywhere=not namesake)
        _erase_from_edits(database, starts, spellings)
        _finish(database, Neighbours(database).around(touched), spellings - others)
        _keep_as_they_were(database, races)
        return f"{person.name} is erased."

    return _for_good(erase, progress)


def _erase_from_edits(database: Database, starts: set[Start], spellings: set[Spelling]) -> None:
    """Deletes the edits of their results, and their name from the reason for a rival's penalty."""
    accounts = {start.account for start in starts}
    for edit_id, edit in load_decisions(database).items():
        if not isinstance(edit, Edit):
            continue
        if starts.intersection(edit.starts):
            replace_decision(database, edit_id, None)
        elif edit.field == "reason" and accounts.intersection(accounts_in(edit)):
            reason = without_names(edit.typed_value, spellings)[:LONGEST_LABEL]
            replace_decision(database, edit_id, edit.but(value=reason))


def _keep_as_they_were(database: Database, races: dict[tuple[int, ...], int]) -> None:
    """Adds decisions so that erasing a skater neither joins nor splits races, nor raises new
    questions. `races` maps each race's accounts to its number of disagreements before."""

    def decide(decision: Joined | KeptApart | Settled) -> None:
        store_decision(database, None, decision)
        refresh(database, accounts_in(decision))

    for accounts, disputes in races.items():
        now = {race for n in accounts if (race := race_with(database, n))}
        if others := {a for race in now for a in accounts_of_race(database, race)} - {*accounts}:
            decide(KeptApart(accounts=accounts, others=tuple(sorted(others))))
        if len({race_with(database, n) for n in accounts} - {None}) > 1:
            decide(Joined(accounts=accounts))
        query = f"SELECT id FROM races WHERE id {AMONG} AND disputes > ?"
        if column(database, query, (*listed(accounts), disputes)):
            decide(Settled(accounts=accounts))


def _for_good(erase: Callable[[Database], str], progress: Progress) -> str:
    with changing(progress) as database:
        words = erase(database)
    wipe_traces(lambda _: None)
    if paths.BACKUPS.is_dir() and any(paths.BACKUPS.iterdir()):
        return f"{words} {ELSEWHERE} Earlier copies of the season are in {paths.BACKUPS}."
    return f"{words} {ELSEWHERE}"


def _erase_accounts(database: Database, accounts: Collection[int]) -> None:
    touched = Neighbours(database).around(accounts)
    erased = each_account(database, list(accounts))
    spellings = {spelling for account in erased for spelling in spellings_in(account.race)}
    before = set(load_spellings(database))
    query = f"""UPDATE imports SET digest = NULL
        WHERE id IN (SELECT import FROM accounts WHERE id {AMONG})"""
    database.execute(query, listed(accounts))
    delete_accounts(database, list(accounts))
    refresh(database, touched)
    _finish(database, set(), (spellings | before) - set(load_spellings(database)))


def _finish(database: Database, touched: set[int], gone: set[Spelling]) -> None:
    """Removes the spellings that are `gone` from all merges, and clears the forecast's caches."""
    staying = set(load_spellings(database)) - gone
    forgotten = {spelling.personal for spelling in gone} - {s.personal for s in staying}
    for decision_id, decision in load_decisions(database).items():
        if isinstance(decision, Identified):
            groups = [
                tuple(s for s in group if s not in gone and s.personal not in forgotten)
                for group in decision.groups
            ]
            left = Identified(groups=tuple(filter(None, groups)))
            replace_decision(database, decision_id, left if sum(map(len, groups)) > 1 else None)
    sweep(database)
    refresh(database, touched)
    for table in ("learned", "ratings"):
        database.execute(f"DELETE FROM {table}")
