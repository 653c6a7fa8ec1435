"""Works out places for the finishers to whom no source gives one."""

from collections.abc import Collection, Mapping, Sequence

from game.sport.remarks import Kind, Remark
from game.sport.result import Result


def places_taken(places: Collection[int]) -> set[int]:
    """Returns the places that are used up: two in a dead heat for first use up the second too."""
    return {place + n for place in places for n in range([*places].count(place))}


def with_places(
    results: Sequence[Result],
    stated: Mapping[int, int],
    unranked: Collection[int],
    remarks: list[Remark],
    ranked: Collection[int] = (),
) -> list[Result]:
    """Returns the results with their places. `stated`, `unranked` and `ranked` go by index. Other
    finishers are placed by time, but never ahead of a stated place, since the officials may have
    left them out on purpose. That caution does not apply to those known to be `ranked`."""

    def time_of(n: int) -> float:
        return results[n].time or float("inf")

    places, taken = dict(stated), places_taken(stated.values())
    free = (place for place in range(1, len(results) + len(taken) + 1) if place not in taken)
    finishers = (n for n, result in enumerate(results) if result.status == "finished")
    others = sorted((n for n in finishers if n not in places), key=time_of)
    slowest = max((results[n].time or 0 for n in places), default=0)
    full = taken == set(range(1, len(taken) + 1))
    for n in list(others):
        if n in unranked or (full and time_of(n) < slowest and n not in ranked):
            others.remove(n)
            if results[n].time:
                remarks.append(Kind.NO_PLACE.of(skater=results[n].name))
    # Those with no time go by how far they came; equal times share a place.
    others.sort(key=lambda n: 0 if results[n].time else 1 / (1 + len(results[n].splits)))
    for before, n in zip([None, *others], others, strict=False):
        taken.add(place := next(free))
        level = before is not None and results[n].time and time_of(n) == time_of(before)
        places[n] = places[before] if before is not None and level else place
    if missing := sorted(set(range(1, max(taken, default=0))) - taken):
        remarks.append(Kind.MISSING_PLACES.of(*missing))
    return [result.model_copy(update={"place": places.get(n)}) for n, result in enumerate(results)]
