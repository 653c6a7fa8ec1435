"""What a race's splits show: laps, places at each crossing of the line, passes and falls."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from game.sport.mishaps import Mishap, mishaps_in
from game.sport.race import Race
from game.sport.result import Result
from game.sport.splits import lap_times

Value = TypeVar("Value")

LAP = 111.12  # m, of the track on which results are skated


def _cached_on_race(work: Callable[[Race], Value]) -> Callable[[Race], Value]:
    @wraps(work)
    def cached(race: Race) -> Value:
        known: dict[str, Value] = vars(race)  # as cached_property does, since a race never changes
        if work.__name__ not in known:
            known[work.__name__] = work(race)
        return known[work.__name__]

    return cached


def laps_of(result: Result) -> list[float]:
    return lap_times(result.splits)


def has_all_splits(race: Race, result: Result) -> bool:
    finished = [other for other in race.results if other.status == "finished" and other.splits]
    return bool(finished) and len(result.splits) == max(len(other.splits) for other in finished)


@_cached_on_race
def mishaps(race: Race) -> dict[int, list[Mishap]]:
    """Returns each skater's suddenly slow laps, by lane."""
    field = [result.splits for result in race.results]
    count = max(map(len, field), default=0)
    laps = race.distance / LAP if race.distance else count - 0.5 * (count in (5, 14))
    found = mishaps_in(field, half_lap_first=0.25 < laps % 1 < 0.75)
    return {result.lane: slow for result, slow in zip(race.results, found, strict=True)}


@_cached_on_race
def lost_laps(race: Race) -> dict[int, list[tuple[int, float]]]:
    """Returns, by lane, each lap (from 0) that suggests a fall, with the seconds lost in it."""
    by_lane = mishaps(race).items()
    return {lane: [(m.lap, m.loss) for m in slow if m.is_a_fall] for lane, slow in by_lane}


def fell(race: Race, result: Result) -> bool:
    return bool(lost_laps(race)[result.lane])


def had_incident(race: Race, result: Result) -> bool:
    return result.place is None or bool(mishaps(race)[result.lane])


@_cached_on_race
def clean_results(race: Race) -> list[Result]:
    """Returns the results that have all their splits, and no fall or penalty."""
    return [r for r in race.results if has_all_splits(race, r) and not had_incident(race, r)]


@_cached_on_race
def places_by_crossing(race: Race) -> dict[int, list[int]]:
    """Returns, by lane, the position at each crossing. A tie at the finish goes by the places."""
    timed = [result for result in race.results if result.splits]
    last = max((len(result.splits) for result in timed), default=0) - 1

    def key(skater: Result, n: int) -> tuple[float, int]:
        return skater.splits[n], (skater.place or len(timed)) if n == last else 0

    def position(result: Result, n: int) -> int:
        return 1 + sum(key(other, n) < key(result, n) for other in timed if len(other.splits) > n)

    return {r.lane: [position(r, n) for n in range(len(r.splits))] for r in timed}


def passes_between(own: Result, other: Result) -> list[int]:
    """Returns, for each lap after the first, 1 if `own` passed `other`, -1 if it was passed, or
    else 0. Equal splits change nothing, and at the finish the official places count."""
    changes, ahead = [], None
    pairs: list[tuple[float, float]] = list(zip(own.splits, other.splits, strict=False))
    if own.place and other.place and own.time and other.time and pairs:
        pairs[-1] = own.place, other.place
    for mine, theirs in pairs:
        now = ahead if mine == theirs else mine < theirs
        changes.append(0 if ahead is None or now is None else now - ahead)
        ahead = now
    return changes[1:]


@_cached_on_race
def passes_by_lap(race: Race) -> dict[int, list[tuple[int, int]]]:
    """Returns, by lane, the passes made and lost in each lap after the first, in clean races."""
    field = clean_results(race)
    laps = {r.lane: zip(*(passes_between(r, other) for other in field), strict=True) for r in field}
    return {lane: [(lap.count(1), lap.count(-1)) for lap in each] for lane, each in laps.items()}
