"""The search for moments at which another choice would have raised the chance of the goal.

A first round of seeds narrows the choices. The finalists are then skated on fresh seeds, among the
race's own kind of rival and among the other kind, and must help among both.
"""

from dataclasses import dataclass

import numpy as np

from game.coaching.chances import Chances
from game.coaching.choices import Choice, Choices, Outcomes
from game.coaching.continuations import draw_seeds, form_factors
from game.racing.branch import branch_header
from game.racing.live import skated_on
from game.racing.pilots import REVIEW
from game.recordings.replay import Replay
from game.rink.state import TICK
from game.season.words import percent
from game.support.checked import LONGEST_LABEL
from game.support.parallel import Progress, part_of

MOST_MOMENTS = 3
NARROWING, CONFIRMING = (24, 120), (240, 400)  # seeds, and ticks that are skated on at most
LEAST_RISE = 0.03  # of the chance
SURE = 2.2  # standard errors
LEAST_AMONG_EITHER = 0.015  # of the chance, among each kind of rival
A_FALL = 3.0  # s


@dataclass(frozen=True)
class Moment:
    choice: Choice
    goal: str  # such as "to win"
    chance_before: float
    chance_after: float
    rise: float  # of the chance, in the confirming races
    rise_error: float  # half of its 95% interval
    gain: float  # s at the finish
    gain_error: float
    better: Replay  # a typical race with the choice

    @property
    def time(self) -> float:
        return round(self.choice.tick * TICK, 1)

    @property
    def advice(self) -> str:
        change = f"{percent(self.chance_before)} → {percent(self.chance_after)}"
        return f"{self.choice.words}: {change} {self.goal}"

    @property
    def evidence(self) -> str:
        races = f"{2 * CONFIRMING[0]} new pairs of races, among two kinds of rival"
        return f"From {self.time:.1f} s to {self.choice.end * TICK:.1f} s. It held in {races}."

    def on_the_chart(self, chances: Chances) -> float:
        """The time [s] at which the chart shows `chance_before`."""
        return self.time if chances.known else self.choice.end * TICK


def moments_of(choices: Choices, random: np.random.Generator, progress: Progress) -> list[Moment]:
    """In order of time."""
    if not (tried := choices.promising()):
        return []
    seeds, ticks = draw_seeds(NARROWING[0], random), NARROWING[1]
    rises = choices.skate(tried, seeds, choices.fields[0], ticks, part_of(progress, 0, 0.3)).rises
    hopes = choices.hopes(tried, rises.mean(1))
    finalists: list[Choice] = []
    for n in np.argsort(-hopes, kind="stable"):
        if hopes[n] >= LEAST_RISE and not any(map(tried[n].overlaps, finalists)):
            finalists.append(tried[n])
    if not (finalists := finalists[:MOST_MOMENTS]):
        return []
    seeds, ticks = draw_seeds(CONFIRMING[0], random), CONFIRMING[1]
    by_field = [
        choices.skate(
            finalists, seeds, field, ticks, part_of(progress, 0.3 + 0.35 * n, 0.65 + 0.35 * n)
        )
        for n, field in enumerate(choices.fields)
    ]
    found = []
    for n, choice in enumerate(finalists):
        # Here the middle axis is the kind of rival.
        outcomes = Outcomes(
            *(np.stack([part[:, n] for part in parts], 1) for parts in zip(*by_field, strict=True))
        )
        found.append(_confirmed(choices, choice, seeds, outcomes))
    return sorted(filter(None, found), key=lambda moment: moment.time)


def _confirmed(
    choices: Choices, choice: Choice, seeds: np.ndarray, outcomes: Outcomes
) -> Moment | None:
    rises, (before, after) = outcomes.rises, choices.stated(choice, outcomes)
    # The stated chance is an estimate for which the choice was picked, so it may flatter it.
    after = min(after, before + float(rises[0].mean() + rises[0].std() / np.sqrt(len(seeds))))
    rise, error = float(rises.mean()), float(rises.mean(0).std() / np.sqrt(len(seeds)))
    needed = max(LEAST_RISE, SURE * error)
    if rise < needed or rises.mean(1).min() < LEAST_AMONG_EITHER or after - before < LEAST_RISE:
        return None
    gains = (outcomes.times[1] - outcomes.times[0]).ravel()
    gains = gains[abs(gains - np.median(gains)) <= A_FALL]  # a later fall is luck
    figures = (
        rise,
        1.96 * error,
        float(gains.mean()),
        float(1.96 * gains.std() / np.sqrt(len(gains))),
    )
    race = _typical_race(choices, choice, seeds, outcomes)
    return Moment(choice, choices.chances.goal_words, before, after, *figures, race)


def _typical_race(
    choices: Choices, choice: Choice, seeds: np.ndarray, outcomes: Outcomes
) -> Replay:
    """Of the confirming races with the choice, the one nearest the middle in outcome and time."""
    chances, times = outcomes.chances[0, 0], outcomes.times[0, 0]
    unlike = abs(chances - np.median(chances)) + abs(times - np.median(times))
    seed, lead_in = int(seeds[unlike.argmin()]), choices.lead_in(choice)
    lead_in.skaters["form"][-1] *= form_factors(
        seed, len(choices.header.entries), choices.form_spread
    )
    header = branch_header(choices.replay, choices.seat, choice.tick, REVIEW, seed)
    entries = [
        entry.model_copy(update={"places": choices.chances.places}) for entry in header.entries
    ]
    header = header.model_copy(
        update={"name": choice.words[:LONGEST_LABEL], "entries": tuple(entries)}
    )
    _, pilots, seating = choices.starts([choice], choices.fields[0])
    return skated_on(header, choices.replay, lead_in, pilots, seating[0])
