"""The alternatives that a skater had during a race, and simulations that test them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.coaching.chances import Chances
from game.coaching.continuations import is_over_for, skate_out, with_seeds
from game.coaching.live_chances import LearnedChances
from game.racing.lineup import quick_stand_in
from game.racing.pilots import HUMAN, PLAN, REVIEW, RINK, RIVAL, SHIPPED_AGENT, STYLED, load_seating
from game.racing.skills import skills_of
from game.recordings.facts import REBUILT
from game.recordings.replay import Replay
from game.rink.observation import RinkPilot
from game.rink.pacing import finishing_times
from game.rink.race import Snapshot
from game.support.parallel import Progress


@dataclass(frozen=True)
class Choice:
    """Something else that the skater could have done, between two ticks."""

    tick: int  # at which it begins
    end: int  # the tick from which the skater races as usual again
    words: str  # the advice: when, and what to do
    contrast: str = field(default="", compare=False)  # the same, beside what a player did instead

    def overlaps(self, other: "Choice") -> bool:
        return self.tick < other.end and other.tick < self.end


class Field(NamedTuple):
    """The pilots who skate the rest of a race in simulation."""

    pilots: list[RinkPilot]
    seating: np.ndarray  # [seat]: the index of its pilot
    skills: np.ndarray  # Skill [seat]


class Fields(NamedTuple):
    as_raced: Field
    swapped: Field  # with scripted rivals in the agents' seats, and agents in theirs


class Outcomes(NamedTuple):
    """How simulated races ended, as arrays [0 with the choice and 1 without it, choice, seed]."""

    chances: np.ndarray  # of the goal: 0 or 1 once the race is over
    times: np.ndarray  # s at the finish, estimated if it was not reached

    @property
    def rises(self) -> np.ndarray:
        """What each choice added to the chance [choice, seed]."""
        return np.asarray(self.chances[0] - self.chances[1])


class Choices(ABC):
    """The choices of one seat in one race. `model` is the path of the user's own trained model,
    which skates on in any seat that a model skated."""

    def __init__(
        self, replay: Replay, seat: int, chances: Chances, model: str | None = None
    ) -> None:
        self.replay, self.header, self.seat, self.chances = replay, replay.header, seat, chances
        self.learned = LearnedChances()
        entries = self.header.entries
        estimated = self.header.origin or any(entry.fitted for entry in entries)
        self.form_spread = self.header.conditions.rules.form_spread if estimated else 0.0
        names = [model if model and is_a_model(e.pilot) else quick_stand_in(e) for e in entries]
        swapped = [RIVAL if name in (SHIPPED_AGENT, *STYLED) else SHIPPED_AGENT for name in names]
        swapped[seat] = names[seat]
        self.fields = Fields(self._field(names), self._field(swapped))

    def _field(self, names: Sequence[str]) -> Field:
        pilots = [(name, e.temperature) for name, e in zip(names, self.header.entries, strict=True)]
        seats = ((name, self.chances.races_for, temperature) for name, temperature in pilots)
        return Field(*load_seating(seats), skills_of(pilots))

    @abstractmethod
    def worth_simulating(self) -> list[Choice]:
        """Return the choices that are worth simulating."""

    def expected_gains(self, choices: list[Choice], rises: np.ndarray) -> np.ndarray:
        """Estimate what each choice adds to the chance, given its mean rise in a few races."""
        return rises

    @abstractmethod
    def starting_points(
        self, choices: list[Choice], field: Field
    ) -> tuple[Snapshot, list[RinkPilot], np.ndarray]:
        """Return a race with each choice and then one without each, their pilots and seating."""

    @abstractmethod
    def chances_to_show(self, choice: Choice, outcomes: Outcomes) -> tuple[float, float]:
        """Return the chance without the choice, as the chart shows it, and the chance with it."""

    @abstractmethod
    def lead_in(self, choice: Choice) -> Snapshot:
        """Return the race at each tick from the choice's beginning to its starting point."""

    def skate(
        self,
        choices: list[Choice],
        seeds: np.ndarray,
        field: Field,
        ticks: int | None,
        progress: Progress,
    ) -> Outcomes:
        """Simulate with and without each choice, on the same seeds. A race that is not over after
        `ticks` is scored by the agent's estimate of the chances."""
        start, pilots, seating = self.starting_points(choices, field)
        many, seating = with_seeds(start, seeds, self.form_spread), seating.repeat(len(seeds), 0)
        ends = skate_out(many, pilots, seating, is_over_for(self.seat), progress, ticks)
        chances = self.learned.of_races(ends, field.skills)[:, self.seat]
        own = ends.skaters[:, self.seat], ends.bodies[:, self.seat]
        columns = (
            chances[:, self.chances.places - 1],
            finishing_times(ends.heats, *own, ends.conditions),
        )
        return Outcomes(*(column.reshape(2, len(choices), len(seeds)) for column in columns))


def is_a_model(pilot: str) -> bool:
    """Whether a pilot's name in a replay is that of a user's model, and not a built-in pilot."""
    return not (pilot in RINK.by_name or HUMAN in pilot or pilot in (REBUILT, REVIEW, PLAN))


def shifted_chances(chance: float, outcomes: Outcomes) -> tuple[float, float]:
    """Return `chance`, and `chance` with its odds shifted as the choice did in simulation."""
    after, before = outcomes.chances.reshape(2, -1).mean(1)
    return float(chance), shift_odds(chance, before, after)


def shift_odds(chance: float, before: float, after: float) -> float:
    """Multiply the odds of `chance` by the odds ratio of `after` to `before`. Those two are kept
    away from 0 and 1, since they are counted in only a few hundred races."""
    before, after = np.clip((before, after), 0.004, 0.996)
    odds = chance * after / (1 - after) * (1 - before) / before
    return float(odds / (odds + 1 - chance))
