"""Each starter's chance of winning and of advancing, from the races before.

A starter's score is a weighted sum of what is known of them. The order is then drawn as in
Plackett-Luce, with more chance for those of whom little is known, and with falls and penalties.
"""

from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field

from game.season.form import (
    USUAL_WEIGHTS,
    Form,
    Forms,
    Starter,
    figures_of,
    is_sprint,
    learn_from,
    starters_of,
)
from game.season.races import SeasonRace
from game.sport.laps import had_trouble

DRAWS, MOST_STARTERS = 20_000, 16
NEWCOMERS_DOUBT = 2.7  # standard deviation of their score; it falls with each start
USUAL_TROUBLE = 0.1  # share of starts
WORTH_STARTS, OWN_WORTH_STARTS = 200, 60  # that a season needs to outweigh that, and a skater
WEIGHT_DOUBT = 0.15  # standard deviation of each weight about its usual value
SCALE_DOUBT = 0.35  # and of all together, as a share
FITTED_ON, PLACES_FITTED = 3000, 3  # the latest races of a kind, and the first places of each
LEAST_WIN = 0.002


class Chances(NamedTuple):
    win: np.ndarray  # [starter]
    advance: np.ndarray


class Prospects(NamedTuple):
    """What is known of a race's starters before it."""

    figures: np.ndarray  # [starter, figure]
    weights: np.ndarray
    doubts: np.ndarray  # standard deviations of the scores
    risks: np.ndarray  # of a fall or a penalty

    @property
    def scores(self) -> np.ndarray:
        """In log-odds, for a race without trouble."""
        return np.asarray(self.figures @ self.weights)

    @property
    def flattening(self) -> float:
        """Doubt about the starters lessens what their scores can foretell, by this factor."""
        return float(np.sqrt(1 + np.mean(self.doubts**2) * np.pi / 4))

    @property
    def form(self) -> np.ndarray:
        """The scores without the lanes, and flattened."""
        but_lanes = np.array([name != "lane" for name in USUAL_WEIGHTS])
        return np.asarray(self.figures @ (self.weights * but_lanes) / self.flattening)


def _usual_weights(sprint: bool) -> np.ndarray:
    return np.array([weights[not sprint] for weights in USUAL_WEIGHTS.values()])


@cache
def _luck() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """[draw, starter]. It is always the same, so that a forecast is too."""
    random, shape = np.random.default_rng(0), (DRAWS, MOST_STARTERS)
    return random.normal(size=shape), random.gumbel(size=shape), random.random(shape)


class Forecaster(BaseModel):
    forms: Forms = Field(default_factory=dict)
    # For sprints, and for the rest.
    weights: list[list[float]] = [_usual_weights(sprint).tolist() for sprint in (True, False)]
    starts: int = 0
    troubles: int = 0

    def _forms_of(self, starters: Sequence[Starter]) -> list[Form]:
        return [self.forms.get(starter.athlete or 0) or Form() for starter in starters]

    def prospects(self, starters: Sequence[Starter], distance: int) -> Prospects:
        forms, figures = self._forms_of(starters), figures_of(self.forms, starters, distance)
        clean = np.array([form.starts - form.troubles for form in forms])
        usual = (self.troubles + USUAL_TROUBLE * WORTH_STARTS) / (self.starts + WORTH_STARTS)
        risks = [
            (f.troubles + usual * OWN_WORTH_STARTS) / (f.starts + OWN_WORTH_STARTS) for f in forms
        ]
        weights = np.array(self.weights[not is_sprint(distance)])
        return Prospects(figures, weights, NEWCOMERS_DOUBT / (1 + clean) ** 0.7, np.array(risks))


class DrawnRace(NamedTuple):
    """Each is [draw, starter]."""

    scores: np.ndarray
    on_the_day: np.ndarray  # the greatest wins
    in_trouble: np.ndarray

    def in_place(self, place: int) -> np.ndarray:
        if place > self.on_the_day.shape[1]:
            return np.zeros_like(self.in_trouble)
        return np.asarray(self.on_the_day == np.sort(self.on_the_day)[:, -place, None])


def drawn_race(
    scores: np.ndarray, doubts: np.ndarray, risks: np.ndarray, draws: int = DRAWS
) -> DrawnRace:
    doubt, day, mishap = (each[:draws, : len(scores)] for each in _luck())
    scores, in_trouble = scores + doubt * doubts, mishap < risks
    scores = np.where(in_trouble, scores - np.ptp(scores) - 30, scores)
    return DrawnRace(scores, scores + day, in_trouble)


