"""Adds sheets to the season. Each race of a sheet is stored as an account, which never changes."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.season import entries
from game.season.database import changing
from game.season.derived_tables import Outcome, load_spellings, refresh
from game.season.questions import count_questions
from game.season.races import merged_race_of, spellings_of_race
from game.season.schema import IN_IDS, Database, column, id_list, insert
from game.sport.entries import Account, Edit, Identified, Spelling, Start
from game.sport.race import Race
from game.sport.words import counted
from game.support.parallel import Progress, part_of

LONGEST_SHEET = 200  # characters of its name


class Changes(NamedTuple):
    """What adding some sheets did to the season's races."""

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
        if self.questions:
            words += f", {counted(self.questions, 'question')} to settle"
        return words


def add_sheets(
    sheets: Sequence[tuple[str, Sequence[Race]]], progress: Progress = lambda _: None
) -> Changes:
    """Adds all the sheets as one change, or none. Each is the stem of its file, and its races."""
    outcomes: list[tuple[str, Outcome]] = []
    accounts: list[int] = []
    total = max(sum(len(races) for _, races in sheets), 1)
    with changing(progress) as database:
        change = entries.begin_change(database)
        for sheet, races in (each for each in sheets if each[1]):
            name = sheet.encode(errors="replace").decode()[:LONGEST_SHEET]
            share = part_of(progress, len(outcomes) / total, (len(outcomes) + len(races)) / total)
            ids, of_sheet = _add_sheet(database, change, name, races, share)
            outcomes += zip((race.title for race in races), of_sheet, strict=True)
            accounts += ids
        entries.delete_orphans(database)
        race_of_account = _races_of(database, accounts)
        race_ids = [race_of_account[account] for account in accounts]
        questions = count_questions(database, among=race_ids)
        if not column(database, "SELECT id FROM changes WHERE id = ?", (change,)):
            database.rollback()  # nothing was new
    counts = Counter(outcome for _, outcome in outcomes)
    corrected = [title for title, outcome in outcomes if outcome == "corrected"]
    return Changes(counts["added"], counts["unchanged"], corrected, questions, race_ids)


def _races_of(database: Database, accounts: Sequence[int]) -> dict[int, int]:
    query = f"SELECT account, race FROM members WHERE account {IN_IDS}"
    return dict(database.execute(query, id_list(accounts)))


def _add_sheet(
    database: Database, change: int, name: str, races: Sequence[Race], progress: Progress
) -> tuple[list[int], list[Outcome]]:
    """Returns the id of each race's account, and whether the race is new or was corrected."""
    texts = list(map(entries.account_json, races))
    digest = hashlib.blake2b(digest_size=16)
    for text in texts:
        digest.update(text.encode())
    same_accounts, is_latest = _identical_import(database, name, digest.digest(), len(races))
    unchanged: tuple[list[int], list[Outcome]] = same_accounts, ["unchanged"] * len(races)
    if is_latest:  # adding it again must not undo a later correction
        return unchanged

    database.execute("SAVEPOINT sheet")
    row = change, name, datetime.date.today().isoformat(), digest.digest()
    sheet = insert(database, "INSERT INTO imports VALUES (NULL, ?, ?, ?, ?)", row)
    accounts, meets = [], dict[str, int]()
    for race, text in zip(races, texts, strict=True):
        values = sheet, meets.get(race.facts.competition), race.invented, text
        account_id = insert(database, "INSERT INTO accounts VALUES (NULL, ?, ?, ?, 0, ?)", values)
        meets.setdefault(race.facts.competition, account_id)
        # Storing rounds the splits, and the season must be derived from what was stored.
        stored = race if entries.race_to_json(race) == text else entries.race_from_json(text)
        accounts.append(Account(account_id, sheet, name, stored))
    database.execute("UPDATE accounts SET meet = id WHERE import = ? AND meet IS NULL", (sheet,))
    texts.clear()
    entries.link_accounts(database, accounts, part_of(progress, 0, 0.5))
    by_id = {account.id: account for account in accounts}
    of_races = refresh(database, by_id, part_of(progress, 0.5, 1), by_id)
    race_ids = _races_of(database, list(by_id))
    outcomes = [of_races.pop(race_ids[account_id], "unchanged") for account_id in by_id]
    if same_accounts and set(outcomes) == {"unchanged"}:
        database.execute("ROLLBACK TO sheet")
        return unchanged
    _import_identities(database, change, accounts, race_ids)
    return list(by_id), outcomes


def _identical_import(
    database: Database, name: str, digest: bytes, count: int
) -> tuple[list[int], bool]:
    """Returns the accounts of an identical earlier import, unless any of them has been removed, and
    whether that import is the latest under this name."""
    query = "SELECT max(id) FROM imports WHERE sheet = ?"
    (latest,), removed = column(database, query, (name,)), entries.removed_accounts(database)
    query = "SELECT id FROM imports WHERE digest = ? ORDER BY id = ? DESC"
    for sheet in column(database, query, (digest, latest)):
        accounts = entries.accounts_of_import(database, sheet)
        if len(accounts) == count and removed.isdisjoint(accounts):
            return accounts, sheet == latest
    return [], False


def _import_identities(
    database: Database, change: int, accounts: Sequence[Account], race_ids: Mapping[int, int]
) -> None:
    """Repeats in this season the merges and separations of athletes that an export records."""
    labels = {Start(a.id, lane): who for a in accounts for lane, who in a.basis.people.items()}
    if not labels:
        return
    starts = _spellings_of_starts(database, labels, race_ids)
    owners: dict[Spelling, str] = {}
    numbers: dict[str, int] = {}
    first_number = entries.next_namesake(database)
    for start, spelling in starts.items():
        if owners.setdefault(spelling, labels[start]) != labels[start]:
            number = numbers.setdefault(labels[start], first_number + len(numbers))
            edit = Edit(accounts=(start.account,), starts=(start,), field="namesake", value=number)
            entries.store_decision(database, change, edit)
    if numbers:
        refresh(database, {start.account for start in starts})
        starts = _spellings_of_starts(database, labels, race_ids)

    groups: dict[str, dict[Spelling, None]] = defaultdict(dict)
    for start, spelling in starts.items():
        groups[labels[start]][spelling] = None
    athletes = load_spellings(database)
    found = [{athletes[spelling] for spelling in group} for group in groups.values()]
    if any(len(ids) > 1 for ids in found) or len(set().union(*found)) < len(found):
        entries.store_decision(
            database, change, Identified(groups=tuple(map(tuple, groups.values())))
        )
        refresh(database, ())


def _spellings_of_starts(
    database: Database, wanted: Mapping[Start, str], race_ids: Mapping[int, int]
) -> dict[Start, Spelling]:
    found: dict[Start, Spelling] = {}
    for race in dict.fromkeys(race_ids[start.account] for start in wanted):
        skaters = merged_race_of(database, race).claims.skaters
        for skater, spelling in zip(skaters, spellings_of_race(database, race), strict=True):
            found |= {start: spelling for start in skater.starts if start in wanted}
    return found
