"""A recorded race: who skated, under what conditions, and every tick's state."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from game.recordings.header import BaseHeader
from game.rink.model import BODY, MAX_DISTANCE, MAX_SEATS, Body, Conditions
from game.rink.state import TICK
from game.sport import result as sport
from game.sport.race import Race, RaceFacts
from game.support.checked import Checked, Label
from game.support.errors import UserError

Metres = Annotated[float, Field(ge=-1000, le=1000)]
Lane = Annotated[int, Field(ge=1, le=MAX_SEATS)]
RUN_OUT = 15  # ticks recorded after the last skater's race has ended
REBUILT = "rebuilt"  # in the place of a pilot's name

Role = Literal["agent", "human", "rival"]


class Entry(Checked):
    lane: Lane
    name: Label
    pilot: Label
    role: Role
    body: Body
    fitted: bool = False  # to an athlete's results, in a simulated race


class Result(sport.Result):
    lane: Lane
    pilot: Label


def stored_results(race: Race) -> tuple[Result, ...]:
    """The timekeeper's own figures, as a rebuilt race holds them."""
    return tuple(
        Result.model_validate(
            dict(r) | {"splits": [round(s, 3) for s in r.splits], "pilot": REBUILT}
        )
        for r in race.results
    )


class Note(Checked):
    time: float  # s
    text: Label
    lane: Lane | None = None  # of the skater whom it is about; None if it is for the coach alone


class Arrow(Checked):
    time: float  # s
    start: tuple[Metres, Metres]
    end: tuple[Metres, Metres]


class Parent(Checked):
    """The replay that this one branched from."""

    id: Label
    tick: int = Field(ge=0)
    result: Result | None = None  # of the skater whose seat was taken


class Fall(Checked):
    lane: Lane
    down: float  # s
    up: float  # s


class Origin(Checked):
    """The record that a race was rebuilt from."""

    kind: Literal["splits", "trajectories"]
    title: Label
    sheet: Label = ""  # the name of its file, without folder or ending
    facts: RaceFacts = RaceFacts()
    invented: bool = False
    remarks: tuple[str, ...] = ()  # whatever had to be assumed
    falls: tuple[Fall, ...] = ()  # from which the skater got up
    replaced: Result | None = None  # whose seat was taken; their path is the ghost


class Header(BaseHeader):
    scene: Literal["rink"] = "rink"
    distance: int = Field(gt=0, le=MAX_DISTANCE)  # m
    conditions: Conditions
    entries: tuple[Entry, ...] = Field(min_length=1, max_length=MAX_SEATS)  # by seat
    results: tuple[Result, ...] = ()  # in order of finishing, with any who have no seat
    notes: tuple[Note, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    parent: Parent | None = None
    origin: Origin | None = None  # None for a simulated race

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        try:
            self.conditions.track.laps(self.distance)
        except UserError as error:
            raise ValueError(str(error)) from None
        if len(set(self.lanes)) < len(self.entries):
            raise ValueError("two skaters have one lane")
        return self

    @property
    def title(self) -> str:
        return f"{self.distance} m"

    @property
    def bodies(self) -> np.ndarray:
        """BODY [seat]."""
        return np.array([entry.body.record() for entry in self.entries], BODY)

    def seat_of(self, lane: int) -> int:
        if lane not in self.lanes:
            raise UserError(f"lane {lane}: this race has lanes {', '.join(map(str, self.lanes))}")
        return self.lanes.index(lane)

    def result_of(self, seat: int) -> Result | None:
        return next((result for result in self.results if result.lane == self.lanes[seat]), None)

    def from_splits(self, seat: int) -> bool:
        """Whether all that is known of how the seat was skated is its splits."""
        rebuilt = self.entries[seat].pilot == REBUILT
        return rebuilt and self.origin is not None and self.origin.kind == "splits"

    def is_down(self, lane: int, time: float) -> bool:
        """Whether a rebuilt skater lies on the ice at `time` [s]."""
        falls = self.origin.falls if self.origin else ()
        return any(fall.lane == lane and fall.down <= time < fall.up for fall in falls)

    @property
    def is_imported(self) -> bool:
        """Whether it is a real race as it went, and not one that was raced again."""
        return bool(self.origin and not (self.origin.replaced or self.parent))

    @property
    def remarks(self) -> tuple[str, ...]:
        return self.origin.remarks if self.origin else ()

    @property
    def lanes(self) -> list[int]:
        return [entry.lane for entry in self.entries]

    @property
    def featured_seat(self) -> int:
        """The human's seat, or else the agent's, or else the winner's."""
        roles = [entry.role for entry in self.entries]
        seats = [roles.index(role) for role in ("human", "agent") if role in roles]
        seats += [self.lanes.index(r.lane) for r in self.results if r.lane in self.lanes]
        return seats[0] if seats else 0


@dataclass(frozen=True)
class Replay:
    """Row 0 is the gun. A later row holds the action of the tick that led to it."""

    header: Header
    states: np.ndarray  # SKATER [tick, seat]
    tactics: np.ndarray  # Tactic [tick, seat]
    by_hand: np.ndarray  # [tick, seat]: whether the keyboard chose the action
    paths: np.ndarray  # WAYPOINT [path, tick] of any replayed seats

    @property
    def duration(self) -> float:
        return (len(self.states) - 1) * TICK

    @property
    def finish(self) -> float:
        """The first tick [s] at which the winner has crossed the line."""
        times = (result.time for result in self.header.results if result.time is not None)
        return math.ceil(min(times, default=self.duration) * 10) / 10

    def until(self, tick: int) -> "Replay":
        rows = slice(tick + 1)
        return Replay(
            self.header, self.states[rows], self.tactics[rows], self.by_hand[rows], self.paths
        )

    def tick_at(self, time: float) -> tuple[int, float]:
        """The last tick at or before `time` [s], and the share of the next that has passed."""
        ticks = min(max(time / TICK + 1e-6, 0.0), len(self.states) - 1)
        return int(ticks), ticks % 1
