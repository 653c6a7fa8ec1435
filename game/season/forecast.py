"""Forecasts each starter's chance of winning and of advancing, from the earlier races.

A starter's score is a weighted sum of features (see form.py). Finishing orders are then drawn as in
Plackett-Luce, with more noise for little-known skaters, and with trouble: falls and penalties.
"""

import io
from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field

from game.season import form
from game.season.form import USUAL_WEIGHTS, Form, Forms, Starter, is_sprint, starters_of
from game.season.races import SeasonRace
from game.sport.laps import had_incident

DRAWS, MOST_STARTERS = 20_000, 16
NEWCOMER_SD = 2.7  # standard deviation of a newcomer's score; it falls with each start
PRIOR_RISK = 0.1  # prior share of starts with a fall or a penalty
SEASON_PRIOR, SKATER_PRIOR = 200, 60  # weight of that prior in starts: for a season, a skater
WEIGHT_SD = 0.15  # prior standard deviation of each weight about its usual value
SCALE_SD = 0.35  # prior standard deviation of a common factor on all weights
RACES_FITTED, PLACES_FITTED = 3000, 3  # the fit uses this many latest races, and places of each
LEAST_WIN = 0.002


class Chances(NamedTuple):
    win: np.ndarray  # [starter]
    advance: np.ndarray


class Prospects(NamedTuple):
    """What is known of a race's starters before it."""

    features: np.ndarray  # [starter, feature]
    weights: np.ndarray
    score_sds: np.ndarray  # standard deviations of the scores
    risks: np.ndarray  # of a fall or a penalty

    @property
    def scores(self) -> np.ndarray:
        """Each starter's strength in log-odds, in a race without trouble."""
        return np.asarray(self.features @ self.weights)

    @property
    def shrinkage(self) -> float:
        """The factor by which uncertainty about the starters shrinks their scores."""
        return float(np.sqrt(1 + np.mean(self.score_sds**2) * np.pi / 4))

    @property
    def form(self) -> np.ndarray:
        """The shrunken scores, without the effect of the lanes."""
        but_lanes = np.array([name != "lane" for name in USUAL_WEIGHTS])
        return np.asarray(self.features @ (self.weights * but_lanes) / self.shrinkage)


def _usual_weights(sprint: bool) -> np.ndarray:
    return np.array([weights[not sprint] for weights in USUAL_WEIGHTS.values()])


