"""Erases a race, an import or an athlete from the season's file, where no undo brings it back."""

from collections.abc import Collection

from pydantic_core import to_jsonable_python

from game.season import entries
from game.season.database import changing, wipe_traces
from game.season.derived_tables import AccountGraph, load_spellings, refresh
from game.season.history import carry_decisions_over
from game.season.mentions import erase_starts, person_called, starts_of, without_names
from game.season.people import People, Person
from game.season.races import accounts_of_race, race_of_account
from game.season.relays import leg_edits
from game.season.reps import erase_reps
from game.season.schema import IN_IDS, Database, column, id_list
from game.season.squad import member_for, squad_of
from game.season.squad_choices import erase_choices
from game.sport.athlete import Athlete, name_key
from game.sport.decision_scope import accounts_in
from game.sport.entries import Edit, Identified, Joined, KeptApart, Settled, Spelling, Start
from game.sport.identities import spellings_in
from game.sport.race_groups import group_into_races
from game.sport.relay import Leg
from game.sport.words import counted
from game.support import paths
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError
from game.support.parallel import Progress

OTHER_FILES = "Replays, profiles, exports and backups are files of their own, and are not touched."


def erase_race(race: int, progress: Progress = lambda _: None) -> str:
    """Erases every account of the race, including those that were removed earlier."""
    with changing(progress) as database:
        around = entries.load_accounts(database, AccountGraph(database).around([race]))
        decisions = list(entries.load_decisions(database).values())
        with_removed = group_into_races(around, decisions).races.values()
        current, removed = race_of_account(database, race), entries.removed_accounts(database)
        accounts = set(accounts_of_race(database, current) if current else ())
        for group in ({account.id for account in each} for each in with_removed):
            if race in group or group & accounts:
                accounts |= group & removed
        if not accounts:
            raise UserError(f"race {race}: the season has none with that id")
        _erase_accounts(database, accounts)
    return _wipe("The race is erased.")


def erase_import(sheet: int, progress: Progress = lambda _: None) -> str:
    with changing(progress) as database:
        if not (accounts := entries.accounts_of_import(database, sheet)):
            raise UserError(f"import {sheet}: the season has none with that id")
        carry_decisions_over(database, accounts)
        _erase_accounts(database, accounts)
    return _wipe(f"All that the sheet said of {counted(len(accounts), 'race')} is erased.")


def erase_athlete(athlete: Person | str, progress: Progress = lambda _: None) -> str:
    """Erases an athlete. The others in their races keep their places. A name also finds someone who
    is left only in races that were removed, or in a sheet that was overruled."""
    with changing(progress) as database:
        person = person_called(database, athlete) if isinstance(athlete, str) else athlete
        starts, spellings = starts_of(database, person, progress)
        others = set(load_spellings(database)) - set(person.spellings)
        # A namesake who stays may be the one whom a file's name or a remark means.
        namesake = any(name_key(other.name) == name_key(person.name) for other in others)
        touched = AccountGraph(database).around(start.account for start in starts)
        query = f"SELECT id, disputes FROM races WHERE id {IN_IDS}"
        disputes = database.execute(query, id_list(touched)).fetchall()
        races = {accounts_of_race(database, race): count for race, count in disputes}
        _erase_from_squad(database, person, spellings, everywhere=not namesake)
        touched |= erase_starts(database, starts, spellings, everywhere=not namesake)
        _erase_from_edits(database, starts, spellings)
        touched |= _erase_from_relays(database, person, everywhere=not namesake)
        _clean_up(database, AccountGraph(database).around(touched), spellings - others)
        _preserve_races(database, races)
    return _wipe(f"{person.name} is erased.")


def _erase_from_edits(database: Database, starts: set[Start], spellings: set[Spelling]) -> None:
    """Deletes the edits of their results, and their name from the reason for a rival's penalty."""
    accounts = {start.account for start in starts}
    for edit_id, edit in entries.load_decisions(database).items():
        if not isinstance(edit, Edit):
            continue
        if starts.intersection(edit.starts):
            entries.replace_decision(database, edit_id, None)
        elif edit.field == "reason" and accounts.intersection(accounts_in(edit)):
            reason = without_names(edit.typed_value, spellings)[:MAX_LABEL_LENGTH]
            entries.replace_decision(database, edit_id, edit.with_changes(value=reason))


