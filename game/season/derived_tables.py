"""Keeps the stored races and athletes equal to what the sheets and the user's decisions imply.

After a change, only the races that it can have affected are derived again.
"""

import itertools
import json
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from game.season.entries import (
    in_chunks,
    load_accounts,
    load_decisions,
    load_links,
    race_from_json,
    race_to_json,
)
from game.season.schema import IN_IDS, Database, column, decoding, id_list
from game.sport.decision_scope import accounts_in, decisions_by_account, in_effect
from game.sport.derivation import DerivedRace, derive_races
from game.sport.entries import Account, Decision, Spelling
from game.sport.identities import Appearance, appearance_in, athletes_of, id_of
from game.sport.race import Race
from game.sport.stages import stage_order
from game.sport.words import event_text, which_race
from game.support.parallel import Progress

Outcome = Literal["added", "unchanged", "corrected"]


class AccountGraph:
    """Finds the accounts (what one sheet said of one race) that can affect each other."""

    def __init__(self, database: Database) -> None:
        self.database, self.decisions = database, list(load_decisions(database).values())
        self._in_effect = in_effect(self.decisions)
        self._about = decisions_by_account(self._in_effect)

    def around(self, accounts: Iterable[int]) -> set[int]:
        """Returns those accounts, and all that links and decisions connect with them."""
        found, fresh = set[int](), set(accounts)
        while fresh:
            found |= fresh
            query = f"SELECT other FROM links WHERE account {IN_IDS}"
            about = (self._in_effect[n] for account in fresh for n in self._about.get(account, ()))
            decided = map(accounts_in, about)
            fresh = set(column(self.database, query, id_list(fresh))).union(*decided) - found
        return found


def refresh(
    database: Database,
    touched: Collection[int],
    progress: Progress = lambda _: None,
    at_hand: Mapping[int, Account] | None = None,
) -> dict[int, Outcome]:
    """Derives again whatever depends on the accounts `touched`, and returns each race's outcome by
    its id. Accounts that are `at_hand` are not loaded again."""
    neighbours, done, outcomes = AccountGraph(database), set[int](), dict[int, Outcome]()
    at_hand = at_hand or {}
    for chunk in in_chunks(sorted(touched)):
        progress(min(len(done) / len(touched), 1))
        ids = neighbours.around(set(chunk) - done)
        done |= ids
        accounts = load_accounts(database, ids - at_hand.keys())
        accounts += [at_hand[n] for n in ids & at_hand.keys()]
        outcomes |= _derive_again(database, ids, accounts, neighbours.decisions)
    _identify_athletes(database, neighbours.decisions)
    database.execute("DELETE FROM back_tests")
    database.execute("UPDATE revision SET token = ?", (secrets.token_hex(8),))
    return outcomes


def _derive_again(
    database: Database, ids: set[int], accounts: list[Account], decisions: Sequence[Decision]
) -> dict[int, Outcome]:
    """Replaces the stored races of the accounts `ids`, and returns how each has changed."""
    accounts.sort(key=lambda account: account.id)
    links = load_links(database, ids)
    races, doubts = derive_races(accounts, decisions, links)
    query = f"SELECT DISTINCT race FROM members WHERE account {IN_IDS}"
    earlier = column(database, query, id_list(ids))
    query = f"SELECT race, content FROM results WHERE race {IN_IDS}"
    before = dict(database.execute(query, id_list(earlier)))
    texts = {each.id: race_to_json(each.race) for each in races}
    changed = [race for race in before | texts if before.get(race) != texts.get(race)]
    to_learn = [n for n in changed if not _only_reasons_differ(before.get(n), texts.get(n))]

    _drop_cache_from(database, f"id {IN_IDS}", to_learn)
    database.execute(f"DELETE FROM races WHERE id {IN_IDS}", id_list(earlier))
    for table in ("members", "results", "doubts", "starts"):
        database.execute(f"DELETE FROM {table} WHERE race {IN_IDS}", id_list(earlier))
    for each in races:
        _store(database, each, texts[each.id])
    known = {*before, *itertools.chain(*links)}  # a race that is simply new has no replay yet
    outdated = ((race,) for race in changed if race in texts and race in known)
    database.executemany("INSERT OR IGNORE INTO outdated VALUES (?)", outdated)
    database.executemany("INSERT INTO doubts VALUES (?, ?)", doubts)
    _drop_cache_from(database, f"id {IN_IDS}", to_learn)

    def outcome(each: DerivedRace) -> Outcome:
        if each.id not in before:
            return "added"
        old = each.race if before[each.id] == texts[each.id] else race_from_json(before[each.id])
        new = each.race
        same = (old.distance, old.facts, old.results) == (new.distance, new.facts, new.results)
        return "unchanged" if same else "corrected"

    return {each.id: outcome(each) for each in races}


