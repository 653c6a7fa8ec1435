"""Which row in one account of a race is which in another."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from game.sport.athlete import may_share_an_id
from game.sport.entries import Account
from game.sport.remarks import Kind
from game.sport.result import Result

HUNDREDTH = 0.01 - 1e-6  # s; one sheet rounds where another cuts off
SAME_LAP = 0.012  # s; a corrected result is shared among the laps
MOST_LAPS = 0.75  # share of a skater's laps that a correction leaves as they were
LEAST_LAPS = 3
MISSPELT = 85  # likeness of two names, of 100
VERY_NEAR = 0.1  # s
NEAR = 0.5  # s within which two clocks may have timed one skater


class Row(NamedTuple):
    """A skater in one account, without what was only assumed."""

    account: Account
    result: Result
    key: str  # of their name; empty if they have none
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
        rows.append(
            Row(account, result, key, lane, result.name not in assumed, splits, time, place)
        )
    return rows


def is_in_tenths(rows: Sequence[Row]) -> bool:
    """Such times often agree by chance."""
    times = (time for row in rows for time in (row.result.time or 0, *row.splits))
    return all(round(time, 1) == round(time, 3) for time in times)


def same_laps(row: Row, other: Row) -> int:
    """How many agree. A mistake in one lap moves all the later splits, and one in a split moves
    two laps, so it counts in whichever way gives more."""
    gaps = [a - b for a, b in zip(row.splits, other.splits, strict=False)]
    lap_gaps = [later - earlier for earlier, later in itertools.pairwise([0.0, *gaps])]
    return max(sum(abs(gap) < SAME_LAP for gap in own) for own in (gaps, lap_gaps))


def has_same_times(row: Row, other: Row) -> bool:
    """At the finish, to the hundredth, or else in most laps."""
    if row.time and other.time and abs(row.time - other.time) < HUNDREDTH:
        return True
    return has_same_laps(row, other)


def has_same_laps(row: Row, other: Row) -> bool:
    laps = min(len(row.splits), len(other.splits))
    return laps >= LEAST_LAPS and same_laps(row, other) >= MOST_LAPS * laps


def is_spelt_alike(row: Row, other: Row) -> bool:
    """Also where a name is misspelt, cut short, or garbled by a wrong encoding."""
    names = row.result.name, other.result.name
    if (
        not any(map(str.isascii, names))
        and len({re.sub("[^a-z]", "", n.lower()) for n in names}) == 1
    ):
        return True
    fewer, more = sorted((each.key.replace(".", "").split() for each in (row, other)), key=len)
    cut_short = any(len(word) > 1 for word in {*fewer} & {*more}) and all(
        any(word.startswith(own) or own.startswith(word) for word in more) for own in fewer
    )
    # Skater A is not Skater B, and Skater 12 is not Skater 13.
    labels = [re.findall(r"\b\w\b|\w*\d\w*", each.key) for each in (row, other)]
    if labels[0] != labels[1] and all(labels):
        return False
    return cut_short or fuzz.ratio(row.key, other.key) >= MISSPELT


def _is_near(row: Row, other: Row) -> bool:
    return bool(row.time and other.time and abs(row.time - other.time) < NEAR)


def _may_be(row: Row, other: Row) -> bool:
    """Under another name, or none."""
    same_lane = row.lane is not None and row.lane == other.lane
    if not (row.key and other.key):
        return same_lane if row.lane and other.lane else _is_near(row, other)
    who, them = row.result.who, other.result.who
    if who.id and who.id == them.id and may_share_an_id(who, them):
        return True
    gap = abs(row.time - other.time) if row.time and other.time else NEAR
    return (same_lane or gap < VERY_NEAR or has_same_times(row, other)) and is_spelt_alike(
        row, other
    )


def _is_renamed(row: Row, other: Row) -> bool:
    """Under quite another name, where all else that both give is the very same."""
    pairs = [(row.lane, other.lane), (row.place, other.place), (row.splits[:1], other.splits[:1])]
    same_time = row.time and other.time and round(row.time, 3) == round(other.time, 3)
    return bool(same_time) and all(a == b for a, b in pairs if a and b)


# Each is tried on those who are left, and pairs them where it fits just one on either side.
_NAMED_ALIKE: tuple[Callable[[Row], Hashable], ...] = (
    lambda row: row.key and row.result.name,
    lambda row: row.key,
    lambda row: row.key and (row.key, row.result.who.club, row.result.who.id),
    lambda row: row.key and (row.key, round(row.time or 0, 1)),
    lambda row: row.key and row.lane and (row.key, row.lane),
)


def paired(rows: Sequence[Row], others: Sequence[Row], one_race: bool = False) -> dict[int, int]:
    """By index. Once they are known to be of `one_race`, the same times alone will do."""
    pairs: dict[int, int] = {}

    def left() -> tuple[list[int], list[int]]:
        return (
            [n for n in range(len(rows)) if n not in pairs],
            [n for n in range(len(others)) if n not in pairs.values()],
        )

    for key_of in _NAMED_ALIKE:
        sides: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (own, indices) in enumerate(zip((rows, others), left(), strict=True)):
            for n in indices:
                sides[key_of(own[n])][side].append(n)
        pairs |= {a[0]: b[0] for key, (a, b) in sides.items() if key and len(a) == len(b) == 1}
        if len(pairs) == min(len(rows), len(others)):
            return pairs

    def fits(row: Row, other: Row) -> bool:
        return _may_be(row, other) or (one_race and _is_renamed(row, other))

    def gap(pair: tuple[int, int]) -> float:
        return abs((rows[pair[0]].time or 0) - (others[pair[1]].time or 0))

    fitting = [(a, b) for a, b in itertools.product(*left()) if fits(rows[a], others[b])]
    for a, b in sorted(fitting, key=gap):
        if a not in pairs and b not in pairs.values():
            pairs[a] = b
    # The last on either side may be misspelt, with no time or lane to show that they are one.
    for a, b in (
        zip(*left(), strict=False) if len(pairs) + 1 == len(rows) == len(others) > 1 else ()
    ):
        row, other = rows[a], others[b]
        untimed = not (row.time and other.time) and not (row.lane and other.lane)
        if untimed and row.key and other.key and is_spelt_alike(row, other):
            pairs[a] = b
    return pairs