@cache
def _random_draws() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns random numbers as [draw, starter]. They are fixed, so that a forecast repeats."""
    random, shape = np.random.default_rng(0), (DRAWS, MOST_STARTERS)
    return random.normal(size=shape), random.gumbel(size=shape), random.random(shape)


class Forecaster(BaseModel):
    forms: Forms = Field(default_factory=dict)
    # One list is for sprints, and one for longer races.
    weights: list[list[float]] = [_usual_weights(sprint).tolist() for sprint in (True, False)]
    starts: int = 0
    troubles: int = 0

    def prospects(self, starters: Sequence[Starter], distance: int) -> Prospects:
        forms = [self.forms.get(starter.athlete or 0) or Form() for starter in starters]
        starts = np.array([each.starts for each in forms])
        troubles = np.array([each.troubles for each in forms])
        usual = (self.troubles + PRIOR_RISK * SEASON_PRIOR) / (self.starts + SEASON_PRIOR)
        return Prospects(
            form.features_of(forms, starters, distance),
            np.array(self.weights[not is_sprint(distance)]),
            score_sds=NEWCOMER_SD / (1 + starts - troubles) ** 0.7,
            risks=(troubles + usual * SKATER_PRIOR) / (starts + SKATER_PRIOR),
        )


class Simulations(NamedTuple):
    """Many simulations of one race. Each array is [draw, starter]."""

    scores: np.ndarray
    performances: np.ndarray  # the scores with luck added; the greatest wins
    in_trouble: np.ndarray

    def in_place(self, place: int) -> np.ndarray:
        if place > self.performances.shape[1]:
            return np.zeros_like(self.in_trouble)
        return np.asarray(self.performances == np.sort(self.performances)[:, -place, None])


def simulate_race(
    scores: np.ndarray, score_sds: np.ndarray, risks: np.ndarray, draws: int = DRAWS
) -> Simulations:
    error, luck, mishap = (each[:draws, : len(scores)] for each in _random_draws())
    scores, in_trouble = scores + error * score_sds, mishap < risks
    scores = np.where(in_trouble, scores - np.ptp(scores) - 30, scores)
    return Simulations(scores, scores + luck, in_trouble)


def chances_in(race: Simulations, places: int, by_time: float | np.ndarray = 0.0) -> Chances:
    """To advance is to be among the first `places`, or at the next place with the chance `by_time`.
    Every starter keeps a small chance of winning."""
    odds = np.exp(race.scores - race.scores.max(1, keepdims=True))
    win = np.maximum((odds / odds.sum(1, keepdims=True)).mean(0), LEAST_WIN)
    win /= win.sum()
    last_in = np.sort(race.performances)[:, -min(places, len(win)), None]
    by_place = (race.performances >= last_in).mean(0)
    advance = np.maximum(by_place, win) if places > 1 else win
    if np.any(by_time):
        hopeful = (race.in_place(places + 1) & ~race.in_trouble).mean(0)
        advance = np.minimum(advance + by_time * hopeful, 1)
    return Chances(win, advance)


class TrainerState(BaseModel):
    """What is stored of a `ForecastTrainer`, apart from the features of the races it has seen."""

    forecaster: Forecaster
    sizes: list[list[int]]  # how many finishers each of those races had: sprints, and longer races
    counts: list[int]  # the races seen of each of those two kinds
    due: list[int]  # the counts at which the weights are next fitted


class ForecastTrainer:
    """Trains its `forecaster` on races in order of time."""

    def __init__(self) -> None:
        self.forecaster = Forecaster()
        self._seen = [deque[np.ndarray](maxlen=RACES_FITTED) for _ in range(2)]
        self._counts, self._due = [0, 0], [10, 10]

    def state(self) -> tuple[TrainerState, bytes]:
        """Returns its state, and the races' features stacked as [finisher, feature] in a .npy."""
        sizes = [[len(field) for field in seen] for seen in self._seen]
        fields = [np.zeros((0, len(USUAL_WEIGHTS))), *self._seen[0], *self._seen[1]]
        np.save(content := io.BytesIO(), np.concatenate(fields), allow_pickle=False)
        state = TrainerState(
            forecaster=self.forecaster, sizes=sizes, counts=self._counts, due=self._due
        )
        return state, content.getvalue()

    @classmethod
    def resumed(cls, state: TrainerState, content: bytes) -> Self:
        fields = np.load(io.BytesIO(content), allow_pickle=False)
        learning, start = cls(), 0
        learning.forecaster = state.forecaster
        learning._counts, learning._due = state.counts, state.due
        for seen, sizes in zip(learning._seen, state.sizes, strict=True):
            for size in sizes:
                seen.append(fields[start : start + size])
                start += size
        return learning

    def learn(self, race: SeasonRace) -> Prospects:
        """Learns from one race, and returns what was known of its starters before it."""
        forecaster, distance, starters = self.forecaster, race.race.distance or 0, starters_of(race)
        clean = [not had_incident(race.race, result) for result in race.race.starters]
        known = forecaster.prospects(starters, distance)
        forecaster.starts += len(clean)
        forecaster.troubles += clean.count(False)
        if sum(clean) > 1:
            kind = not is_sprint(distance)
            self._seen[kind].append(known.features[clean] / known.shrinkage)
            self._counts[kind] += 1
            if self._counts[kind] >= self._due[kind]:
                self._due[kind] += max(self._counts[kind] // 8, 10)
                weights = fitted_weights(self._seen[kind], _usual_weights(is_sprint(distance)))
                forecaster.weights[kind] = weights.tolist()
        form.update_forms(forecaster.forms, race)
        return known


def fitted_weights(
    races: Sequence[np.ndarray], usual: np.ndarray, prior_sd: float = WEIGHT_SD
) -> np.ndarray:
    """Returns the most probable weights by Newton's method, with a normal prior around `usual`.
    Each race is [finisher, feature], in order of finishing."""
    prior = np.linalg.inv(prior_sd**2 * np.eye(len(usual)) + SCALE_SD**2 * np.outer(usual, usual))
    features = np.zeros((len(races), max(map(len, races)), len(usual)))
    for n, race in enumerate(races):
        features[n, : len(race)] = race
    sizes, weights = np.array([len(race) for race in races]), usual.copy()
    for _ in range(6):
        gradient, hessian = prior @ (usual - weights), prior.copy()
        for place in range(PLACES_FITTED):
            remaining = features[sizes > place + 1, place:]
            if not len(remaining):
                break
            present = np.arange(place, features.shape[1]) < sizes[sizes > place + 1, None]
            scores = np.where(present, remaining @ weights, -np.inf)
            shares = np.exp(scores - scores.max(1, keepdims=True))
            shares /= shares.sum(1, keepdims=True)
            centred = remaining - np.einsum("rs,rsf->rf", shares, remaining)[:, None]
            importance = 0.6**place  # the forecast is of the winner; later places only help
            gradient += importance * centred[:, 0].sum(0)
            flat = (centred * np.sqrt(shares)[..., None]).reshape(-1, len(usual))
            hessian += importance * flat.T @ flat
        step = np.linalg.solve(hessian, gradient)
        weights += step / max(abs(step).max() / 0.5, 1)
    return weights
