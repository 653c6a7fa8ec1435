"""What else a skater could have done, and how sure it is that this would have helped."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.coaching.chances import Chances
from game.coaching.continuations import is_over_for, skate_out, with_seeds
from game.coaching.live_chances import LearnedChances, skills_of
from game.racing.lineup import stand_in
from game.racing.pilots import HUMAN, PLAN, REVIEW, RINK, RIVAL, SHIPPED_AGENT, STYLED, seated
from game.recordings.replay import REBUILT, Replay
from game.rink.observation import RinkPilot
from game.rink.pacing import time_to_go
from game.rink.race import Snapshot
from game.rink.state import TICK, Phase
from game.support.parallel import Progress


@dataclass(frozen=True)
class Choice:
    tick: int
    end: int  # the tick from which the race is skated on as usual
    words: str  # what to do, from when

    def overlaps(self, other: "Choice") -> bool:
        return self.tick < other.end and other.tick < self.end


class Field(NamedTuple):
    """Those who skate a race on."""

    pilots: list[RinkPilot]
    seating: np.ndarray  # [seat]
    skills: np.ndarray


class Outcomes(NamedTuple):
    """Each is [with the choice and without, choice, seed]."""

    chances: np.ndarray  # of the goal: 0 or 1 once the race is over
    times: np.ndarray  # s at the finish, estimated if it was not reached
    skaters: np.ndarray  # the skater's own SKATER at the end

    @property
    def rises(self) -> np.ndarray:
        return np.asarray(self.chances[0] - self.chances[1])


class Choices(ABC):
    """One seat's, in one race. `model` is the user's own, for a seat that it skated."""

    def __init__(
        self, replay: Replay, seat: int, chances: Chances, model: str | None = None
    ) -> None:
        self.replay, self.header, self.seat, self.chances = replay, replay.header, seat, chances
        self.learned, entries = LearnedChances(), replay.header.entries
        estimated = self.header.origin or any(entry.fitted for entry in entries)
        self.form_spread = self.header.conditions.rules.form_spread if estimated else 0.0
        names = [model if model and is_a_model(e.pilot) else stand_in(e) for e in entries]
        others = [RIVAL if name in (SHIPPED_AGENT, *STYLED) else SHIPPED_AGENT for name in names]
        others[seat] = names[seat]
        self.fields = (
            self._field(names),
            self._field(others),
        )  # as raced, and the other kind of rival

    def _field(self, names: Sequence[str]) -> Field:
        entries, places = self.header.entries, self.chances.places
        seats = [
            (name, places, entry.temperature) for name, entry in zip(names, entries, strict=True)
        ]
        return Field(
            *seated(seats), skills_of((name, temperature) for name, _, temperature in seats)
        )

    @abstractmethod
    def promising(self) -> list[Choice]:
        """Those that are worth skating on."""

    def hopes(self, choices: list[Choice], rises: np.ndarray) -> np.ndarray:
        """How much each is likely to add, given the `rises` in a few races."""
        return rises

    @abstractmethod
    def starts(
        self, choices: list[Choice], field: Field
    ) -> tuple[Snapshot, list[RinkPilot], np.ndarray]:
        """A race with each choice, and then one without each; their pilots, and [race, seat] whose
        seat is whose."""

    @abstractmethod
    def stated(self, choice: Choice, outcomes: Outcomes) -> tuple[float, float]:
        """The chance without the choice, as the chart has it, and with it."""

    @abstractmethod
    def lead_in(self, choice: Choice) -> Snapshot:
        """The race at each tick, from the choice's to the one at which `starts` has it."""

    def skate(
        self,
        choices: list[Choice],
        seeds: np.ndarray,
        field: Field,
        ticks: int | None,
        progress: Progress,
    ) -> Outcomes:
        """Both sides have the same seeds. After `ticks`, the learned chances stand for the rest."""
        start, pilots, seating = self.starts(choices, field)
        many, seating = with_seeds(start, seeds, self.form_spread), seating.repeat(len(seeds), 0)
        ends = skate_out(many, pilots, seating, is_over_for(self.seat), progress, ticks)
        chances = self.learned.of_races(ends, field.skills)[:, self.seat]
        columns = chances[:, self.chances.places - 1], self._times(ends), ends.skaters[:, self.seat]
        return Outcomes(*(column.reshape(2, len(choices), len(seeds)) for column in columns))

    def _times(self, ends: Snapshot) -> np.ndarray:
        own, body = ends.skaters[:, self.seat], ends.bodies[0, self.seat]
        rink = ends.conditions.track.record(), ends.conditions.physics.record()
        times = own["end_time"].copy()
        for n in np.flatnonzero(own["phase"] == Phase.RACING):
            to_go = ends.heats["length"][n] - own["progress"][n]
            times[n] = ends.heats["tick"][n] * TICK + time_to_go(own[n], body, to_go, *rink)
        return np.asarray(times)


def is_a_model(pilot: str) -> bool:
    """Whether a replay's label is of a pilot that does not come with Inside Line."""
    return not (pilot in RINK.by_name or HUMAN in pilot or pilot in (REBUILT, REVIEW, PLAN))


def moved_alike(chance: float, outcomes: Outcomes) -> tuple[float, float]:
    """`chance`, and the same with its odds moved as the choice moved them in simulation."""
    after, before = outcomes.chances.reshape(2, -1).mean(1)
    return float(chance), odds_moved(chance, before, after)


def odds_moved(chance: float, before: float, after: float) -> float:
    """The shares are kept off 0 and 1, since they are counts from a few hundred races."""
    before, after = np.clip((before, after), 0.004, 0.996)
    odds = chance * after / (1 - after) * (1 - before) / before
    return float(odds / (odds + 1 - chance))
