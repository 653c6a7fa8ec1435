"""Checks the lanes and the places that a sheet gives, and fills in missing lanes."""

import itertools
from collections.abc import Sequence

from game.rink.model import MAX_LANES
from game.sport.remarks import Kind, Remark
from game.sport.result import Result
from game.support.errors import Unusable

HIGHEST_LANE = 99


def lanes_of(given: Sequence[float | None], remarks: list[Remark]) -> list[int]:
    for lane in given:
        if lane is not None and lane not in range(1, HIGHEST_LANE + 1):
            raise Unusable(f"lane {lane:g} is not one of 1 to {MAX_LANES}")
    free = (lane for lane in itertools.count(1) if lane not in given)
    lanes = [int(lane or next(free)) for lane in given]
    if len(lanes) > 1 and not any(given):
        remarks.append(Kind.NO_LANES.of())
    elif len(lanes) > 1 and max(lanes) <= MAX_LANES:
        remarks += [Kind.EMPTY_LANE.of(n) for n in range(1, max(lanes)) if n not in lanes]
    return lanes


def stated_places(
    results: Sequence[Result], written: Sequence[int | None], remarks: list[Remark]
) -> dict[int, int]:
    """Returns the place of each finisher whom the sheet places, by the result's index."""
    finishers = [n for n, result in enumerate(results) if result.status == "finished"]
    places = {n: place for n in finishers if (place := written[n])}
    void = {p for n, p in enumerate(written) if p and n not in finishers} - {*places.values()}
    if max(places.values(), default=0) > max(MAX_LANES, len(results)):
        remarks.append(Kind.WIDER_RANKING.of())
        places = {n: 1 + sum(p < given for p in places.values()) for n, given in places.items()}
    elif void:
        moved = {n: given - sum(place < given for place in void) for n, given in places.items()}
        if moved != places:
            remarks.append(Kind.MOVED_UP.of())
        places = moved
    for ahead, behind in itertools.pairwise(sorted(places, key=places.__getitem__)):
        first, second = results[ahead], results[behind]
        slower = first.time and second.time and first.time > second.time
        if slower and places[ahead] < places[behind]:
            remarks.append(Kind.PLACES_STAND.of(second.name, skater=first.name))
    return places
