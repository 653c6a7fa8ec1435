"""Lanes and places: the sheet's own, and by the times only where it gives none."""

import itertools
from collections.abc import Sequence

from game.rink.model import MAX_SEATS
from game.sport.race import NO_LANES
from game.sport.result import Result
from game.support.errors import Unusable

HIGHEST_LANE = 99


def lanes_of(given: Sequence[float | None], remarks: list[str]) -> list[int]:
    for lane in given:
        if lane is not None and lane not in range(1, HIGHEST_LANE + 1):
            raise Unusable(f"lane {lane:g} is not one of 1 to {MAX_SEATS}")
    free = (lane for lane in itertools.count(1) if lane not in given)
    lanes = [int(lane or next(free)) for lane in given]
    if len(lanes) > 1 and not any(given):
        remarks.append(NO_LANES)
    elif len(lanes) > 1 and max(lanes) <= MAX_SEATS:
        remarks += [f"Nobody is in lane {n}" for n in range(1, max(lanes)) if n not in lanes]
    return lanes


def places_of(
    results: Sequence[Result],
    stated: Sequence[int | None],
    unranked: Sequence[bool],
    remarks: list[str],
) -> list[int | None]:
    """A finisher whom the sheet does not place gets one by their time, but never among those whom
    it does: it may have left them out on purpose."""
    finishers = [n for n, result in enumerate(results) if result.status == "finished"]
    places = {n: place for n in finishers if (place := stated[n])}
    if max(places.values(), default=0) > max(MAX_SEATS, len(results)):
        remarks.append("The places rank more than this race: they give its order")
        places = {n: 1 + sum(p < own for p in places.values()) for n, own in places.items()}
    elif void := {p for n, p in enumerate(stated) if p and n not in finishers} - {*places.values()}:
        moved = {n: own - sum(place < own for place in void) for n, own in places.items()}
        if moved != places:
            remarks.append(
                "A skater who was penalised or did not finish has a place: others move up"
            )
        places = moved

    def time_of(n: int) -> float:
        return results[n].time or float("inf")

    for ahead, behind in itertools.pairwise(sorted(places, key=places.__getitem__)):
        timed = results[ahead].time and results[behind].time
        if timed and places[ahead] < places[behind] and time_of(ahead) > time_of(behind):
            remarks.append(
                f"{results[ahead].name} is placed ahead of {results[behind].name}, whose time is "
                "faster: the places stand"
            )
    taken = {own + n for own in places.values() for n in range([*places.values()].count(own))}
    free = (place for place in itertools.count(1) if place not in taken)
    others = sorted((n for n in finishers if n not in places), key=time_of)
    slowest = max((results[n].time or 0 for n in places), default=0)
    full = taken == set(range(1, len(taken) + 1))
    for n in [n for n in others if unranked[n] or (full and time_of(n) < slowest)]:
        remarks.append(f"{results[n].name} has a time, but no place in the sheet")
        others.remove(n)
    # Those with no time go by how far they came; equal times share a place.
    others.sort(key=lambda n: 0 if results[n].time else 1 / (1 + len(results[n].splits)))
    for before, n in zip([None, *others], others, strict=False):
        taken.add(place := next(free))
        level = before is not None and results[n].time and time_of(n) == time_of(before)
        places[n] = places[before] if before is not None and level else place
    if missing := sorted(set(range(1, max(taken, default=0))) - taken):
        remarks.append(f"Nobody has place {', '.join(map(str, missing))}: a row is missing")
    return [places.get(n) for n in range(len(results))]
