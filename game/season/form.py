"""Tracks each skater's rating and speed through the season, and makes the forecast's features."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from game.season.estimates import Estimate, order_derivatives, update_times, variance_on
from game.season.races import SeasonRace
from game.sport.laps import had_incident, laps_of
from game.sport.race import Race
from game.sport.result import Result

SPRINT_UP_TO = 600  # m
# A rating has a general part and a part for each distance. For each, these are the variance of a
# newcomer's and the variance that a year adds, in log-odds.
GENERAL_PRIOR, DISTANCE_PRIOR = (4.0, 0.5), (0.35, 0.094)
LANE_EFFECT = 0.19, 0.08  # log-odds for each lane further in, in a sprint and otherwise
TIME_PRIOR, TIME_DRIFT = 0.08**2, 0.012**2  # variances of the logarithm of a time
# Standard deviations of the logarithms of a skater's time, opener, best lap, and best lap at any
# distance, from race to race.
SKATER_NOISE = 0.007, 0.025, 0.011, 0.012
PERCENT, GAP_SCALE = 0.01, 1.5  # gaps are in percent; one beyond GAP_SCALE counts for less and less
RATING_ZERO, RATING_SCALE = 1500, 400 / math.log(10)

# Each feature with its prior weight, in a sprint and in a longer race.
# These and the variances were fitted to real races: python -m benchmarks.fit_forecast SHEET
USUAL_WEIGHTS = {
    "rating": (0.56, 0.75),
    "time": (0.1, 0.09),
    "best time": (0.08, 0.03),
    "opener": (0.21, -0.04),
    "best lap": (0.03, 0.12),
    "best lap at any distance": (0.41, 0.49),
    "sprint time": (0.0, 0.01),
    "lane": (0.32, 0.04),
    "experience": (0.02, -0.03),
    "newcomer": (-0.19, -0.39),
}


class Starter(NamedTuple):
    athlete: int | None  # None for one whom the season does not know
    lane: int | None


class Form(BaseModel):
    starts: int = 0
    troubles: int = 0  # starts with a fall, a penalty or no finish
    estimates: dict[str, Estimate] = Field(default_factory=dict)  # by names such as "time 500"
    best_times: dict[int, float] = Field(default_factory=dict)  # by distance, as logarithms

    def strength(self, distance: int) -> float:
        """Returns the rating at that distance, in log-odds."""
        parts = (self.estimates.get(name) for name in ("rating", f"rating {distance}"))
        return sum(part[0] for part in parts if part)

    def rating(self, distance: int) -> int:
        return round(RATING_ZERO + RATING_SCALE * self.strength(distance))


Forms = dict[int, Form]  # by athlete


def is_sprint(distance: int) -> bool:
    return 0 < distance <= SPRINT_UP_TO


def starters_of(race: SeasonRace) -> list[Starter]:
    """Returns those who started, in order of finishing."""
    has_lanes = race.race.has_lanes
    return [Starter(n, r.lane if has_lanes else None) for n, r in race.skaters if r.status != "DNS"]


def _lane_feature(starters: Sequence[Starter]) -> list[float]:
    """Returns the feature of the lanes. Each lane further out costs less than the one before."""
    return [-3.2 * math.sqrt(starter.lane or 1) for starter in starters]


def _gaps(estimates: Sequence[Estimate | None]) -> list[float]:
    """Returns how much faster each is than the mean, in percent, shrunk by its uncertainty."""
    known = [estimate for estimate in estimates if estimate]
    if len(known) < 2:
        return [0.0] * len(estimates)
    middle = sum(estimate[0] for estimate in known) / len(known)
    spread = sum((estimate[0] - middle) ** 2 for estimate in known) / len(known) + PERCENT**2
    gaps = ((middle - e[0]) * spread / (spread + e[1]) / PERCENT if e else 0.0 for e in estimates)
    return [GAP_SCALE * math.asinh(gap / GAP_SCALE) for gap in gaps]


def features_of(known: Sequence[Form], starters: Sequence[Starter], distance: int) -> np.ndarray:
    """Returns [starter, feature], in the order of USUAL_WEIGHTS. More is better."""

    def gaps(name: str) -> list[float]:
        return _gaps([form.estimates.get(name) for form in known])

    def with_newcomers_midway(values: list[float]) -> list[float]:
        """Gives newcomers the mean, since a race's field shows their likely class."""
        raced = [value for value, form in zip(values, known, strict=True) if form.starts]
        middle = sum(raced) / max(len(raced), 1)
        return [value if form.starts else middle for value, form in zip(values, known, strict=True)]

    bests = (form.best_times.get(distance) for form in known)
    columns = (
        with_newcomers_midway([form.strength(distance) for form in known]),
        gaps(f"time {distance}"),
        _gaps([[best, 0.0] if best else None for best in bests]),
        gaps(f"opener {distance}"),
        gaps(f"best lap {distance}"),
        gaps("best lap"),
        gaps("time 500") if distance != 500 else [0.0] * len(known),
        _lane_feature(starters),
        [math.log1p(form.starts) for form in known],
        [float(not form.starts) for form in known],
    )
    features = np.array(columns).T
    return np.asarray(features - features.mean(0))


