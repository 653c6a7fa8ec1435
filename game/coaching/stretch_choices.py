"""Choices in a race of which every tick is known. Each lets the agent take over for a few seconds.
The rivals react with the luck that they had, so only the choice differs. From its end the race is
simulated with new luck, both with the choice and without it."""

from dataclasses import dataclass

import numpy as np

from game.coaching.advice_words import last_shared_step, what_to_do, when
from game.coaching.choices import Choice, Choices, Field, Outcomes, shifted_chances
from game.coaching.live_chances import has_learned_chances
from game.racing.branch import snapshot_at
from game.racing.lineup import quick_stand_in
from game.racing.penalties import carry_penalties
from game.racing.pilots import load_pilot, load_seating, shipped_agent, shipped_searcher
from game.rink.observation import Observations, RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Snapshot
from game.rink.race_kind import kind_of
from game.rink.state import NOBODY, TICK, Foul, Phase

# Pairs of a choice's length and the step between its starts, in ticks. The last is for long races.
SPANS = (25, 5), (50, 10), (100, 20), (200, 40)
# The same for choices whose first order comes from the search. Races are decided late, so only the
# last starts are searched.
SEARCHED_SPAN, MOST_SEARCHES = (50, 15), 30
MIN_RISE = 0.03  # by which a choice must raise the agent's estimate of the chance
MAX_CHOICES = 10
MAX_OVERLAPPING = 3
LENGTH_COST = 0.008  # discount for each tick, since a long choice may take a short one's credit


@dataclass
class _RecordedPilot:
    """Repeats a human's or a missing model's recorded actions, as long as they are safe."""

    actions: np.ndarray  # [tick, seat]
    otherwise: RinkPilot
    name: str = "recorded"

    def act(self, observations: Observations) -> np.ndarray:
        ticks = observations.races.heats["tick"][observations.race] + 1
        recorded = self.actions[ticks.clip(max=len(self.actions) - 1), observations.seat]
        safe = observations.allowed[np.arange(len(recorded)), recorded]
        return np.where(safe, recorded, self.otherwise.act(observations))


