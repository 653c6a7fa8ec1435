"""Scores each skater at each crossing of the line, from what was known by then.

A skater's score weighs how often real skaters won from that place, their gap, their last lap, and
their form in the season. The weights are fitted again as the season grows.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from game.season.forecast import Prospects, fitted_weights
from game.sport.laps import had_incident
from game.sport.race import Race
from game.support import paths

STAGES = 1, 2, 3, 5, 8  # each stage of a race begins at so many laps to go, and has its own weights
# The weights are for the place, the place times the share of well-known skaters, the form, the gap
# and the last lap. They were fitted to real races: python -m benchmarks.race_chances SHEET fit
USUAL_WEIGHTS = (
    (0.89, -0.06, 0.44, 2.41, 1.55),
    (0.86, -0.13, 0.64, 1.48, 1.48),
    (0.86, -0.29, 0.83, 0.82, 1.05),
    (1.08, -0.63, 0.94, 0.12, 0.37),
    (0.62, -0.51, 0.99, -0.29, 0.12),
)
USUAL_GAP, GAP_SCALE = 0.14, 0.25  # s between places; s beyond which a gap counts for less and less
ADRIFT, ADRIFT_COST = 1.2, 3.0  # s behind the pack, and log-odds for each second more at the bell
LEAST_SHARE = 0.004  # floor on the share of wins from a place, since the real table has zeros
RACES_FITTED = 800

Splits = Sequence[Sequence[float]]  # s, for each starter as far as they came


@cache
def _real_tables() -> dict[int, list[list[float]]]:
    """Returns, by distance, the share of real skaters who won from each [crossing][place]."""
    text = (paths.ASSETS / "real_racecraft.json").read_text(encoding="utf-8")
    events = json.loads(text)["events"]
    return {int(name): event["wins_by_crossing_and_place"] for name, event in events.items()}


def wins_by_place(distance: int, to_go: int) -> np.ndarray:
    """Returns the share of wins from each place, in real races of the nearest distance. It is
    smoothed so that, from second place on, a later place never does better."""
    tables = _real_tables()
    table = tables[min(tables, key=lambda other: abs(other - distance))]
    shares = np.array([*table[max(len(table) - to_go, 0)], *[0.0] * 16])
    shares[1:] = np.minimum.accumulate(shares[1:])
    for place in range(1, len(shares)):  # places that few races had
        shares[place] = max(shares[place], shares[place - 1] * (0.75 if to_go > 5 else 0.05))
    return np.asarray(np.maximum(shares, LEAST_SHARE / 2.0 ** np.arange(len(shares))))


def stage_of(to_go: int) -> int:
    return int(np.searchsorted(STAGES, to_go, "right")) - 1


def _compressed(seconds: np.ndarray) -> np.ndarray:
    return np.asarray(np.arcsinh(seconds / GAP_SCALE))


def features_at(
    splits: Splits, crossing: int, to_go: int, distance: int, prospects: Prospects
) -> tuple[np.ndarray, np.ndarray]:
    """Returns [starter, feature], and each score's penalty for being far behind the pack. It uses
    nothing later than the crossing. Whoever has not reached it counts as far behind."""
    reached = np.array([len(row) > crossing for row in splits])
    times = np.array([row[crossing] if len(row) > crossing else np.inf for row in splits])
    times = np.where(reached, times, times[reached].max(initial=0) + 60)
    before = np.array([row[crossing - 1] if 0 < crossing < len(row) else 0.0 for row in splits])
    places = (times[:, None] > times).sum(1)
    beyond = times - times.min() - USUAL_GAP * places
    laps = (times - before - np.median(times - before)) * (crossing > 0)
    by_place = np.log(wins_by_place(distance, to_go)[places])
    known = float(np.mean(prospects.score_sds < 1))
    columns = by_place, by_place * known, prospects.form, -_compressed(beyond), -_compressed(laps)
    adrift = ADRIFT_COST / to_go * np.maximum(beyond - np.median(beyond) - ADRIFT, 0)
    return np.array(columns).T, adrift


def training_examples(race: Race, prospects: Prospects) -> list[tuple[int, np.ndarray]]:
    """Returns training examples: each crossing's stage, and the features of the skaters without a
    fall or a penalty, the winner first. `prospects` covers all starters, in order of finishing."""
    starters = race.starters
    clean = np.array([not had_incident(race, result) for result in starters])
    count = max(len(result.splits) for result in starters)
    incomplete = np.array([len(result.splits) < count for result in starters])
    if clean.sum() < 2 or (clean & incomplete).any():
        return []
    splits, examples = [result.splits for result in starters], []
    for crossing in range(count - 1):
        to_go = count - 1 - crossing
        features = features_at(splits, crossing, to_go, race.distance or 0, prospects)[0]
        examples.append((stage_of(to_go), features[clean]))
    return examples


def _last_fit_count(count: int) -> int:
    """Returns the last count of races, up to `count`, at which the weights are fitted. The counts
    are fixed, so that the weights do not depend on when they were asked for."""
    fitted, following = 0, 30
    while following <= count:
        fitted, following = following, following + following // 3
    return fitted


class RaceChances:
    """Learns the weights of the features from races, which it is given in order of time."""

    def __init__(self, count: int = 0, weights: np.ndarray | None = None) -> None:
        """It can resume after `count` races with splits, of which only the `weights` were kept."""
        self.count = self._forgotten = count
        self._races: list[tuple[Race, Prospects]] = []
        self._examples: dict[int, list[tuple[int, np.ndarray]]] = {}
        self._fitted_on = _last_fit_count(count)
        self._weights = np.array(USUAL_WEIGHTS) if weights is None else weights

    def can_learn(self, races: Iterable[Race]) -> bool:
        """False if the races make a new fit due, which needs earlier races that were not kept."""
        due = _last_fit_count(self.count + sum(race.has_splits for race in races))
        return not self._forgotten or due == self._fitted_on

    def learn(self, race: Race, prospects: Prospects) -> None:
        if race.has_splits:
            self._races.append((race, prospects))
            self.count += 1

    def _by_stage(self, count: int) -> list[list[np.ndarray]]:
        """Returns the examples from the latest of the first `count` races, by stage."""
        by_stage: list[list[np.ndarray]] = [[] for _ in STAGES]
        for n in range(max(count - RACES_FITTED, 0), count):
            if n not in self._examples:
                self._examples[n] = training_examples(*self._races[n])
            for stage, features in self._examples[n]:
                by_stage[stage].append(features)
        return by_stage

    def weights(self) -> np.ndarray:
        if (count := _last_fit_count(self.count)) != self._fitted_on:
            stages = zip(self._by_stage(count), np.array(USUAL_WEIGHTS), strict=True)
            fitted = [fitted_weights(races, usual) if races else usual for races, usual in stages]
            self._weights = np.array(fitted)
            self._fitted_on = count
        return self._weights