def _erase_from_squad(
    database: Database, person: Person, spellings: set[Spelling], everywhere: bool
) -> None:
    """Erases their training, and their name from the squad. A name that may be a namesake's stays,
    unless `everywhere`."""
    people = People(database, person.invented)
    own = squad_of(database, person.invented).ids

    def is_theirs(who: Athlete, invented: bool) -> bool:
        if invented != person.invented or not any(s.who.may_be(who) for s in spellings):
            return False
        found = member_for(people, who, own).person
        return everywhere or (found.id == person.id if found else not people.fitting(who))

    erase_reps(database, is_theirs)
    erase_choices(database, is_theirs)


def _erase_from_relays(database: Database, person: Person, everywhere: bool) -> set[int]:
    """Leaves their legs without a name. A namesake's bare name stays, unless `everywhere`. Returns
    the accounts of those relays."""
    touched = set[int]()

    def is_theirs(leg: Leg) -> bool:
        return person.answers_to(leg.name) and (
            everywhere or name_key(leg.name) != name_key(person.name)
        )

    for edit_id, edit in leg_edits(database).items():
        legs = [
            leg.with_changes(athlete=None) if is_theirs(leg) else leg for leg in edit.typed_value
        ]
        if tuple(legs) != edit.typed_value:
            entries.replace_decision(
                database, edit_id, edit.with_changes(value=to_jsonable_python(legs))
            )
            touched.update(accounts_in(edit))
    return touched


def _preserve_races(database: Database, races: dict[tuple[int, ...], int]) -> None:
    """Adds decisions so that erasing a skater neither joins nor splits races, nor raises new
    questions. `races` maps each race's accounts to its number of disagreements before."""

    def decide(decision: Joined | KeptApart | Settled) -> None:
        entries.store_decision(database, None, decision)
        refresh(database, accounts_in(decision))

    for accounts, disputes in races.items():
        now = {race for n in accounts if (race := race_of_account(database, n))}
        if others := {a for race in now for a in accounts_of_race(database, race)} - {*accounts}:
            decide(KeptApart(accounts=accounts, others=tuple(sorted(others))))
        if len({race_of_account(database, n) for n in accounts} - {None}) > 1:
            decide(Joined(accounts=accounts))
        query = f"SELECT id FROM races WHERE id {IN_IDS} AND disputes > ?"
        if column(database, query, (*id_list(accounts), disputes)):
            decide(Settled(accounts=accounts))


def _wipe(words: str) -> str:
    """Wipes the traces from the file, and adds to the message what has not been erased."""
    wipe_traces(lambda _: None)
    if paths.BACKUPS.is_dir() and any(paths.BACKUPS.iterdir()):
        return f"{words} {OTHER_FILES} Earlier copies of the season are in {paths.BACKUPS}."
    return f"{words} {OTHER_FILES}"


def _erase_accounts(database: Database, accounts: Collection[int]) -> None:
    touched = AccountGraph(database).around(accounts)
    erased = entries.each_account(database, list(accounts))
    spellings = {spelling for account in erased for spelling in spellings_in(account.race)}
    before = set(load_spellings(database))
    query = f"""UPDATE imports SET digest = NULL
        WHERE id IN (SELECT import FROM accounts WHERE id {IN_IDS})"""
    database.execute(query, id_list(accounts))
    entries.delete_accounts(database, list(accounts))
    refresh(database, touched)
    _clean_up(database, set(), (spellings | before) - set(load_spellings(database)))


def _clean_up(database: Database, touched: set[int], gone: set[Spelling]) -> None:
    """Removes the spellings that are `gone` from all merges, and clears the forecast's caches."""
    staying = set(load_spellings(database)) - gone
    forgotten = {spelling.personal for spelling in gone} - {s.personal for s in staying}
    for decision_id, decision in entries.load_decisions(database).items():
        if isinstance(decision, Identified):
            groups = [
                tuple(s for s in group if s not in gone and s.personal not in forgotten)
                for group in decision.groups
            ]
            left = Identified(groups=tuple(filter(None, groups)))
            entries.replace_decision(
                database, decision_id, left if sum(map(len, groups)) > 1 else None
            )
    entries.delete_orphans(database)
    refresh(database, touched)
    for table in ("learned", "ratings"):
        database.execute(f"DELETE FROM {table}")
