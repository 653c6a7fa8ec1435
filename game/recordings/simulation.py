"""The simulation's part of a replay's header: the conditions, and who skated in which body."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from game.recordings.facts import Lane, Result
from game.rink.model import BODY, MAX_SKATERS
from game.settings.stored import StoredBody, StoredConditions
from game.sport.relay import TEAM_SIZE, Relay
from game.support.checked import Checked, Label
from game.support.errors import UserError

# How randomly an agent chooses among its orders. Stored files call it "doubt".
StoredTemperature = Annotated[float, Field(ge=0, le=1, alias="doubt")]
Role = Literal["agent", "human", "rival"]
_Shade = Annotated[int, Field(ge=0, le=255)]
Suit = tuple[_Shade, _Shade, _Shade]  # red, green and blue


class Member(Checked):
    """One of a relay team's four skaters."""

    name: Label
    body: StoredBody
    laps: float = Field(default=1.5, ge=1, le=2.5, multiple_of=0.5)  # of their usual leg
    fitness: float = Field(default=1.0, ge=0, le=1)  # at the gun


class Entry(Checked):
    """A skater or, in a relay, a team. A team has the body of its first skater."""

    lane: Lane
    name: Label
    pilot: Label
    role: Role
    body: StoredBody
    fitted: bool = False  # in a simulated race, whether the body was fitted to a real athlete
    places: int = Field(default=1, ge=1, le=MAX_SKATERS)  # how many places reach its goal
    by_time: float = Field(default=0.0, ge=0, le=1)  # share at the next place that reaches it too
    temperature: StoredTemperature = 0.0
    player: int = Field(default=1, ge=1, le=2)  # which player skates a human's seat
    suit: Suit | None = None  # the colour of their club
    habit: Label = ""  # of an invented rival, such as "late kicker"
    members: tuple[Member, ...] = ()  # in the order of skating

    @property
    def races_for(self) -> float:
        """The goal as an agent takes it, with the share by time as a fraction of a place."""
        return self.places + self.by_time


class Parent(Checked):
    """The replay that this one branched from."""

    id: Label
    tick: int = Field(ge=0)
    result: Result | None = None  # of the skater whose seat was taken


class Simulation(Checked):
    conditions: StoredConditions
    entries: tuple[Entry, ...] = Field(min_length=1, max_length=MAX_SKATERS)  # by seat
    parent: Parent | None = None
    relay: Relay | None = None

    @model_validator(mode="after")
    def _one_skater_a_lane(self) -> Self:
        if len(set(self.lanes)) < len(self.entries):
            raise ValueError("two skaters have one lane")
        return self

    @model_validator(mode="after")
    def _whole_teams(self) -> Self:
        if any(len(entry.members) != TEAM_SIZE * bool(self.relay) for entry in self.entries):
            raise ValueError("only a relay has teams, and each has four members")
        return self

    @property
    def lanes(self) -> list[int]:
        return [entry.lane for entry in self.entries]

    @property
    def human_seats(self) -> list[int]:
        """The seats that players skate, in the order of the players."""
        seats = (seat for seat, entry in enumerate(self.entries) if entry.role == "human")
        return sorted(seats, key=lambda seat: self.entries[seat].player)

    @property
    def places_raced_for(self) -> int:
        return max(entry.places for entry in self.entries)

    @property
    def bodies(self) -> np.ndarray:
        """The bodies as records, BODY [seat]."""
        return np.array([entry.body.record() for entry in self.entries], BODY)

    @property
    def members(self) -> list[Member]:
        """Everyone in a relay, team after team."""
        return [member for entry in self.entries for member in entry.members]

    @property
    def member_bodies(self) -> np.ndarray:
        return np.array([member.body.record() for member in self.members], BODY)

    @property
    def usual_legs(self) -> np.ndarray:
        """Half laps [member]."""
        return np.array([round(2 * member.laps) for member in self.members])

    def seat_of(self, lane: int) -> int:
        if lane not in self.lanes:
            raise UserError(f"lane {lane}: this race has lanes {', '.join(map(str, self.lanes))}")
        return self.lanes.index(lane)
