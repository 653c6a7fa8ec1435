"""The season's entries in its file: imports with their accounts, decisions, and the changes that
made them."""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter

from game.season.tables import AMONG, Database, column, decoding, listed
from game.sport.clues import Clues, Links, clues_of, worth_comparing
from game.sport.entries import Account, Decision, Edit, Identified, Removed, accounts_in
from game.sport.race import Race
from game.sport.remarks import Kind
from game.sport.same_race import Evidence, Verdict, evidence
from game.support.parallel import Progress

AT_ONCE = 400  # accounts that are worked on together, which keeps memory flat
Item = TypeVar("Item")

_RACE = TypeAdapter(Race)
_DECISION: TypeAdapter[Decision] = TypeAdapter(Decision)


def in_chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[n : n + AT_ONCE] for n in range(0, len(items), AT_ONCE))


def race_text(race: Race) -> str:
    return _RACE.dump_json(race, exclude_defaults=True).decode()


def race_of(text: str) -> Race:
    with decoding():
        return _RACE.validate_json(text)


def account_text(race: Race) -> str:
    """With splits in thousandths, and without what a replay has added."""
    results = tuple(
        result
        if (splits := tuple(round(split, 3) for split in result.splits)) == result.splits
        else result.model_copy(update={"splits": splits})
        for result in race.results
    )
    remarks = tuple(remark for remark in race.remarks if remark.kind != Kind.SHOWN_AS_FALL)
    return race_text(replace(race, results=results, remarks=remarks))


def begin_change(database: Database) -> int:
    now = f"{datetime.datetime.now():%Y-%m-%d %H:%M}"
    return database.execute("INSERT INTO changes VALUES (NULL, ?)", (now,)).lastrowid or 0


def load_accounts(database: Database, ids: Iterable[int]) -> list[Account]:
    """The earliest first."""
    query = f"""SELECT accounts.id, import, sheet, race, stood_alone
        FROM accounts JOIN imports ON import = imports.id WHERE accounts.id {AMONG} ORDER BY 1"""
    return [
        Account(own_id, sheet, name, race_of(race), bool(stood_alone))
        for own_id, sheet, name, race, stood_alone in database.execute(query, listed(ids))
    ]


def accounts_of_import(database: Database, sheet: int) -> list[int]:
    return column(database, "SELECT id FROM accounts WHERE import = ? ORDER BY id", (sheet,))


def accounts_like(database: Database, clues: Sequence[Clues]) -> list[list[int]]:
    """For each account's clues, the stored accounts that it is worth comparing with."""
    having, sought = defaultdict(list), {clue for own in clues for clue in own.sought}
    for clue, other in database.execute(f"SELECT * FROM clues WHERE clue {AMONG}", listed(sought)):
        having[clue].append(other)
    return [worth_comparing(own, lambda clue: having.get(clue, ())) for own in clues]


def link_accounts(database: Database, accounts: Sequence[Account], progress: Progress) -> None:
    """Notes which earlier accounts each of one import's may be the same race as."""
    batches = defaultdict(list)
    for account in accounts:
        batches[account.batch].append(account)
    done = 0
    for batch in batches.values():
        own_clues = []
        for chunk in in_chunks(batch):
            progress(done / len(accounts))
            done += len(chunk)
            clues = [clues_of(account) for account in chunk]
            near = accounts_like(database, clues)
            others = {each.id: each for each in load_accounts(database, {*itertools.chain(*near)})}
            links = [
                (account.id, other, *found)
                for account, own in zip(chunk, near, strict=True)
                for other in own
                if (found := evidence(others[other], account)).verdict >= Verdict.IN_DOUBT
            ]
            query = "INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6), (?2, ?1, ?3, ?4, ?5, ?6)"
            database.executemany(query, links)
            own_clues += [(a.id, listed(own.own)[0]) for a, own in zip(chunk, clues, strict=True)]
        # Only now, since the accounts of one batch are never compared.
        database.executemany("INSERT INTO clues SELECT value, ? FROM json_each(?)", own_clues)


def load_links(database: Database, ids: Iterable[int]) -> Links:
    query = f"SELECT * FROM links WHERE account {AMONG} AND account < other"
    with decoding():
        rows = database.execute(query, listed(ids))
        return {(a, b): Evidence(Verdict(verdict), *more) for a, b, verdict, *more in rows}


def delete_accounts(database: Database, ids: Sequence[int]) -> None:
    """Their races stay until they are derived afresh."""
    database.execute(f"DELETE FROM accounts WHERE id {AMONG}", listed(ids))
    unlink_accounts(database, ids)


def unlink_accounts(database: Database, ids: Sequence[int]) -> None:
    for table, own in (
        (("clues", "account"), ("links", "account"), ("links", "other")) if ids else ()
    ):
        database.execute(f"DELETE FROM {table} WHERE {own} {AMONG}", listed(ids))


def load_decisions(database: Database, change: int | None = None) -> dict[int, Decision]:
    """By id, the earliest first: all of them, or those of one change."""
    query = "SELECT id, decision FROM decisions WHERE ?1 IS NULL OR change = ?1 ORDER BY id"
    with decoding():
        rows = database.execute(query, (change,))
        return {own_id: _DECISION.validate_json(text) for own_id, text in rows}


def store_decision(database: Database, change: int | None, decision: Decision) -> None:
    query = "INSERT INTO decisions VALUES (NULL, ?, ?)"
    database.execute(query, (change, decision.model_dump_json()))


def replace_decision(database: Database, own_id: int, decision: Decision | None) -> None:
    if decision is None:
        database.execute("DELETE FROM decisions WHERE id = ?", (own_id,))
    else:
        query = "UPDATE decisions SET decision = ? WHERE id = ?"
        database.execute(query, (decision.model_dump_json(), own_id))


def removed_accounts(database: Database) -> set[int]:
    decisions = load_decisions(database).values()
    return {own for each in decisions if isinstance(each, Removed) for own in each.accounts}


def sweep(database: Database) -> None:
    """After accounts are deleted: nothing is kept that was only about them."""
    for own_id, decision in load_decisions(database).items():
        query = f"SELECT id FROM accounts WHERE id {AMONG} LIMIT 1"
        left = column(database, query, listed(accounts_in(decision)))
        if not (left or isinstance(decision, Identified)):
            replace_decision(database, own_id, None)
    database.execute("DELETE FROM imports WHERE id NOT IN (SELECT import FROM accounts)")
    database.execute(
        """DELETE FROM changes WHERE id NOT IN
        (SELECT change FROM imports WHERE change UNION SELECT change FROM decisions WHERE change)"""
    )


def next_namesake(database: Database) -> int:
    """A number under which nobody has been parted yet."""
    edits = (each for each in load_decisions(database).values() if isinstance(each, Edit))
    return 1 + max((edit.typed_value for edit in edits if edit.field == "namesake"), default=0)
