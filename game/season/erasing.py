"""Erases a race, an import or an athlete from the season's file, where no undo brings it back."""

from collections.abc import Callable, Collection

from game.season.database import changing, wipe_traces
from game.season.entries import (
    accounts_of_import,
    delete_accounts,
    in_chunks,
    load_accounts,
    load_decisions,
    removed_accounts,
    replace_decision,
    store_decision,
    sweep,
)
from game.season.history import carry_decisions_over
from game.season.mentions import erase_starts, person_called, spellings_of, starts_of, without_names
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
from game.sport.words import counted
from game.support import paths
from game.support.checked import LONGEST_LABEL
from game.support.errors import UserError
from game.support.parallel import Progress

ELSEWHERE = "Replays, profiles, exports and backups are files of their own, and are not touched."


def erase_race(race: int, progress: Progress = lambda _: None) -> str:
    """With every account of it, also in an import that was removed. The race may be removed too."""

    def erase(database: Database) -> str:
        around = load_accounts(database, Neighbours(database).around([race]))
        decisions = list(load_decisions(database).values())
        with_removed = gathered(around, decisions).races.values()
        query = (
            "SELECT account FROM members WHERE race = (SELECT race FROM members WHERE account = ?)"
        )
        accounts, removed = set(column(database, query, (race,))), removed_accounts(database)
        for own in ({account.id for account in each} for each in with_removed):
            if race in own or own & accounts:
                accounts |= own & removed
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
    """The others in their races keep their places. By name it also finds someone who is left only
    in races that were removed, or in a sheet that was overruled."""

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
    """Their own edits go, and so does their name in what a rival's penalty was for."""
    accounts = {start.account for start in starts}
    for own_id, edit in load_decisions(database).items():
        if not isinstance(edit, Edit):
            continue
        if starts.intersection(edit.starts):
            replace_decision(database, own_id, None)
        elif edit.field == "reason" and accounts.intersection(accounts_in(edit)):
            reason = without_names(edit.typed_value, spellings)[:LONGEST_LABEL]
            replace_decision(database, own_id, edit.but(value=reason))


def _keep_as_they_were(database: Database, races: dict[tuple[int, ...], int]) -> None:
    """The erased skater may have been what showed accounts to be one race, or two, or why their
    places differ. `races` has the accounts of each, and how many of its facts were to settle."""

    def decide(decision: Joined | KeptApart | Settled) -> None:
        store_decision(database, None, decision)
        refresh(database, accounts_in(decision))

    for accounts, disputes in races.items():
        now = {race for own in accounts if (race := race_with(database, own))}
        if others := {a for race in now for a in accounts_of_race(database, race)} - {*accounts}:
            decide(KeptApart(accounts=accounts, others=tuple(sorted(others))))
        if len({race_with(database, own) for own in accounts} - {None}) > 1:
            decide(Joined(accounts=accounts))
        query = f"SELECT id FROM races WHERE id {AMONG} AND disputes > ?"
        if column(database, query, (*listed(accounts), disputes)):
            decide(Settled(accounts=accounts))


def _for_good(erase: Callable[[Database], str], progress: Progress) -> str:
    with changing(progress) as database:
        words = erase(database)
    wipe_traces(lambda _: None)
    kept = paths.BACKUPS.is_dir() and any(paths.BACKUPS.iterdir())
    return f"{words} {ELSEWHERE}" + f" Earlier copies of the season are in {paths.BACKUPS}." * kept


def _erase_accounts(database: Database, accounts: Collection[int]) -> None:
    touched = Neighbours(database).around(accounts)
    spellings = {
        spelling
        for chunk in in_chunks(list(accounts))
        for account in load_accounts(database, chunk)
        for spelling in spellings_of(account)
    }
    before = set(load_spellings(database))
    query = f"""UPDATE imports SET digest = NULL
        WHERE id IN (SELECT import FROM accounts WHERE id {AMONG})"""
    database.execute(query, listed(accounts))
    delete_accounts(database, list(accounts))
    refresh(database, touched)
    _finish(database, set(), (spellings | before) - set(load_spellings(database)))


def _finish(database: Database, touched: set[int], gone: set[Spelling]) -> None:
    """Merges forget the spellings that are `gone`, and so does whatever was learned."""
    forgotten = {spelling[:5] for spelling in gone} - {
        s[:5] for s in set(load_spellings(database)) - gone
    }
    for own_id, decision in load_decisions(database).items():
        if isinstance(decision, Identified):
            groups = [
                [s for s in group if s not in gone and s[:5] not in forgotten]
                for group in decision.groups
            ]
            left = tuple(tuple(group) for group in groups if group)
            replace_decision(
                database, own_id, Identified(groups=left) if sum(map(len, left)) > 1 else None
            )
    sweep(database)
    refresh(database, touched)
    for table in ("learned", "ratings"):
        database.execute(f"DELETE FROM {table}")