def update_forms(forms: Forms, race: SeasonRace) -> None:
    """Updates the skaters' forms. A fall or a penalty shows nothing of a skater's strength."""
    distance, day, clean = race.race.distance or 0, race.day.toordinal(), []
    for athlete, result in race.skaters:
        form = forms.get(athlete or 0) or Form()
        if athlete is not None:
            forms[athlete] = form
        if result.status != "DNS":
            form.starts += 1
            if had_incident(race.race, result):
                form.troubles += 1
            else:
                clean.append((form, result))
    if len(clean) > 1:
        _learn_ratings(clean, race.race, day)
    if distance:
        _learn_times(clean, distance, day)


def _estimate(
    form: Form, name: str, day: int, mean: float, variance: float, drift: float
) -> Estimate:
    estimate = form.estimates.setdefault(name, [mean, variance, day])
    estimate[1:] = variance_on(estimate, day, drift, variance), max(day, estimate[2])
    return estimate


def _learn_ratings(clean: list[tuple[Form, Result]], race: Race, day: int) -> None:
    """Takes an approximate Bayesian step on the ratings, from the order of finishing."""
    distance = race.distance or 0
    rated = [form.estimates["rating"][0] for form, _ in clean if "rating" in form.estimates]
    like_the_field = sum(rated) / (len(rated) + 1)
    general = [_estimate(form, "rating", day, like_the_field, *GENERAL_PRIOR) for form, _ in clean]
    special = [_estimate(f, f"rating {distance}", day, 0.0, *DISTANCE_PRIOR) for f, _ in clean]
    parts = list(zip(general, special, strict=True))
    lanes = _lane_feature([Starter(None, r.lane if race.has_lanes else None) for _, r in clean])
    worth = LANE_EFFECT[not is_sprint(distance)]
    # Beating someone of whom little is known says less.
    scale = math.sqrt(1 + sum(a[1] + b[1] for a, b in parts) / len(parts) / 2)
    by_lane = zip(parts, lanes, strict=True)
    strengths = [(a[0] + b[0] + worth * lane) / scale for (a, b), lane in by_lane]
    for pair, (gradient, curvature) in zip(parts, order_derivatives(strengths), strict=True):
        gain = 1 / (1 + (pair[0][1] + pair[1][1]) * curvature / scale**2)
        for part in pair:
            part[0] += part[1] * gain * gradient / scale
            part[1] *= 1 - part[1] * gain * curvature / scale**2


def _learn_times(clean: list[tuple[Form, Result]], distance: int, day: int) -> None:
    timed = [(form, result.time) for form, result in clean if result.time]
    with_laps = [(form, laps) for form, result in clean if len(laps := laps_of(result)) > 2]
    best_laps = [(form, min(laps[1:])) for form, laps in with_laps]
    sprint = is_sprint(distance)
    openers = [(form, laps[0]) for form, laps in with_laps]
    # Each measure comes with the standard deviation of the effect of the whole race.
    measures = (
        (f"time {distance}", timed, 0.01 if sprint else 0.04),
        (f"opener {distance}", openers, 0.02 if sprint else 0.1),
        (f"best lap {distance}", best_laps, 0.011 if sprint else 0.022),
        ("best lap", best_laps, 0.035),
    )
    for (name, seen, shared), noise in zip(measures, SKATER_NOISE, strict=True):
        if seen:
            logs = [math.log(value) for _, value in seen]
            usual = statistics.median(logs)
            estimates = [_estimate(f, name, day, usual, TIME_PRIOR, TIME_DRIFT) for f, _ in seen]
            update_times(estimates, logs, noise**2, shared**2)
    for form, time in timed:
        form.best_times[distance] = min(math.log(time), form.best_times.get(distance, math.inf))