class StretchChoices(Choices):
    def worth_simulating(self) -> list[Choice]:
        replay, own = self.replay, self.replay.states[:, self.seat]
        able = (own["phase"] == Phase.RACING) & (own["foul"] == Foul.NONE)
        known_ticks = len(self.chances.times) if has_learned_chances(self.header) else len(own)
        last = min(int(able.sum()), known_ticks)
        self._stretches: dict[Choice, Snapshot] = {}
        self._estimates: dict[Choice, tuple[float, float]] = {}  # the chance without and with it

        def starts(span: int, step: int) -> np.ndarray:
            ticks = np.arange(0, min(last - 1, replay.tick_at(replay.finish)[0] - span), step)
            return np.asarray(ticks[own["down"][ticks] == 0])

        for span, step in SPANS if kind_of(self.header.distance).pack_waits else SPANS[:-1]:
            self._try(starts(span, step), span)
        self._try(starts(*SEARCHED_SPAN)[-MOST_SEARCHES:], SEARCHED_SPAN[0], searching=True)

        def worth(choice: Choice) -> float:
            return float(self.expected_gains([choice], self._learned_rises([choice]))[0])

        kept: list[Choice] = []
        for choice in sorted(self._estimates, key=worth, reverse=True):
            if len(kept) < MAX_CHOICES and sum(map(choice.overlaps, kept)) < MAX_OVERLAPPING:
                kept.append(choice)
        return kept

    def _learned_rises(self, choices: list[Choice]) -> np.ndarray:
        estimates = (self._estimates[choice] for choice in choices)
        return np.array([after - before for before, after in estimates])

    def expected_gains(self, choices: list[Choice], rises: np.ndarray) -> np.ndarray:
        """Average the simulated rises with the agent's estimate, since a few races say little."""
        lengths = np.array([choice.end - choice.tick for choice in choices])
        return np.asarray((rises + self._learned_rises(choices)) / 2 / (1 + LENGTH_COST * lengths))

    def _try(self, ticks: np.ndarray, span: int, searching: bool = False) -> None:
        """Keep the choices that begin at one of `ticks` and raise the learned chance."""
        if not len(ticks):
            return
        replay, seat = self.replay, self.seat
        steps = self._as_the_agent_would(ticks, span, searching)
        ends = snapshot_at(replay, ticks + span)
        skills = self.learned.skills_at(replay, ticks + span)
        carry_penalties(ends.skaters, replay, seat, ticks * TICK)
        before, after = (
            self.learned.of_races(races, skills)[:, seat, self.chances.places - 1]
            for races in (ends, steps[-1])
        )
        for n in np.flatnonzero(after - before >= MIN_RISE).tolist():
            actual = snapshot_at(replay, ticks[n] + np.arange(span + 1))
            advised = np.array([step.skaters[n] for step in steps])
            if advice := what_to_do(self.header, advised, actual.skaters, seat):
                shared = last_shared_step(advised[:, seat], actual.skaters[:, seat])
                begins = int(ticks[n]) + shared
                moment = when(replay, seat, begins)
                words = f"{moment}: {advice.advice}"
                contrast = f"{moment}, you {advice.done}. The agent would {advice.advice}"
                choice = Choice(begins, int(ticks[n]) + span, words, contrast)
                if choice not in self._estimates:
                    stretch = actual.pick(range(shared, span + 1))
                    stretch.skaters[1:] = advised[shared + 1 :]
                    stretch.pilot_states[1:] = [s.pilot_states[n] for s in steps[shared + 1 :]]
                    self._stretches[choice] = stretch
                    self._estimates[choice] = float(before[n]), float(after[n])

    def _as_the_agent_would(self, ticks: np.ndarray, span: int, searching: bool) -> list[Snapshot]:
        """Let the agent take the seat from each of `ticks`, and return a snapshot of every step."""
        replay, entries = self.replay, self.header.entries
        pilots, seating = load_seating(
            (quick_stand_in(e), e.races_for, e.temperature) for e in entries
        )
        seating[[quick_stand_in(entry) != entry.pilot for entry in entries]] = len(pilots)
        fallback = load_pilot(quick_stand_in(entries[self.seat]))
        pilots.append(_RecordedPilot(replay.states["action"], fallback))
        seating[self.seat] = len(pilots)
        pilots.append(shipped_agent().racing_for(self.chances.races_for))
        start = snapshot_at(replay, ticks)
        start.skaters["path"][:, self.seat] = NOBODY
        carry_penalties(start.skaters, replay, self.seat, ticks * TICK)
        piloted = PilotedRaces.from_snapshot(start, pilots, seating)
        if searching:
            own = np.arange(len(ticks)), np.full(len(ticks), self.seat)
            searcher = shipped_searcher().racing_for(self.chances.races_for)
            searcher.search(Observations(piloted.races, *own, piloted.pilot_states))
        steps = [start]
        for _ in range(span):
            piloted.step()
            steps.append(piloted.snapshot())
        return steps

    def starting_points(
        self, choices: list[Choice], field: Field
    ) -> tuple[Snapshot, list[RinkPilot], np.ndarray]:
        ends = np.array([choice.end for choice in choices] * 2)
        start = snapshot_at(self.replay, ends)
        for n, choice in enumerate(choices):
            start.put([n], self._stretches[choice].pick([-1]))
        carry_penalties(start.skaters, self.replay, self.seat, ends * TICK)
        return start, field.pilots, np.tile(field.seating, (len(ends), 1))

    def chances_to_show(self, choice: Choice, outcomes: Outcomes) -> tuple[float, float]:
        if has_learned_chances(self.header):
            return self._estimates[choice]
        return shifted_chances(self.chances.at(choice.tick * TICK)[self.seat], outcomes)

    def lead_in(self, choice: Choice) -> Snapshot:
        stretch = self._stretches[choice]
        return stretch.pick(range(len(stretch.heats)))
