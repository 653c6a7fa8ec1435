"""The places of the finishers to whom no source gives one."""

from collections.abc import Collection, Mapping, Sequence

from game.sport.remarks import Kind, Remark
from game.sport.result import Result


def places_taken(places: Collection[int]) -> set[int]:
    """Two in a dead heat for first take the second place too."""
    return {own + n for own in places for n in range([*places].count(own))}


def with_places(
    results: Sequence[Result],
    stated: Mapping[int, int],
    unranked: Collection[int],
    remarks: list[Remark],
    ranked: Collection[int] = (),
) -> list[Result]:
    """`stated` places and the `unranked` are by index. Another finisher gets a place by their time,
    but never among those who have one: the officials may have left them out on purpose. That
    is not so for those who are known to be `ranked`."""

    def time_of(n: int) -> float:
        return results[n].time or float("inf")

    places, taken = dict(stated), places_taken(stated.values())
    free = (place for place in range(1, len(results) + len(taken) + 1) if place not in taken)
    finishers = (n for n, result in enumerate(results) if result.status == "finished")
    others = sorted((n for n in finishers if n not in places), key=time_of)
    slowest = max((results[n].time or 0 for n in places), default=0)
    full = taken == set(range(1, len(taken) + 1))
    for n in [
        n for n in others if n in unranked or (full and time_of(n) < slowest and n not in ranked)
    ]:
        if results[n].time:
            remarks.append(Kind.NO_PLACE.of(skater=results[n].name))
        others.remove(n)
    # Those with no time go by how far they came; equal times share a place.
    others.sort(key=lambda n: 0 if results[n].time else 1 / (1 + len(results[n].splits)))
    for before, n in zip([None, *others], others, strict=False):
        taken.add(place := next(free))
        level = before is not None and results[n].time and time_of(n) == time_of(before)
        places[n] = places[before] if before is not None and level else place
    if missing := sorted(set(range(1, max(taken, default=0))) - taken):
        remarks.append(Kind.MISSING_PLACES.of(*missing))
    return [
        result
        if result.place == places.get(n)
        else result.model_copy(update={"place": places.get(n)})
        for n, result in enumerate(results)
    ]
