"""Stores and loads what a season is made of: accounts, decisions and the changes that made them.

An account is what one sheet said of one race. A link joins two accounts that may be the same race.
"""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from game.season.schema import IN_IDS, SQUAD_ENTRIES, Database, column, decoding, id_list, insert
from game.sport.decision_scope import accounts_in, removed_by
from game.sport.entries import Account, Decision, Edit, Identified
from game.sport.match_keys import Links, MatchKeys, match_keys_of, worth_comparing
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.result import Result
from game.sport.same_race import Evidence, Verdict, evidence
from game.support.parallel import Progress

CHUNK_SIZE = 400  # accounts that are worked on together, which keeps memory flat
Item = TypeVar("Item")

_RACE = TypeAdapter(Race)
_DECISION: TypeAdapter[Decision] = TypeAdapter(Decision)


def in_chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[n : n + CHUNK_SIZE] for n in range(0, len(items), CHUNK_SIZE))


def race_to_json(race: Race) -> str:
    return _RACE.dump_json(race, exclude_defaults=True).decode()


def race_from_json(text: str) -> Race:
    with decoding():
        return _RACE.validate_json(text)


def account_json(race: Race) -> str:
    """Returns the JSON to store: with splits in thousandths, and without a replay's remarks. A
    team's members are named only in the user's edits, where erasing an athlete finds them."""

    def stored(result: Result) -> Result:
        legs = tuple(leg.with_changes(athlete=None) for leg in result.legs)
        splits = tuple(round(split, 3) for split in result.splits)
        return result.model_copy(update={"splits": splits, "legs": legs})

    results = tuple(map(stored, race.results))
    remarks = tuple(remark for remark in race.remarks if remark.kind != Kind.SHOWN_AS_FALL)
    return race_to_json(replace(race, results=results, remarks=remarks))


def begin_change(database: Database) -> int:
    now = f"{datetime.datetime.now():%Y-%m-%d %H:%M}"
    return insert(database, "INSERT INTO changes VALUES (NULL, ?)", (now,))


def load_accounts(database: Database, ids: Iterable[int]) -> list[Account]:
    """Returns those accounts, the earliest first."""
    query = f"""SELECT accounts.id, import, sheet, race, stood_alone
        FROM accounts JOIN imports ON import = imports.id WHERE accounts.id {IN_IDS} ORDER BY 1"""
    rows = database.execute(query, id_list(ids))
    return [Account(n, s, name, race_from_json(r), bool(alone)) for n, s, name, r, alone in rows]


def each_account(database: Database, ids: Sequence[int]) -> Iterator[Account]:
    return (account for chunk in in_chunks(ids) for account in load_accounts(database, chunk))


def accounts_of_import(database: Database, sheet: int) -> list[int]:
    return column(database, "SELECT id FROM accounts WHERE import = ? ORDER BY id", (sheet,))


def candidate_accounts(database: Database, keys: Sequence[MatchKeys]) -> list[list[int]]:
    """Returns, for each account's keys, the stored accounts that are worth comparing with it."""
    having, sought = defaultdict(list), {key for each in keys for key in each.sought}
    query = f"SELECT * FROM clues WHERE clue {IN_IDS}"
    for key, other in database.execute(query, id_list(sought)):
        having[key].append(other)
    return [worth_comparing(each, lambda key: having.get(key, ())) for each in keys]


def link_accounts(database: Database, accounts: Sequence[Account], progress: Progress) -> None:
    """Stores a link from each account of one import to the earlier ones that may be its race."""
    batches = defaultdict(list)
    for account in accounts:
        batches[account.batch].append(account)
    done = 0
    for batch in batches.values():
        to_index = []
        for chunk in in_chunks(batch):
            progress(done / len(accounts))
            done += len(chunk)
            keys = [match_keys_of(account) for account in chunk]
            near = candidate_accounts(database, keys)
            others = {each.id: each for each in load_accounts(database, {*itertools.chain(*near)})}
            links = [
                (account.id, other, *found)
                for account, found_for in zip(chunk, near, strict=True)
                for other in found_for
                if (found := evidence(others[other], account)).verdict >= Verdict.IN_DOUBT
            ]
            query = "INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6), (?2, ?1, ?3, ?4, ?5, ?6)"
            database.executemany(query, links)
            to_index += [(a.id, *id_list(c.indexed)) for a, c in zip(chunk, keys, strict=True)]
        # They are indexed last, since the accounts of one batch are never compared.
        database.executemany("INSERT INTO clues SELECT value, ? FROM json_each(?)", to_index)


def load_links(database: Database, ids: Iterable[int]) -> Links:
    query = f"SELECT * FROM links WHERE account {IN_IDS} AND account < other"
    with decoding():
        rows = database.execute(query, id_list(ids))
        return {(a, b): Evidence(Verdict(verdict), *more) for a, b, verdict, *more in rows}


def delete_accounts(database: Database, ids: Sequence[int]) -> None:
    """Deletes the accounts. Their races stay until `refresh` derives them again."""
    database.execute(f"DELETE FROM accounts WHERE id {IN_IDS}", id_list(ids))
    unlink_accounts(database, ids)


def unlink_accounts(database: Database, ids: Sequence[int]) -> None:
    if ids:
        for table, key in (("clues", "account"), ("links", "account"), ("links", "other")):
            database.execute(f"DELETE FROM {table} WHERE {key} {IN_IDS}", id_list(ids))


def load_decisions(database: Database, change: int | None = None) -> dict[int, Decision]:
    """Returns all decisions, or those of one change, by id and the earliest first."""
    query = "SELECT id, decision FROM decisions WHERE ?1 IS NULL OR change = ?1 ORDER BY id"
    with decoding():
        rows = database.execute(query, (change,))
        return {n: _DECISION.validate_json(text) for n, text in rows}


def store_decision(database: Database, change: int | None, decision: Decision) -> None:
    query = "INSERT INTO decisions VALUES (NULL, ?, ?)"
    database.execute(query, (change, decision.model_dump_json()))


def replace_decision(database: Database, decision_id: int, decision: Decision | None) -> None:
    if decision is None:
        database.execute("DELETE FROM decisions WHERE id = ?", (decision_id,))
    else:
        query = "UPDATE decisions SET decision = ? WHERE id = ?"
        database.execute(query, (decision.model_dump_json(), decision_id))


def removed_accounts(database: Database) -> set[int]:
    return removed_by(load_decisions(database).values())


def delete_orphans(database: Database) -> None:
    """Deletes the decisions and imports whose accounts have all been deleted."""
    for decision_id, decision in load_decisions(database).items():
        query = f"SELECT id FROM accounts WHERE id {IN_IDS} LIMIT 1"
        left = column(database, query, id_list(accounts_in(decision)))
        if not (left or isinstance(decision, Identified)):
            replace_decision(database, decision_id, None)
    database.execute("DELETE FROM imports WHERE id NOT IN (SELECT import FROM accounts)")
    delete_empty_changes(database)


def delete_empty_changes(database: Database) -> None:
    used = [
        f"SELECT change FROM {t} WHERE change" for t in ("imports", "decisions", *SQUAD_ENTRIES)
    ]
    used.append("SELECT removed FROM reps WHERE removed")
    database.execute(f"DELETE FROM changes WHERE id NOT IN ({' UNION '.join(used)})")


def next_namesake(database: Database) -> int:
    """Returns an unused number by which to tell an athlete from their namesakes."""
    edits = (each for each in load_decisions(database).values() if isinstance(each, Edit))
    return 1 + max((edit.typed_value for edit in edits if edit.field == "namesake"), default=0)