def _only_reasons_differ(before: str | None, now: str | None) -> bool:
    """Whether only a penalty's reason changed, which needs no slow relearning of the ratings."""

    def without_reasons(race: Race) -> object:
        results = [result.model_copy(update={"reason": None}) for result in race.results]
        return race.distance, race.facts, race.has_lanes, results

    if not (before and now and '"PEN"' in now):
        return False
    return without_reasons(race_from_json(before)) == without_reasons(race_from_json(now))


def _store(database: Database, derived: DerivedRace, text: str) -> None:
    race, race_id = derived.race, derived.id
    facts, date = race.facts, race.facts.date and race.facts.date.isoformat()
    rated = not facts.relay and any(result.place for result in race.results)
    # A race without a date counts from the day on which it was added, in its sheet's order.
    database.execute(
        """INSERT INTO races SELECT ?1, ?2, ?3, ?4, coalesce(?9, added), iif(?9 IS NULL, meet, 0),
        ?5, ?6, ?7, ?8, coalesce(?9, ''), ?10, ?11, ?12, sheet
        FROM accounts JOIN imports ON import = imports.id WHERE accounts.id = ?1""",
        (
            *(race_id, race.invented, rated, derived.disputes, stage_order(facts.round)),
            *appearance_in(race_id, race)[1:],
            *(date, event_text(race.distance, facts), which_race(race)),
            ", ".join(result.name for result in race.results),
        ),
    )
    database.execute("INSERT INTO results VALUES (?, ?)", (race_id, text))
    members = ((account.id, race_id) for account in derived.accounts)
    database.executemany("INSERT INTO members VALUES (?, ?)", members)
    starts = [(race_id, row, id_of(spelling)) for row, spelling in enumerate(derived.spellings)]
    database.executemany("INSERT INTO starts VALUES (?, ?, ?)", starts)
    spellings = ((id_of(s), json.dumps(s, ensure_ascii=False)) for s in derived.spellings)
    database.executemany("INSERT OR IGNORE INTO spellings VALUES (?, NULL, ?)", spellings)


def _drop_cache_from(database: Database, which: str, ids: Sequence[int]) -> None:
    """Drops what the forecast learned from the day of those races on. The rest still holds."""
    query = f"SELECT min(day), invented FROM races WHERE {which} GROUP BY invented"
    first_days = database.execute(query, id_list(ids)).fetchall()
    database.executemany("DELETE FROM learned WHERE day >= ? AND invented = ?", first_days)


def load_spellings(database: Database) -> dict[Spelling, int | None]:
    """Returns every spelling with the id of its athlete."""
    with decoding():
        rows = database.execute("SELECT spelling, athlete FROM spellings")
        return {Spelling(*json.loads(text)): athlete for text, athlete in rows}


def appearances_of(database: Database, spelling: Spelling) -> list[Appearance]:
    query = """SELECT id, round, heat, category
        FROM starts JOIN races ON race = id WHERE spelling = ?"""
    return list(map(Appearance._make, database.execute(query, (id_of(spelling),))))


def _identify_athletes(database: Database, decisions: Sequence[Decision]) -> None:
    unused = "NOT EXISTS (SELECT 1 FROM starts WHERE starts.spelling = id)"
    database.execute(f"DELETE FROM spellings WHERE {unused}")
    before = load_spellings(database)
    now = athletes_of(before, lambda spelling: appearances_of(database, spelling), decisions)
    moved = {id_of(s): now.get(s) for s in before if now.get(s) != before[s]}
    database.executemany("UPDATE spellings SET athlete = ?2 WHERE id = ?1", moved.items())
    which = f"id IN (SELECT race FROM starts WHERE spelling {IN_IDS})"
    _drop_cache_from(database, which, list(moved))
