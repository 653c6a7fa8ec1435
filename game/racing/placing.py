"""Places in a race that is skated again, where new finishes fall in among results that stand."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.sport.result import Result

LARGEST_FIELD = 100  # a later place is a slip in the file, not so many missing rows


class _Finish(NamedTuple):
    time: float  # s that a new finish must beat
    place: int | None = None  # in the original, if it stands

    def is_ahead_of(self, other: "_Finish") -> bool:
        if self.place and other.place:
            return self.place < other.place
        return self.time < other.time


def places_among(
    times: Mapping[int, float], standing: Sequence[Result], original: Sequence[Result]
) -> dict[int, int]:
    """Places by lane, for new finishes in `times` [s] by lane and for the `standing` results.

    Those keep their order among themselves, whatever their times. Whoever the `original` has a
    place for but no row is still in the race, too.
    """
    finishes = {lane: _Finish(time) for lane, time in times.items()}
    finishes |= {r.lane: _at_place(r.place, original) for r in standing if r.place}
    field = [*finishes.values(), *(_at_place(place, original) for place in _missing(original))]
    return {
        lane: 1 + sum(other.is_ahead_of(own) for other in field) for lane, own in finishes.items()
    }


def _missing(results: Sequence[Result]) -> list[int]:
    """The places that no row accounts for. After a dead heat, one is rightly passed over."""
    places = [result.place for result in results if result.place]
    missing: list[int] = []
    for place in range(1, min(max(places, default=0), LARGEST_FIELD)):
        if sum(other <= place for other in places) + len(missing) < place:
            missing.append(place)
    return missing


def _at_place(place: int, results: Sequence[Result]) -> _Finish:
    """A place without a time lies midway between its neighbours, or else before or after all."""
    timed = [(r.place, r.time) for r in results if r.place and r.time is not None]
    slowest = max((time for other, time in timed if other <= place), default=-math.inf)
    if any(other == place for other, _ in timed):
        return _Finish(slowest, place)
    later = [time for other, time in timed if other > place]
    return _Finish(max(slowest, (slowest + min(later)) / 2) if later else math.inf, place)
