"""The search for moments at which another choice would have raised the chance of the goal. A few
simulations screen the choices. The best are then confirmed on fresh seeds, and must help both
against the race's own rivals and with agents and scripted rivals swapped."""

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
from game.sport.words import moment_text
from game.support.checked import MAX_LABEL_LENGTH
from game.support.parallel import Progress, part_of

MAX_MOMENTS = 3
SCREENING_SEEDS, SCREENING_TICKS = 24, 120  # races for each choice, and their greatest length
CONFIRMING_SEEDS, CONFIRMING_TICKS = 240, 400
MIN_RISE = 0.03  # by which a choice must raise the chance
MIN_RISE_PER_FIELD = 0.015  # by which it must do so against each kind of rival
MIN_STANDARD_ERRORS = 2.2  # by which the rise must be above zero
OUTLIER_TIME = 3.0  # s from the median gain beyond which a later fall is taken to be the cause


@dataclass(frozen=True)
class Moment:
    choice: Choice
    goal: str  # such as "to win"
    chance_before: float
    chance_after: float
    rise: float  # of the chance, in the confirming races
    rise_error: float  # half of its 95% interval
    gain: float  # s saved at the finish
    gain_error: float  # half of its 95% interval
    better: Replay  # a typical race with the choice

    @property
    def time(self) -> float:
        return round(self.choice.tick * TICK, 1)

    @property
    def advice(self) -> str:
        change = f"{percent(self.chance_before)} → {percent(self.chance_after)}"
        return f"{self.choice.words}: {change} {self.goal}"

    @property
    def to_a_player(self) -> str:
        chances = f"{percent(self.chance_before)} → {percent(self.chance_after)}"
        return f"{self.choice.contrast or self.choice.words}: {chances} {self.goal}"

    @property
    def evidence(self) -> str:
        races = f"{2 * CONFIRMING_SEEDS} new pairs of races, among two kinds of rival"
        span = f"From {moment_text(self.time)} to {moment_text(self.choice.end * TICK)}"
        return f"{span}. It held in {races}."

    def on_the_chart(self, chances: Chances) -> float:
        """The time [s] at which the chart shows `chance_before`."""
        return self.time if chances.known_before else self.choice.end * TICK


def moments_of(choices: Choices, random: np.random.Generator, progress: Progress) -> list[Moment]:
    """Return the choices that are confirmed to help, in order of time."""
    if not (tried := choices.worth_simulating()):
        return []
    seeds, report = draw_seeds(SCREENING_SEEDS, random), part_of(progress, 0, 0.3)
    rises = choices.skate(tried, seeds, choices.fields.as_raced, SCREENING_TICKS, report).rises
    gains = choices.expected_gains(tried, rises.mean(1))
    finalists: list[Choice] = []
    for n in np.argsort(-gains, kind="stable"):
        if gains[n] >= MIN_RISE and not any(map(tried[n].overlaps, finalists)):
            finalists.append(tried[n])
    if not (finalists := finalists[:MAX_MOMENTS]):
        return []
    seeds = draw_seeds(CONFIRMING_SEEDS, random)
    reports = part_of(progress, 0.3, 0.65), part_of(progress, 0.65, 1)
    by_field = [
        choices.skate(finalists, seeds, field, CONFIRMING_TICKS, report)
        for field, report in zip(choices.fields, reports, strict=True)
    ]
    chances = np.stack([outcomes.chances for outcomes in by_field], 2)
    times = np.stack([outcomes.times for outcomes in by_field], 2)
    found = []
    for n, choice in enumerate(finalists):
        outcomes = Outcomes(chances[:, n], times[:, n])  # the middle axis is now the field
        found.append(_confirmed(choices, choice, seeds, outcomes))
    return sorted(filter(None, found), key=lambda moment: moment.time)


def _confirmed(
    choices: Choices, choice: Choice, seeds: np.ndarray, outcomes: Outcomes
) -> Moment | None:
    """Return the choice as a Moment, or None if it did not clearly help in these races."""
    rises = outcomes.rises  # [field, seed]
    before, after = choices.chances_to_show(choice, outcomes)
    # The choice was picked for its estimate, so the gain shown is capped at the simulated gain.
    after = min(after, before + float(rises[0].mean() + rises[0].std() / np.sqrt(len(seeds))))
    rise, error = float(rises.mean()), float(rises.mean(0).std() / np.sqrt(len(seeds)))
    needed = max(MIN_RISE, MIN_STANDARD_ERRORS * error)
    if rise < needed or rises.mean(1).min() < MIN_RISE_PER_FIELD or after - before < MIN_RISE:
        return None
    gains = (outcomes.times[1] - outcomes.times[0]).ravel()
    gains = gains[abs(gains - np.median(gains)) <= OUTLIER_TIME]
    gain = float(gains.mean()), float(1.96 * gains.std() / np.sqrt(len(gains)))
    race = _typical_race(choices, choice, seeds, outcomes)
    goal = choices.chances.goal_words
    return Moment(choice, goal, before, after, rise, 1.96 * error, *gain, race)


def _typical_race(
    choices: Choices, choice: Choice, seeds: np.ndarray, outcomes: Outcomes
) -> Replay:
    """Record the confirming race with the choice that is nearest the median in chance and time."""
    chances, times = outcomes.chances[0, 0], outcomes.times[0, 0]
    distances = abs(chances - np.median(chances)) + abs(times - np.median(times))
    seed = int(seeds[distances.argmin()])
    header = branch_header(choices.replay, choices.seat, choice.tick, REVIEW, seed)
    entries = tuple(e.model_copy(update={"places": choices.chances.places}) for e in header.entries)
    header = header.model_copy(update={"name": choice.words[:MAX_LABEL_LENGTH], "entries": entries})
    lead_in = choices.lead_in(choice)
    lead_in.skaters["form"][-1] *= form_factors(seed, len(entries), choices.form_spread)
    _, pilots, seating = choices.starting_points([choice], choices.fields.as_raced)
    return skated_on(header, choices.replay, lead_in, pilots, seating[0])
