"""The ranking of one distance, and of a whole meet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.sport.advancement import result_order
from game.sport.result import Result
from game.sport.rounds import A_FINAL, Event

POINTS = 100, 80, 70, 60, 50, 44, 40, 36, 32, 28, 24, 20, 18, 16, 14, 12, 10, 8, 6, 5, 4, 3, 2, 1
MEDALS = "gold", "silver", "bronze"


class Ranked(NamedTuple):
    skater: int
    rank: int  # skaters who are level share it
    points: int
    medal: str | None
    reached: str = ""  # the last round or final that they skated, at one distance
    result: Result | None = None  # their result in that round


def points_for(rank: int) -> int:
    return POINTS[min(rank, len(POINTS)) - 1]


def _ranks(standing: Mapping[int, tuple[float, ...]]) -> dict[int, int]:
    """Returns each skater's rank, the best first. A lesser `standing` is better."""
    ordered = sorted(standing.values())
    return {n: 1 + ordered.index(standing[n]) for n in sorted(standing, key=standing.__getitem__)}


def ranking(event: Event) -> list[Ranked]:
    """Ranks a finished event by the round reached, then by place, then by time. Whoever has no
    place in the A final comes after those who have one in the B final."""
    standing: dict[int, tuple[float, ...]] = {}
    last: dict[int, tuple[str, Result]] = {}
    finalists = set()
    for n, played in enumerate(event.rounds):
        for race in played.races:
            for skater, result in race.outcomes.items():
                stage = -n, result.place is None, race.name != A_FINAL
                standing[skater] = *stage, *result_order(result)
                last[skater] = played.name if played.places else race.name, result
                if result.place and not played.places:
                    finalists.add(skater)
    return [
        Ranked(n, rank, points_for(rank), _medal(rank) if n in finalists else None, *last[n])
        for n, rank in _ranks(standing).items()
    ]


def overall(events: Sequence[Event]) -> list[Ranked]:
    """Ranks a whole meet by points, and then by the best rank at one distance."""
    if len(events) == 1:
        return ranking(events[0])
    points: Counter[int] = Counter()
    best: dict[int, int] = {}
    for row in (row for event in events for row in ranking(event)):
        points[row.skater] += row.points
        best[row.skater] = min(row.rank, best.get(row.skater, row.rank))
    ranks = _ranks({skater: (-points[skater], best[skater]) for skater in points})
    return [Ranked(skater, rank, points[skater], _medal(rank)) for skater, rank in ranks.items()]


def _medal(rank: int) -> str | None:
    return MEDALS[rank - 1] if rank <= len(MEDALS) else None
