"""What a race's splits show: laps, places at each crossing of the line, passes and falls."""

import itertools
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from game.sport.race import Race
from game.sport.result import Result

Value = TypeVar("Value")

LOST_LAP = 3.0  # s behind a lap's best in the race; results record no falls, so this stands in


def _once_for_a_race(work: Callable[[Race], Value]) -> Callable[[Race], Value]:
    @wraps(work)
    def kept(race: Race) -> Value:
        known = vars(race)  # as with cached_property: a race never changes
        if work.__name__ not in known:
            known[work.__name__] = work(race)
        value: Value = known[work.__name__]
        return value

    return kept


def laps_of(result: Result) -> list[float]:
    return [later - earlier for earlier, later in itertools.pairwise((0.0, *result.splits))]


def full_splits(race: Race, result: Result) -> bool:
    finished = [other for other in race.results if other.status == "finished" and other.splits]
    return bool(finished) and len(result.splits) == max(len(other.splits) for other in finished)


@_once_for_a_race
def lost_laps(race: Race) -> dict[int, list[tuple[int, float]]]:
    """By lane: each lap, from 0, that suggests a fall, with the seconds lost in it. A slow skater
    is behind in every lap, so their usual loss is taken off."""
    laps = {result.lane: laps_of(result) for result in race.results}
    best = [
        min(filter(None, column), default=0) for column in itertools.zip_longest(*laps.values())
    ]
    lost = {}
    for lane, own in laps.items():
        behind = [lap - fastest for lap, fastest in zip(own, best, strict=False)]
        usual = sorted(behind)[(len(behind) - 1) // 2] if behind else 0.0
        lost[lane] = [(n, gap) for n, gap in enumerate(behind) if gap - usual > LOST_LAP]
    return lost


def fell(race: Race, result: Result) -> bool:
    return bool(lost_laps(race)[result.lane])


def had_trouble(race: Race, result: Result) -> bool:
    return result.place is None or fell(race, result)


@_once_for_a_race
def clean_splits(race: Race) -> list[Result]:
    """Those who have all their splits, and had no fall or penalty."""
    return [r for r in race.results if full_splits(race, r) and not had_trouble(race, r)]


@_once_for_a_race
def places_by_crossing(race: Race) -> dict[int, list[int]]:
    """By lane: the place on the ice at each crossing that the skater made. Of two with one split
    at the finish, the official order counts."""
    timed = [result for result in race.results if result.splits]
    last = max((len(result.splits) for result in timed), default=0) - 1

    def key(result: Result, n: int) -> tuple[float, int]:
        return result.splits[n], (result.place or len(timed)) * (n == last)

    return {
        own.lane: [
            1 + sum(key(other, n) < key(own, n) for other in timed if len(other.splits) > n)
            for n in range(len(own.splits))
        ]
        for own in timed
    }


def swaps(own: Result, other: Result) -> list[int]:
    """For each lap after the first: 1 if `own` went ahead in it, -1 if behind, or else 0. Level
    splits change nothing."""
    changes, ahead = [], None
    for mine, theirs in zip(own.splits, other.splits, strict=False):
        now = ahead if mine == theirs else mine < theirs
        changes.append(0 if ahead is None or now is None else now - ahead)
        ahead = now
    return changes[1:]


@_once_for_a_race
def passes_by_lap(race: Race) -> dict[int, list[tuple[int, int]]]:
    """By lane, among `clean_splits`: the passes made and lost in each lap after the first."""
    field = clean_splits(race)
    return {
        own.lane: [
            (lap.count(1), lap.count(-1))
            for lap in zip(*(swaps(own, other) for other in field), strict=True)
        ]
        for own in field
    }
