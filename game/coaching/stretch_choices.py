"""Choices in a race of which every tick is known: a few seconds skated as the agent would.

The rivals react with the luck that they had, so all that differs is the choice. From its end the
race is skated on with new luck, with the choice and without.
"""

from dataclasses import dataclass

import numpy as np

from game.coaching.choices import Choice, Choices, Field, Outcomes, moved_alike
from game.coaching.live_chances import has_chances
from game.coaching.words import parting_step, what_to_do, when
from game.racing.branch import snapshot_at
from game.racing.lineup import stand_in
from game.racing.penalties import carry_penalties
from game.racing.pilots import SHIPPED_AGENT, adjusted, load_pilot, seated
from game.rink.observation import Observations, RinkPilot, choose_actions
from game.rink.race import Races, Snapshot
from game.rink.race_kind import kind_of
from game.rink.state import NOBODY, TICK, Foul, Phase

# Ticks for which a choice is held, and between two that are tried. The last is for long races.
SPANS = (25, 5), (50, 10), (100, 20), (200, 40)
LEAST_RISE, MOST_TRIED, MOST_AT_ONCE = 0.03, 10, 3  # by the learned chances; and choices kept
LENGTH_COST = 0.008  # share of a rise, for each tick: a long choice may take a short one's credit


@dataclass
class _Recorded:
    """A person, or a pilot who is not to be had, does again what they did, as far as is safe."""

    actions: np.ndarray  # [tick, seat]
    otherwise: RinkPilot
    name: str = "recorded"

    def act(self, observations: Observations) -> np.ndarray:
        ticks = observations.races.heats["tick"][observations.race] + 1
        recorded = self.actions[ticks.clip(max=len(self.actions) - 1), observations.seat]
        safe = observations.allowed[np.arange(len(recorded)), recorded]
        return np.where(safe, recorded, self.otherwise.act(observations))


class StretchChoices(Choices):
    def promising(self) -> list[Choice]:
        replay, own = self.replay, self.replay.states[:, self.seat]
        able = (own["phase"] == Phase.RACING) & (own["foul"] == Foul.NONE)
        last = min(
            int(able.sum()), len(self.chances.times) if has_chances(self.header) else len(own)
        )
        self._stretches: dict[Choice, np.ndarray] = {}
        self._figures: dict[Choice, tuple[float, float]] = {}
        for span, step in SPANS if kind_of(self.header.distance).pack_waits else SPANS[:-1]:
            ticks = np.arange(0, min(last - 1, replay.tick_at(replay.finish)[0] - span), step)
            if len(ticks := ticks[own["down"][ticks] == 0]):
                self._try(ticks, span)

        def worth(choice: Choice) -> float:
            return float(self.hopes([choice], self._learned_rises([choice]))[0])

        kept: list[Choice] = []
        for choice in sorted(self._figures, key=worth, reverse=True):
            if len(kept) < MOST_TRIED and sum(map(choice.overlaps, kept)) < MOST_AT_ONCE:
                kept.append(choice)
        return kept

    def _learned_rises(self, choices: list[Choice]) -> np.ndarray:
        return np.array([self._figures[choice][1] - self._figures[choice][0] for choice in choices])

    def hopes(self, choices: list[Choice], rises: np.ndarray) -> np.ndarray:
        """The learned chances count too, since a few races say little."""
        lengths = np.array([choice.end - choice.tick for choice in choices])
        return np.asarray((rises + self._learned_rises(choices)) / 2 / (1 + LENGTH_COST * lengths))

    def _try(self, ticks: np.ndarray, span: int) -> None:
        replay, seat, states = self.replay, self.seat, self._as_the_agent_would(ticks, span)
        ends, skills = (
            snapshot_at(replay, ticks + span),
            self.learned.skills_at(replay, ticks + span),
        )
        carry_penalties(ends.skaters, replay, seat, ticks * TICK)
        chances = []
        for skaters in (ends.skaters.copy(), states[-1]):
            ends.skaters[:] = skaters
            learned = self.learned.of_races(self.header.conditions, ends, skills)
            chances.append(learned[:, seat, self.chances.places - 1])
        for n in np.flatnonzero(chances[1] - chances[0] >= LEAST_RISE).tolist():
            tick = int(ticks[n])
            better, usual = states[:, n], replay.states[tick : tick + span + 1]
            if advice := what_to_do(self.header, better, usual, seat):
                begins = tick + parting_step(better[:, seat], usual[:, seat])
                choice = Choice(begins, tick + span, f"{when(replay, seat, begins)}: {advice}")
                if choice not in self._figures:
                    self._stretches[choice] = np.concatenate(
                        [usual[begins - tick :][:1], better[begins - tick + 1 :]]
                    )
                    self._figures[choice] = float(chances[0][n]), float(chances[1][n])

    def _as_the_agent_would(self, ticks: np.ndarray, span: int) -> np.ndarray:
        """SKATER [step, choice, seat]."""
        replay, entries = self.replay, self.header.entries
        pilots, seating = seated(
            (stand_in(entry), entry.places, entry.temperature) for entry in entries
        )
        seating[[stand_in(entry) != entry.pilot for entry in entries]] = len(pilots)
        pilots.append(_Recorded(replay.states["action"], load_pilot(stand_in(entries[self.seat]))))
        seating[self.seat] = len(pilots)
        pilots.append(adjusted(load_pilot(SHIPPED_AGENT), self.chances.places))
        races = Races.from_snapshot(self.header.conditions, snapshot_at(replay, ticks))
        races.skaters["path"][:, self.seat] = NOBODY
        carry_penalties(races.skaters, replay, self.seat, ticks * TICK)
        steps = [races.skaters.copy()]
        for _ in range(span):
            races.step(choose_actions(races, pilots, seating[None]))
            steps.append(races.skaters.copy())
        return np.array(steps)

    def starts(
        self, choices: list[Choice], field: Field
    ) -> tuple[Snapshot, list[RinkPilot], np.ndarray]:
        ends = np.array([choice.end for choice in choices] * 2)
        start = snapshot_at(self.replay, ends)
        start.skaters[: len(choices)] = [self._stretches[choice][-1] for choice in choices]
        carry_penalties(start.skaters, self.replay, self.seat, ends * TICK)
        return start, field.pilots, np.tile(field.seating, (len(ends), 1))

    def stated(self, choice: Choice, outcomes: Outcomes) -> tuple[float, float]:
        if has_chances(self.header):
            return self._figures[choice]
        return moved_alike(self.chances.at(choice.tick * TICK)[self.seat], outcomes)

    def lead_in(self, choice: Choice) -> np.ndarray:
        return self._stretches[choice].copy()
