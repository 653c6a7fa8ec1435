"""The race that a plan is made for: the athlete, their lane and their rivals."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.config import Config
from game.errors import UserError
from game.records.replay import Header
from game.records.rerun import replaceable
from game.rink.model import MAX_SEATS, Body

Skater = tuple[str, Body]  # with their name


def skaters_of(header: Header) -> list[Skater]:
    """Those of a real race whose whole race shows their body, by lane."""
    return [(r.name, header.entries[header.seat_of(r.lane)].body) for r in replaceable(header)]


@dataclass(frozen=True)
class Heat:
    """The race to plan for. Without `rivals` they are a typical field, drawn around the athlete."""

    distance: int  # m
    lane: int
    athlete: Skater
    skaters: int
    rivals: Sequence[Skater] = ()  # drawn by lot for the other lanes, if there are more of them

    def check(self, config: Config) -> None:
        config.track.laps(self.distance)
        if not 1 <= self.lane <= self.skaters <= MAX_SEATS:
            raise UserError(
                f"lane {self.lane}: a field of {self.skaters} has lanes 1 to {self.skaters}"
            )

    @property
    def description(self) -> str:
        rivals = "rivals fitted to their races" if self.rivals else "a typical, invented field"
        return f"{self.athlete[0]}, {self.distance} m, lane {self.lane} of {self.skaters}, {rivals}"
