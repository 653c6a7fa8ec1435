"""A recorded race: its header, and every tick's state."""

import math
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from game.recordings.facts import REBUILT, Result, SportFacts
from game.recordings.header import BaseHeader
from game.recordings.markings import Markings
from game.recordings.simulation import Simulation
from game.recordings.teams import TeamStates
from game.recordings.thoughts import Thought
from game.rink.model import Body
from game.rink.orders import STRETCHES, stretch_at
from game.rink.relay.state import MAX_TEAMS
from game.rink.relay.stretches import half_lap_at
from game.rink.results import STAGES, stage_of
from game.rink.state import TICK
from game.sport.race import Race, RaceFacts
from game.support.errors import UserError

RUN_OUT = 15  # ticks recorded after the last skater's race has ended


class Header(Markings, Simulation, SportFacts, BaseHeader):
    """A rink replay's header. Each base class holds one part, and this adds what spans them."""

    scene: Literal["rink"] = "rink"

    @model_validator(mode="after")
    def _distance_fits_the_track(self) -> Self:
        try:
            self.conditions.track.laps(self.distance)
        except UserError as error:
            raise ValueError(str(error)) from None
        return self

    @model_validator(mode="after")
    def _teams_fit_the_engine(self) -> Self:
        if self.relay and not self.origin and len(self.entries) > MAX_TEAMS:
            raise ValueError(f"a simulated relay has at most {MAX_TEAMS} teams")
        return self

    @property
    def race(self) -> Race:
        """The race as the sport sees it: its facts and results, without the simulation."""
        if origin := self.origin:
            facts = origin.facts, origin.remark_data, origin.invented, origin.basis
            return Race(origin.title, self.distance, self.results, *facts)
        return Race(self.name, self.distance, self.results, RaceFacts(relay=bool(self.relay)))

    @property
    def crossings(self) -> np.ndarray:
        """The progress [m] at each crossing of the finish line."""
        return self.conditions.track.line_crossings(self.distance)

    @property
    def length(self) -> float:
        """The progress [m] at the finish."""
        return self.conditions.track.laps(self.distance) * self.conditions.track.lap

    @property
    def title(self) -> str:
        return self.relay.title_at(self.distance) if self.relay else f"{self.distance} m"

    def stretch_at(self, progress: float) -> int:
        """Number the part of the race that an agent's order at `progress` [m] would cover."""
        lap = self.conditions.track.lap
        return half_lap_at(progress, lap) if self.relay else stretch_at(progress, self.length, lap)

    def stretches_at(self, progress: np.ndarray) -> np.ndarray:
        """The same for many. Only the first of each eighth of a lap is worked out."""
        eighths = (progress * STRETCHES / self.conditions.track.lap).astype(int)
        _, first, which = np.unique(eighths, return_index=True, return_inverse=True)
        return np.array([self.stretch_at(each) for each in progress[first].tolist()], int)[which]

    def result_of(self, seat: int) -> Result | None:
        return self.result_in(self.entries[seat].lane)

    def lap_number(self, progress: float) -> int:
        """Number the lap as a split sheet does, where an opening half lap is lap 1."""
        lines = self.crossings
        return min(int(np.searchsorted(lines, progress, side="right")) + 1, len(lines))

    def place_in_race(self, skater: np.void) -> str:
        """Say where a skater is, such as "Lap 3, corner entry"."""
        stage = STAGES[stage_of(skater) % len(STAGES)]
        return f"Lap {self.lap_number(skater['progress'])}, {stage}"

    def from_splits(self, seat: int) -> bool:
        """Whether all that is known of how the seat was skated is its splits."""
        rebuilt = self.entries[seat].pilot == REBUILT
        return rebuilt and self.origin is not None and self.origin.kind == "splits"

    @property
    def is_imported(self) -> bool:
        """Whether it is a real race as it happened, and not a rerun or a branch of one."""
        return bool(self.origin and not (self.origin.replaced or self.parent))

    @property
    def featured_seat(self) -> int:
        """The human's seat, or else the agent's, or else the winner's."""
        roles = [entry.role for entry in self.entries]
        seats = self.human_seats + [seat for seat, role in enumerate(roles) if role == "agent"]
        seats += [self.lanes.index(r.lane) for r in self.results if r.lane in self.lanes]
        return seats[0] if seats else 0


@dataclass(frozen=True)
class Replay:
    """Row 0 is the moment of the gun. Each later row holds the action that led to it."""

    header: Header
    states: np.ndarray  # SKATER [tick, seat]
    tactics: np.ndarray  # Tactic [tick, seat]
    by_hand: np.ndarray  # [tick, seat]: whether the keyboard chose the action
    pilot_states: np.ndarray  # PILOT_STATE [tick, seat]
    paths: np.ndarray  # WAYPOINT [path, tick] of any replayed seats
    thoughts: tuple[Thought, ...] = ()  # of any agents who looked ahead, in order of time
    relay: TeamStates | None = None  # In a relay, `states` are those of each team's racer.

    @property
    def duration(self) -> float:
        return (len(self.states) - 1) * TICK

    @property
    def finish(self) -> float:
        """The time [s] of the first tick at which the fastest skater has finished."""
        times = (result.time for result in self.header.results if result.time is not None)
        return math.ceil(min(times, default=self.duration) * 10) / 10

    def name_at(self, tick: int, seat: int) -> str:
        """Return the name to show on the screen, where a lone player is "You"."""
        played = self.header.entries[seat].role == "human" or self.by_hand[tick, seat]
        alone = len(self.header.human_seats) < 2
        return "You" if played and alone else self.header.entries[seat].name

    def until(self, tick: int) -> "Replay":
        by_tick = self.states, self.tactics, self.by_hand, self.pilot_states
        states, tactics, by_hand, pilot_states = (array[: tick + 1] for array in by_tick)
        thoughts = tuple(thought for thought in self.thoughts if thought.tick < tick)
        columns, relay = (
            (states, tactics, by_hand, pilot_states),
            self.relay and self.relay.until(tick),
        )
        return Replay(self.header, *columns, self.paths, thoughts, relay)

    def body_at(self, tick: int, seat: int) -> Body:
        entry = self.header.entries[seat]
        return (
            entry.members[self.relay.teams["racer"][tick, seat]].body if self.relay else entry.body
        )

    def tick_at(self, time: float) -> tuple[int, float]:
        """Return the last tick up to `time` [s], and how much of the next has passed."""
        ticks = min(max(time / TICK + 1e-6, 0.0), len(self.states) - 1)
        return int(ticks), ticks % 1
