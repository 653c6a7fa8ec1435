"""The race that a plan is made for: the athlete, their lane and their rivals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from game.config import Config
from game.records.lineup import Named, check_lanes
from game.records.replay import Header
from game.records.rerun import replaceable

USUAL_LANE = 3


def skaters_of(header: Header) -> list[Named]:
    """Those of a real race whose whole race shows their body, by lane."""
    return [(r.name, header.entries[header.seat_of(r.lane)].body) for r in replaceable(header)]


@dataclass(frozen=True)
class Heat:
    """The race to plan for. Without `rivals` they are a typical field, drawn around the athlete."""

    distance: int  # m
    lane: int
    athlete: Named
    skaters: int
    rivals: Sequence[Named] = ()  # drawn by lot for the other lanes, if there are more of them
    seated: Mapping[int, Named] = field(default_factory=dict)  # by lane

    @classmethod
    def of(
        cls,
        distance: int,
        lane: int | None,
        athlete: Named,
        seats: int,
        rivals: Sequence[Named],
        seated: Mapping[int, Named],
    ) -> Self:
        """Nobody races themselves, and known rivals are not filled up with invented ones."""
        present = {name.casefold() for name, _ in (athlete, *seated.values())}
        others = [rival for rival in rivals if rival[0].casefold() not in present]
        seats = min(seats, 1 + len(others) + len(seated.keys() - {lane})) if rivals else seats
        free = [n for n in range(1, seats + 1) if n not in seated] or [1]
        lane = min(free, key=lambda n: abs(n - USUAL_LANE)) if lane is None else lane
        return cls(distance, lane, seated.get(lane, athlete), seats, others, seated)

    def check(self, config: Config) -> None:
        config.track.laps(self.distance)
        check_lanes((self.lane, *self.seated), self.skaters)

    @property
    def description(self) -> str:
        rivals = "rivals fitted to their races" if self.rivals else "a typical, invented field"
        rivals += f" and {len(self.seated)} chosen" * bool(self.seated)
        return f"{self.athlete[0]}, {self.distance} m, lane {self.lane} of {self.skaters}, {rivals}"
