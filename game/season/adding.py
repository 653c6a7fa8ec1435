"""Puts what sheets say into the season, beside all that is there."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.season.database import changing
from game.season.entries import (
    account_text,
    accounts_of_import,
    begin_change,
    link_accounts,
    next_namesake,
    race_of,
    race_text,
    removed_accounts,
    store_decision,
    sweep,
)
from game.season.questions import count_questions
from game.season.races import explained, spellings_of_race
from game.season.refreshing import Outcome, load_spellings, refresh
from game.season.tables import AMONG, Database, column, listed
from game.sport.entries import Account, Edit, Identified, Spelling, Start
from game.sport.race import Race
from game.sport.words import counted
from game.support.parallel import Progress, part_of

LONGEST_SHEET = 200  # characters of its name


class Changes(NamedTuple):
    added: int
    unchanged: int
    corrected: list[str]  # their titles
    questions: int  # that are left to settle about these races
    races: list[int]  # the id in the season of each race that was given

    @property
    def counts(self) -> dict[str, int]:
        return {"added": self.added, "unchanged": self.unchanged, "corrected": len(self.corrected)}

    @property
    def words(self) -> str:
        words = ", ".join(f"{n} {word}" for word, n in self.counts.items() if n or word == "added")
        return (
            f"{words}, {counted(self.questions, 'question')} to settle" if self.questions else words
        )


def add_sheets(
    sheets: Sequence[tuple[str, Sequence[Race]]], progress: Progress = lambda _: None
) -> Changes:
    """Each is the stem of its file's name, and its races. All go in as one change, or none."""
    outcomes: list[tuple[str, Outcome]] = []
    accounts: list[int] = []
    total = max(sum(len(races) for _, races in sheets), 1)
    with changing(progress) as database:
        change = begin_change(database)
        for sheet, races in (each for each in sheets if each[1]):
            name = sheet.encode(errors="replace").decode()[:LONGEST_SHEET]
            share = part_of(progress, len(outcomes) / total, (len(outcomes) + len(races)) / total)
            ids, own = _add_sheet(database, change, name, races, share)
            outcomes += zip((race.title for race in races), own, strict=True)
            accounts += ids
        sweep(database)
        race_ids = [*map(_races_of(database, accounts).__getitem__, accounts)]
        questions = count_questions(database, among=race_ids)
        if not column(database, "SELECT id FROM changes WHERE id = ?", (change,)):
            database.rollback()  # nothing was new
    counts = Counter(outcome for _, outcome in outcomes)
    corrected = [title for title, outcome in outcomes if outcome == "corrected"]
    return Changes(counts["added"], counts["unchanged"], corrected, questions, race_ids)


def _races_of(database: Database, accounts: Sequence[int]) -> dict[int, int]:
    query = f"SELECT account, race FROM members WHERE account {AMONG}"
    return dict(database.execute(query, listed(accounts)))


def _add_sheet(
    database: Database, change: int, name: str, races: Sequence[Race], progress: Progress
) -> tuple[list[int], list[Outcome]]:
    """Returns each race's account, and what became of the race."""
    texts = list(map(account_text, races))
    digest = hashlib.blake2b(digest_size=16)
    for text in texts:
        digest.update(text.encode())
    twin, is_latest = _same_sheet(database, name, digest.digest(), len(races))
    again: tuple[list[int], list[Outcome]] = twin, ["unchanged"] * len(races)
    if is_latest:  # so a sheet that another has corrected does not bring its mistake back
        return again

    database.execute("SAVEPOINT sheet")
    row = change, name, datetime.date.today().isoformat(), digest.digest()
    sheet = database.execute("INSERT INTO imports VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0
    accounts, meets = [], dict[str, int]()
    for race, text in zip(races, texts, strict=True):
        own_id = (
            database.execute(
                "INSERT INTO accounts VALUES (NULL, ?, ?, ?, 0, ?)",
                (sheet, meets.get(race.facts.competition), race.invented, text),
            ).lastrowid
            or 0
        )
        meets.setdefault(race.facts.competition, own_id)
        # It is derived as it was stored, if that differs.
        stored = race if race_text(race) == text else race_of(text)
        accounts.append(Account(own_id, sheet, name, stored))
    database.execute("UPDATE accounts SET meet = id WHERE import = ? AND meet IS NULL", (sheet,))
    texts.clear()
    link_accounts(database, accounts, part_of(progress, 0, 0.5))
    by_id = {account.id: account for account in accounts}
    of_races = refresh(database, by_id, part_of(progress, 0.5, 1), by_id)
    race_ids, outcomes = _races_of(database, list(by_id)), list[Outcome]()
    for own_id in by_id:
        outcomes.append(of_races.pop(race_ids[own_id], "unchanged"))
    if twin and set(outcomes) == {"unchanged"}:
        database.execute("ROLLBACK TO sheet")
        return again
    _take_over_people(database, change, accounts, race_ids)
    return list(by_id), outcomes


def _same_sheet(database: Database, name: str, digest: bytes, count: int) -> tuple[list[int], bool]:
    """The accounts of an import that said the very same, if none of them has been removed. And
    whether it is also the last import under this name."""
    query = "SELECT max(id) FROM imports WHERE sheet = ?"
    (latest,), removed = column(database, query, (name,)), removed_accounts(database)
    query = "SELECT id FROM imports WHERE digest = ? ORDER BY id = ? DESC"
    for sheet in column(database, query, (digest, latest)):
        accounts = accounts_of_import(database, sheet)
        if len(accounts) == count and removed.isdisjoint(accounts):
            return accounts, sheet == latest
    return [], False


def _take_over_people(
    database: Database, change: int, accounts: Sequence[Account], race_ids: Mapping[int, int]
) -> None:
    """An export says who was merged or parted. That becomes a decision in this season too."""
    told = {Start(a.id, lane): who for a in accounts for lane, who in a.basis.people.items()}
    if not told:
        return
    starts = _spellings_of_starts(database, told, race_ids)
    owners: dict[Spelling, str] = {}
    numbers: dict[str, int] = {}
    first_number = next_namesake(database)
    for start, spelling in starts.items():
        if owners.setdefault(spelling, told[start]) != told[start]:
            number = numbers.setdefault(told[start], first_number + len(numbers))
            parting = Edit(
                accounts=(start.account,), starts=(start,), field="namesake", value=number
            )
            store_decision(database, change, parting)
    if numbers:
        refresh(database, {start.account for start in starts})
        starts = _spellings_of_starts(database, told, race_ids)

    groups: dict[str, dict[Spelling, None]] = defaultdict(dict)
    for start, spelling in starts.items():
        groups[told[start]][spelling] = None
    athletes = load_spellings(database)
    found = [{athletes[spelling] for spelling in group} for group in groups.values()]
    if any(len(own) > 1 for own in found) or len(set().union(*found)) < len(found):
        store_decision(database, change, Identified(groups=tuple(map(tuple, groups.values()))))
        refresh(database, ())


def _spellings_of_starts(
    database: Database, wanted: Mapping[Start, str], race_ids: Mapping[int, int]
) -> dict[Start, Spelling]:
    found: dict[Start, Spelling] = {}
    for race in dict.fromkeys(race_ids[start.account] for start in wanted):
        skaters = explained(database, race).claims.skaters
        for skater, spelling in zip(skaters, spellings_of_race(database, race), strict=True):
            found |= {start: spelling for start in skater.starts if start in wanted}
    return found
