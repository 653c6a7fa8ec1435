"""Places in a race that is skated again, where new finishes fall in among results that stand."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.sport.result import Result

LARGEST_FIELD = 100  # a higher place is taken for a typing error, and not for missing rows


class _Finish(NamedTuple):
    time: float  # s that a new finish must beat
    place: int | None = None  # in the original race, for a result that is kept

    def is_ahead_of(self, other: "_Finish") -> bool:
        if self.place and other.place:
            return self.place < other.place
        return self.time < other.time


def places_among(
    times: Mapping[int, float], kept: Sequence[Result], original: Sequence[Result]
) -> dict[int, int]:
    """Return places by lane, for the new finishes in `times` [s] and for the `kept` results. Those
    keep their order whatever their times. A place with no row in `original` stays taken."""
    finishes = {lane: _Finish(time) for lane, time in times.items()}
    finishes |= {r.lane: _at_place(r.place, original) for r in kept if r.place}
    absent = [_at_place(place, original) for place in _missing_places(original)]
    field = [*finishes.values(), *absent]
    return {
        lane: 1 + sum(other.is_ahead_of(own) for other in field) for lane, own in finishes.items()
    }


def _missing_places(results: Sequence[Result]) -> list[int]:
    """Return the places that have no row, other than those skipped after a dead heat."""
    places = [result.place for result in results if result.place]
    missing: list[int] = []
    for place in range(1, min(max(places, default=0), LARGEST_FIELD)):
        if sum(other <= place for other in places) + len(missing) < place:
            missing.append(place)
    return missing


def _at_place(place: int, results: Sequence[Result]) -> _Finish:
    """Give a kept place its time. Without one it lies between its neighbours, or at either end."""
    timed = [(r.place, r.time) for r in results if r.place and r.time is not None]
    slowest = max((time for other, time in timed if other <= place), default=-math.inf)
    if any(other == place for other, _ in timed):
        return _Finish(slowest, place)
    later = [time for other, time in timed if other > place]
    return _Finish(max(slowest, (slowest + min(later)) / 2) if later else math.inf, place)
