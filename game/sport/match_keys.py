"""Finds the few accounts (what one sheet said of one race) that may be of the same race.

Comparing all pairs would be too slow, so accounts are indexed by keys: hashes of their facts.
"""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.sport.entries import Account
from game.sport.same_race import CLOCK_ERROR, Evidence, Verdict, evidence, heat_key, video_race_key
from game.sport.skater_pairs import HUNDREDTH, LEAST_LAPS, Row, is_in_tenths, rows_of

TIME_STEP = 0.04  # s; times are rounded to this step before they are hashed


class MatchKeys(NamedTuple):
    """Hashes that accounts of one race are likely to share, such as of a name with a time."""

    indexed: set[int]  # other accounts find this one under these
    sought: dict[int, str]  # it looks for these; each maps to its skater, or to "" for the race


def match_keys_of(account: Account) -> MatchKeys:
    race, rows = account.race, rows_of(account)
    date, in_tenths = race.facts.date, is_in_tenths(rows)
    endings = sorted((row.key, row.result.time or 0, row.result.status) for row in rows)
    of_the_race: list[object] = [heat_key(account), video_race_key(account), (date, endings)]
    with_laps = (row for row in rows if len(row.splits) >= LEAST_LAPS)
    of_the_race += [[round(split * 100) for split in row.splits] for row in with_laps]
    if not in_tenths:
        of_the_race.append(sorted(round(row.time, 2) for row in rows if row.time))
    sought = {_hash(fact): "" for fact in of_the_race if fact}
    # A timing system's times are near enough only on the same day, which is a key of its own.
    error = CLOCK_ERROR[account.basis.source] if account.basis.source != "timing system" else 0
    named = [row for row in rows if row.key]
    for row in named:
        sought |= {_hash((row.key, step)): row.key for step in _time_steps(row, error)}
        if row.result.status == "PEN":
            sought[_hash((row.key, "PEN"))] = row.key
        if date:
            sought[_hash((row.key, date))] = row.key
    indexed = {*sought, account_key(account)}

    def pair_up(common: object, rare: object, is_rare: bool) -> None:
        """Makes a rare kind of account and any other find each other, whichever came first."""
        indexed.add(_hash(common))
        sought[_hash(rare)] = ""
        if is_rare:
            indexed.add(_hash(rare))
            sought[_hash(common)] = ""

    if date:
        in_full = sum("." not in row.key for row in named)  # with no initial
        pair_up((date, "any race"), (date, "without names"), in_full < min(len(rows), 2))
        for row in named:
            pair_up((row.key, date), (row.key, date, "alone"), len(rows) == 1)
    return MatchKeys(indexed, sought)


def account_key(account: Account) -> int:
    """Returns the hash by which a replay finds its account, however the race is edited."""
    rows = [(r.name, r.lane, r.time, r.splits[:1]) for r in account.race.results]
    return _hash((account.sheet_name, account.race.title, rows))


def _time_steps(row: Row, error: float) -> range:
    if not row.time:
        return range(0)
    first, last = ((row.time + sign * (error + HUNDREDTH / 2)) / TIME_STEP for sign in (-1, 1))
    return range(math.floor(first), math.floor(last) + 1)


def _hash(parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=6).digest())


def worth_comparing(keys: MatchKeys, having: Callable[[int], Iterable[int]]) -> list[int]:
    """Returns the accounts that share a key about the whole race, or keys about two skaters.
    `having` gives the ids of the accounts that are indexed under a key."""
    skaters = defaultdict(set)
    for key, skater in keys.sought.items():
        for other in having(key):
            skaters[other].add(skater)
    return [other for other, found in skaters.items() if "" in found or len(found) > 1]


# The evidence for each pair of accounts that is or may be one race, by their ids, the lesser first.
Links = dict[tuple[int, int], Evidence]


def links_among(accounts: Sequence[Account]) -> Links:
    batches, links = defaultdict(list), Links()
    for n, account in enumerate(accounts):
        batches[account.batch].append(n)
    index: dict[int, list[int]] = defaultdict(list)
    for batch in batches.values() if len(batches) > 1 else ():
        keys = {n: match_keys_of(accounts[n]) for n in batch}
        for n in batch:
            for other in worth_comparing(keys[n], lambda key: index.get(key, ())):
                found = evidence(accounts[other], accounts[n])
                if found.verdict >= Verdict.IN_DOUBT:
                    first, second = sorted((accounts[other].id, accounts[n].id))
                    links[first, second] = found
        for n in batch:
            for key in keys[n].indexed:
                index[key].append(n)
    return links
