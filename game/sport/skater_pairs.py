"""Pairs the skaters in two accounts of a race. An account is what one sheet said of it."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from game.sport.athlete import may_share_an_id
from game.sport.entries import Account
from game.sport.remarks import Kind
from game.sport.result import Result
from game.sport.splits import lap_times

HUNDREDTH = 0.01 - 1e-6  # s; times this near are equal, since one sheet rounds and one cuts off
SAME_LAP = 0.012  # s within which two laps agree, since a corrected result is spread over the laps
MOST_LAPS = 0.75  # share of a skater's laps that must agree
LEAST_LAPS = 3  # fewer laps may agree by chance
NAME_SIMILARITY = 85  # of 100; names this similar are taken for one that is misspelt
VERY_NEAR = 0.1  # s within which two times support a misspelt name
NEAR = 0.5  # s within which two clocks may have timed one skater


class Row(NamedTuple):
    """A skater in one account. What the reader only assumed, such as a lane, is left blank."""

    account: Account
    result: Result
    key: str  # the `name_key` of their name; empty if they have none
    lane: int | None
    has_status: bool  # false where DNF or DNS only follows from the lack of splits
    splits: tuple[float, ...]
    time: float | None  # s at the finish; one who was penalised has it only as their last split
    place: int | None


def rows_of(account: Account) -> list[Row]:
    race, basis = account.race, account.basis
    # A skater alone is put into lane 1 without a remark, so that lane says nothing.
    has_lanes = race.has_lanes and any(result.lane > 1 for result in race.results)
    laneless = {r.skater for r in race.remarks if r.kind == Kind.NO_LANE}
    assumed = {r.skater for r in race.remarks if r.kind in (Kind.NO_RESULT, Kind.SPLITS_STOP)}
    rows = []
    for result, key in zip(race.results, account.names, strict=True):
        splits = result.splits or basis.spare_splits.get(result.lane, ())
        lane = result.lane if has_lanes and result.name not in laneless else None
        time = result.time or (splits[-1] if 0 < len(splits) == basis.crossings else None)
        place = result.place if basis.has_places else None
        has_status = result.name not in assumed
        rows.append(Row(account, result, key, lane, has_status, splits, time, place))
    return rows


def is_in_tenths(rows: Sequence[Row]) -> bool:
    """Whether all the times are in tenths of a second, and so may well agree by chance."""
    times = (time for row in rows for time in (row.result.time or 0, *row.splits))
    return all(round(time, 1) == round(time, 3) for time in times)


def count_same_laps(row: Row, other: Row) -> int:
    """Counts the laps that agree. A wrong lap moves all later splits, and a wrong split moves two
    laps, so it compares both the splits and the laps, and takes the higher count."""
    gaps = [a - b for a, b in zip(row.splits, other.splits, strict=False)]
    return max(sum(abs(gap) < SAME_LAP for gap in each) for each in (gaps, lap_times(gaps)))


def time_gap(row: Row, other: Row) -> float:
    """Returns the seconds between their finishes, or infinity if either has no time."""
    return abs(row.time - other.time) if row.time and other.time else math.inf


def has_same_times(row: Row, other: Row) -> bool:
    return time_gap(row, other) < HUNDREDTH or has_same_laps(row, other)


def has_same_laps(row: Row, other: Row) -> bool:
    laps = min(len(row.splits), len(other.splits))
    return laps >= LEAST_LAPS and count_same_laps(row, other) >= MOST_LAPS * laps


def is_spelt_alike(row: Row, other: Row) -> bool:
    """Whether the names match, even if one is misspelt, cut short or in a wrong encoding."""
    names = row.result.name, other.result.name
    plain_letters = {re.sub("[^a-z]", "", name.lower()) for name in names}
    if len(plain_letters) == 1 and not any(map(str.isascii, names)):
        return True
    fewer, more = sorted((each.key.replace(".", "").split() for each in (row, other)), key=len)
    cut_short = any(len(word) > 1 for word in {*fewer} & {*more}) and all(
        any(word.startswith(part) or part.startswith(word) for word in more) for part in fewer
    )
    # Skater A is not Skater B, and Skater 12 is not Skater 13.
    labels = [re.findall(r"\b\w\b|\w*\d\w*", each.key) for each in (row, other)]
    if labels[0] != labels[1] and all(labels):
        return False
    return cut_short or fuzz.ratio(row.key, other.key) >= NAME_SIMILARITY


def _may_be_same(row: Row, other: Row) -> bool:
    """Whether two rows whose names differ, or are missing, may be the same skater."""
    same_lane = row.lane is not None and row.lane == other.lane
    if not (row.key and other.key):
        return same_lane if row.lane and other.lane else time_gap(row, other) < NEAR
    who, them = row.result.who, other.result.who
    if who.id and who.id == them.id and may_share_an_id(who, them):
        return True
    supported = same_lane or time_gap(row, other) < VERY_NEAR or has_same_times(row, other)
    return supported and is_spelt_alike(row, other)


def _is_renamed(row: Row, other: Row) -> bool:
    """Whether the rows agree on everything that both give, apart from the name."""
    pairs = [(row.lane, other.lane), (row.place, other.place), (row.splits[:1], other.splits[:1])]
    same_time = row.time and other.time and round(row.time, 3) == round(other.time, 3)
    return bool(same_time) and all(a == b for a, b in pairs if a and b)


# Each key is tried in turn on the unpaired rows. It pairs two if they alone have that key.
_PAIRING_KEYS: tuple[Callable[[Row], Hashable], ...] = (
    lambda row: row.key and row.result.name,
    lambda row: row.key,
    lambda row: row.key and (row.key, row.result.who.club, row.result.who.id),
    lambda row: row.key and (row.key, round(row.time or 0, 1)),
    lambda row: row.key and row.lane and (row.key, row.lane),
)


def pair_rows(rows: Sequence[Row], others: Sequence[Row], one_race: bool = False) -> dict[int, int]:
    """Maps indices of `rows` to indices of `others`. If both are known to be of `one_race`, equal
    times are enough to pair two rows."""
    pairs: dict[int, int] = {}

    def unpaired() -> tuple[list[int], list[int]]:
        firsts = [n for n in range(len(rows)) if n not in pairs]
        return firsts, [n for n in range(len(others)) if n not in pairs.values()]

    for key_of in _PAIRING_KEYS:
        sides: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (side_rows, indices) in enumerate(zip((rows, others), unpaired(), strict=True)):
            for n in indices:
                sides[key_of(side_rows[n])][side].append(n)
        pairs |= {a[0]: b[0] for key, (a, b) in sides.items() if key and len(a) == len(b) == 1}
        if len(pairs) == min(len(rows), len(others)):
            return pairs

    def fits(row: Row, other: Row) -> bool:
        return _may_be_same(row, other) or (one_race and _is_renamed(row, other))

    def gap(pair: tuple[int, int]) -> float:
        return abs((rows[pair[0]].time or 0) - (others[pair[1]].time or 0))

    fitting = [(a, b) for a, b in itertools.product(*unpaired()) if fits(rows[a], others[b])]
    for a, b in sorted(fitting, key=gap):
        if a not in pairs and b not in pairs.values():
            pairs[a] = b
    # The last row on each side may be one skater misspelt, with no time or lane to show it.
    if len(pairs) + 1 == len(rows) == len(others) > 1:
        (a,), (b,) = unpaired()
        row, other = rows[a], others[b]
        untimed = not (row.time and other.time) and not (row.lane and other.lane)
        if untimed and row.key and other.key and is_spelt_alike(row, other):
            pairs[a] = b
    return pairs
