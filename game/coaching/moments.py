"""The search for moments at which another choice was clearly better.

A choice and what the skater did instead are both skated on by the same pilots with the same seeds,
so their difference is that of the one choice. Rounds of more and more seeds narrow the choices.
The last round has fresh seeds, and it alone gives the figures.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.coaching.chances import winner_is_absent
from game.coaching.choices import (
    SHORT,
    WAIT_AND_PASS,
    Choice,
    Trials,
    choices_by_lap,
    choices_by_tick,
)
from game.coaching.continuations import (
    doubt_about,
    draw_seeds,
    form_factors,
    is_over_for,
    skate_out,
    with_seeds,
)
from game.coaching.words import mends_a_lapse, parting_step, what_to_do, where
from game.racing.branch import branch_header
from game.racing.live import skated_on
from game.recordings.replay import Replay
from game.rink.observation import choose_actions
from game.rink.pacing import time_to_go
from game.rink.race import Races
from game.rink.race_kind import kind_of
from game.rink.results import clean_finish, final_places, running_places
from game.rink.state import TICK, Phase
from game.support.parallel import Progress, part_of

MOST_MOMENTS = 3
ROUGH_LOOK = 30  # ticks skated on for the first, rough look
ROUNDS = ((56, 12), (14, 48))  # choices kept, and seeds for each
FINALISTS, CONFIRMING = 4, 250  # choices, and fresh seeds for each
SURE = 3.0  # standard errors by which a choice must be better
WORTH_SAYING = 0.08  # of merit
PLACE, WIN, MISHAP = 0.15, 0.5, 2.0  # what each is worth as merit, in seconds of a 500 m
A_FALL = 3.0  # s
LIKE_THE_LAP = 2.0  # m within which an order must end of the real lap, to stand for it
CLEARLY_LIKELIER = 0.05  # rise in the chance of winning that makes up for a slower long race


@dataclass(frozen=True)
class Moment:
    time: float  # s
    choice: Choice
    words: str
    gain: float  # s at the finish
    gain_error: float  # s, half of its 95% interval
    chance_before: float  # of winning
    chance_after: float
    better: Replay  # one of the confirming races

    @property
    def advice(self) -> str:
        gain = f"{abs(self.gain):.2f} s {'slower' if self.gain < 0 else 'faster'}"
        goal = "to be first of these" if winner_is_absent(self.better.header) else "to win"
        chances = f"{self.chance_before:.0%} → {self.chance_after:.0%} {goal}"
        return f"{self.words}: {gain}, and {chances}" if self.gain else f"{self.words}: {chances}"

    @property
    def evidence(self) -> str:
        confirmed = f"Confirmed on {CONFIRMING} fresh pairs of races, with the choice and without"
        if self.gain:
            confirmed += f"; the time is good to ±{max(self.gain_error, 0.01):.2f} s"
        return f"At {self.time:.1f} s. {confirmed}."


class Outcomes(NamedTuple):
    """[choice, seed]."""

    times: np.ndarray  # s; NaN without a clean finish
    places: np.ndarray  # last without one


class Search:
    def __init__(self, replay: Replay, seat: int) -> None:
        self.replay, self.seat, self.header = replay, seat, replay.header
        self.trials = Trials(replay, seat)
        self.by_lap, self.doubt = self.header.from_splits(seat), doubt_about(self.header)
        choices = list((choices_by_lap if self.by_lap else choices_by_tick)(replay, seat))
        self._choices = list(dict.fromkeys([*choices, *(choice.usual for choice in choices)]))
        self._row = {choice: n for n, choice in enumerate(self._choices)}
        if choices:
            self._states = self.trials.skate(self._choices)
            self._ends = self.trials.ends(self._choices, self._states)
        self.words = {
            choice: words
            for choice in choices
            if self._is_true_to_the_race(choice.usual)
            and (
                words := what_to_do(choice, self.stretch(choice), self.stretch(choice.usual), seat)
            )
        }

        self.lapses = {
            choice
            for choice in self.words
            if choice.end - choice.tick <= SHORT
            and mends_a_lapse(self.stretch(choice)[:, seat], self.stretch(choice.usual)[:, seat])
        }

    def stretch(self, choice: Choice) -> np.ndarray:
        """SKATER [step, seat]."""
        return self._states[: choice.end - choice.tick + 1, self._row[choice]]

    def _is_true_to_the_race(self, usual: Choice) -> bool:
        """Beating a lap that the skater never skated would be no advice."""
        ends = np.array([self.stretch(usual)[-1], self.replay.states[usual.end]])
        places, progress = running_places(ends)[:, self.seat], ends["progress"][:, self.seat]
        return bool(places[0] == places[1] and np.ptp(progress) < LIKE_THE_LAP)

    def moments(self, random: np.random.Generator, progress: Progress) -> list[Moment]:
        choices = list(self.words)
        if not choices:
            return []
        # Coasting saves fitness, so the rough look misses what it costs. Every such lapse is
        # therefore sent on to the next round.
        merits = self._rough_merits(choices) + [choice in self.lapses for choice in choices]
        for n, (kept, count) in enumerate(ROUNDS):
            choices = self._best(choices, merits, kept, at_once=kept // 5)
            seeds, share = draw_seeds(count, random), part_of(progress, n / 4, (n + 1) / 4)
            merits = self.merits(*self.compare(choices, seeds, share)).mean(1)
        choices = self._best(choices, merits, FINALISTS, at_once=1)

        seeds = draw_seeds(CONFIRMING, random)
        better, usual = self.compare(choices, seeds, part_of(progress, 0.5, 1))
        merits = self.merits(better, usual)
        found: list[Moment] = []
        for n in self._ranking(choices, merits.mean(1)):
            pair = (Outcomes(side.times[n], side.places[n]) for side in (better, usual))
            least = WORTH_SAYING / (2 if choices[n] in self.lapses else 1)
            if merits[n].mean() > max(least, SURE * merits[n].std() / np.sqrt(CONFIRMING)):
                found += filter(None, [self._moment(choices[n], seeds, *pair)])
        return sorted(found[:MOST_MOMENTS], key=lambda moment: moment.time)

    def compare(
        self, choices: list[Choice], seeds: np.ndarray, progress: Progress
    ) -> tuple[Outcomes, Outcomes]:
        """With each choice, and without it."""
        wanted = [self._row[c] for c in choices] + [self._row[c.usual] for c in choices]
        rows, back = np.unique(wanted, return_inverse=True)
        start, trials = with_seeds(self._ends.pick(rows), seeds, self.doubt), self.trials
        finals = skate_out(
            self.header.conditions,
            start,
            trials.pilots,
            trials.seating,
            is_over_for(self.seat),
            progress,
        ).reshape(len(rows), len(seeds), -1)[back]
        clean = clean_finish(finals)[..., self.seat]
        times = np.where(clean, finals["end_time"][..., self.seat], np.nan)
        places = np.where(clean, final_places(finals)[..., self.seat], finals.shape[-1])
        half = len(choices)
        return Outcomes(times[:half], places[:half]), Outcomes(times[half:], places[half:])

    def merits(self, better: Outcomes, usual: Outcomes) -> np.ndarray:
        """How much better each race went. The longer it is, the less the clock counts."""
        seconds = (
            np.nan_to_num(usual.times - better.times) * min(500 / self.header.distance, 1) ** 2
        )
        seconds = np.where(_by_luck(usual.times - better.times), 0.0, seconds)
        mishaps = 1 * np.isnan(usual.times) - np.isnan(better.times)
        wins = 1 * _won(better) - _won(usual)
        return np.asarray(
            seconds + PLACE * (usual.places - better.places) + WIN * wins + MISHAP * mishaps
        )

    def _ranking(self, choices: list[Choice], merits: np.ndarray) -> np.ndarray:
        """Plain lapses come first, as the easiest to mend. A long choice counts half, since it may
        take the credit for a short one within it."""
        weights = [0.5 if choice.way == WAIT_AND_PASS else 1 for choice in choices]
        lapses = np.array([choice in self.lapses for choice in choices])
        return np.lexsort((-merits * weights, ~(lapses & (merits > 0))))

    def _best(
        self, choices: list[Choice], merits: np.ndarray, count: int, at_once: int
    ) -> list[Choice]:
        """At most `at_once` at any one time, so that one blunder leaves room for others."""
        kept: list[Choice] = []
        for n in self._ranking(choices, merits):
            if len(kept) < count and sum(choices[n].overlaps(other) for other in kept) < at_once:
                kept.append(choices[n])
        return kept

    def _rough_merits(self, choices: list[Choice]) -> np.ndarray:
        """Merit by the estimated finishing time and the place, a few seconds on."""
        races = Races.from_snapshot(
            self.header.conditions, with_seeds(self._ends, np.zeros(1, int))
        )
        seating = np.broadcast_to(self.trials.seating, races.skaters.shape)
        for _ in range(ROUGH_LOOK):
            races.step(choose_actions(races, self.trials.pilots, seating))
        own, body = races.skaters[:, self.seat], races.bodies[0, self.seat]
        to_go = races.heats["length"] - own["progress"]
        left = [
            time_to_go(s, body, m, races.track, races.physics)
            for s, m in zip(own, to_go, strict=True)
        ]
        times = np.where(
            own["phase"] == Phase.FINISHED,
            own["end_time"],
            races.heats["tick"] * TICK + left + own["down"],
        )
        mishaps = (own["foul"] != 0) | (own["phase"] > Phase.FINISHED)
        costs = times + PLACE * running_places(races.skaters)[:, self.seat] + MISHAP * mishaps
        return np.array([costs[self._row[c.usual]] - costs[self._row[c]] for c in choices])

    def _moment(
        self, choice: Choice, seeds: np.ndarray, better: Outcomes, usual: Outcomes
    ) -> Moment | None:
        gains = usual.times - better.times
        both = gains[np.isfinite(gains) & ~_by_luck(gains)]
        saves_the_race = np.isfinite(gains).mean() < 0.5 or not len(both)
        gain, error = (
            (0.0, 0.0) if saves_the_race else (both.mean(), 1.96 * both.std() / np.sqrt(len(both)))
        )
        before, after = float(_won(usual).mean()), float(_won(better).mean())
        by_the_clock = kind_of(self.header.distance).against_the_clock
        tactical = not by_the_clock and after - before >= CLEARLY_LIKELIER
        if after < before - 0.02 or not (gain > error or tactical or saves_the_race):
            return None

        # Shown is the race whose luck is most like the real one's, and whose gain is typical.
        real = self.replay.states[-1, self.seat]
        unlike = np.nan_to_num(abs(usual.times - real["end_time"]) + abs(gains - gain), nan=9)
        seed = int(seeds[np.argmin(unlike + 9 * np.isnan(better.times))])
        stretch, seat = self.stretch(choice).copy(), self.seat
        stretch["form"][-1] *= form_factors(seed, stretch.shape[1], self.doubt)
        tick = choice.tick
        if not self.by_lap and choice.way != WAIT_AND_PASS:
            tick += parting_step(stretch[:, seat], self.stretch(choice.usual)[:, seat])
        words = f"{where(self.replay, seat, tick, self.by_lap)}: {self.words[choice]}"
        header = branch_header(self.replay, seat, choice.tick, "review", seed)
        header = header.model_copy(update={"name": words})
        race = skated_on(header, self.replay, stretch, self.trials.pilots, self.trials.seating)
        return Moment(
            round(tick * TICK, 1), choice, words, float(gain), float(error), before, after, race
        )


def _by_luck(gains: np.ndarray) -> np.ndarray:
    """Which `gains` [..., seed] are so unlike the rest that a later fall must have made them."""
    usual = np.median(np.nan_to_num(gains), axis=-1, keepdims=True)
    return np.asarray(abs(gains - usual) > A_FALL)


def _won(outcomes: Outcomes) -> np.ndarray:
    return np.asarray((outcomes.places == 1) & np.isfinite(outcomes.times))