def chances_in(race: DrawnRace, places: int, by_time: float | np.ndarray = 0.0) -> Chances:
    """To advance is to be among the first `places`, or with the chance `by_time` at the next one.
    Nothing is ever quite sure."""
    odds = np.exp(race.scores - race.scores.max(1, keepdims=True))
    win = np.maximum((odds / odds.sum(1, keepdims=True)).mean(0), LEAST_WIN)
    win /= win.sum()
    last_in = np.sort(race.on_the_day)[:, -min(places, len(win)), None]
    by_place = (race.on_the_day >= last_in).mean(0)
    advance = np.maximum(by_place, win) if places > 1 else win
    if np.any(by_time):
        hopeful = (race.in_place(places + 1) & ~race.in_trouble).mean(0)
        advance = np.minimum(advance + by_time * hopeful, 1)
    return Chances(win, advance)


def drawn_chances(
    scores: np.ndarray, doubts: np.ndarray, risks: np.ndarray, places: int, draws: int = DRAWS
) -> Chances:
    return chances_in(drawn_race(scores, doubts, risks, draws), places)


class LearningState(BaseModel):
    """With the figures of the fields that it has seen, it is all that `Learning` holds."""

    forecaster: Forecaster
    sizes: list[list[int]]  # of those fields: in sprints, and in the rest
    counts: list[int]
    due: list[int]


class Learning:
    """Takes races in order of time. Its `forecaster` has seen only those so far."""

    def __init__(self) -> None:
        self.forecaster = Forecaster()
        self._seen = [deque[np.ndarray](maxlen=FITTED_ON) for _ in range(2)]
        self._counts, self._due = [0, 0], [10, 10]

    def state(self) -> tuple[LearningState, np.ndarray]:
        """With the fields one below the other, as [finisher, figure]."""
        sizes = [[len(field) for field in seen] for seen in self._seen]
        fields = [np.zeros((0, len(USUAL_WEIGHTS))), *self._seen[0], *self._seen[1]]
        state = LearningState(
            forecaster=self.forecaster, sizes=sizes, counts=self._counts, due=self._due
        )
        return state, np.concatenate(fields)

    @classmethod
    def resumed(cls, state: LearningState, fields: np.ndarray) -> Self:
        learning, start = cls(), 0
        learning.forecaster, learning._counts, learning._due = (
            state.forecaster,
            state.counts,
            state.due,
        )
        for seen, sizes in zip(learning._seen, state.sizes, strict=True):
            for size in sizes:
                seen.append(fields[start : start + size])
                start += size
        return learning

    def learn(self, race: SeasonRace) -> Prospects:
        """Returns what was known before it."""
        forecaster, distance, starters = self.forecaster, race.race.distance or 0, starters_of(race)
        clean = [not had_trouble(race.race, r) for r in race.race.results if r.status != "DNS"]
        known = forecaster.prospects(starters, distance)
        forecaster.starts += len(clean)
        forecaster.troubles += clean.count(False)
        if sum(clean) > 1:
            kind = not is_sprint(distance)
            self._seen[kind].append(known.figures[clean] / known.flattening)
            self._counts[kind] += 1
            if self._counts[kind] >= self._due[kind]:
                self._due[kind] += max(self._counts[kind] // 8, 10)
                forecaster.weights[kind] = fitted_weights(
                    self._seen[kind], _usual_weights(not kind)
                ).tolist()
        learn_from(forecaster.forms, race)
        return known


def fitted_weights(
    races: Sequence[np.ndarray], usual: np.ndarray, doubt: float = WEIGHT_DOUBT
) -> np.ndarray:
    """The likeliest weights, by Newton's method. Each race is [finisher, figure], in order."""
    prior = np.linalg.inv(doubt**2 * np.eye(len(usual)) + SCALE_DOUBT**2 * np.outer(usual, usual))
    figures = np.zeros((len(races), max(map(len, races)), len(usual)))
    for n, race in enumerate(races):
        figures[n, : len(race)] = race
    sizes, weights = np.array([len(race) for race in races]), usual.copy()
    for _ in range(6):
        slope, bend = prior @ (usual - weights), prior.copy()
        for place in range(PLACES_FITTED):
            left = figures[sizes > place + 1, place:]
            if not len(left):
                break
            there = np.arange(place, figures.shape[1]) < sizes[sizes > place + 1, None]
            scores = np.where(there, left @ weights, -np.inf)
            shares = np.exp(scores - scores.max(1, keepdims=True))
            shares /= shares.sum(1, keepdims=True)
            apart = left - np.einsum("rs,rsf->rf", shares, left)[:, None]
            counts = 0.6**place  # the first place is what is forecast, and the others only help
            slope += counts * apart[:, 0].sum(0)
            flat = (apart * np.sqrt(shares)[..., None]).reshape(-1, len(usual))
            bend += counts * flat.T @ flat
        step = np.linalg.solve(bend, slope)
        weights += step / max(abs(step).max() / 0.5, 1)
    return weights
