"""Everyone's chances at each crossing of the line, from what was known at that moment.

A skater's score weighs their place, by how often real skaters won from it; their gap and their last
lap; and what the season had shown of them. The weights are fitted to the season as it grows.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from game.season.forecast import Chances, Prospects, chances_in, drawn_race, fitted_weights
from game.sport.laps import had_trouble
from game.sport.race import Race
from game.support import paths

STAGES = 1, 2, 3, 5, 8  # laps to go from which each has weights of its own
# For the place; the same again, as far as the season knows the field; the season's score; the gap;
# and the last lap. They were fitted to real races: python -m benchmarks.race_chances SHEET fit
USUAL_WEIGHTS = (
    (0.89, -0.06, 0.44, 2.41, 1.55),
    (0.86, -0.13, 0.64, 1.48, 1.48),
    (0.86, -0.29, 0.83, 0.82, 1.05),
    (1.08, -0.63, 0.94, 0.12, 0.37),
    (0.62, -0.51, 0.99, -0.29, 0.12),
)
USUAL_GAP, CLOSE = 0.14, 0.25  # s for each place; and beyond which a second counts for less
ADRIFT, ADRIFT_COST = 1.2, 3.0  # s behind the pack, and log-odds for each second more at the bell
LEAST_SHARE = 0.004  # of wins from a place: the real table has noughts
PENALTIES = 0.5  # share of all trouble that is told only after the race
DRAWS, FITTED_ON = 4000, 800

Splits = Sequence[Sequence[float]]  # s, for each starter as far as they came


@cache
def _real_tables() -> dict[int, list[list[float]]]:
    """By distance: [crossing][place], the share who won."""
    events = json.loads((paths.ASSETS / "real_racecraft.json").read_text(encoding="utf-8"))[
        "events"
    ]
    return {int(name): event["wins_by_crossing_and_place"] for name, event in events.items()}


def wins_by_place(distance: int, to_go: int) -> np.ndarray:
    """In real races of the nearest distance. A later place never does better than the one before,
    but for second against first."""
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
    return np.asarray(np.arcsinh(seconds / CLOSE))


def figures_at(
    splits: Splits, crossing: int, to_go: int, distance: int, prospects: Prospects
) -> tuple[np.ndarray, np.ndarray]:
    """[starter, figure], and what is taken off each score for being adrift. Nothing later than the
    crossing is looked at. Whoever has not reached it counts as far behind."""
    there = np.array([len(own) > crossing for own in splits])
    times = np.array([own[crossing] if len(own) > crossing else np.inf for own in splits])
    times = np.where(there, times, times[there].max(initial=0) + 60)
    before = np.array([own[crossing - 1] if 0 < crossing < len(own) else 0.0 for own in splits])
    places = (times[:, None] > times).sum(1)
    beyond = times - times.min() - USUAL_GAP * places
    laps = (times - before - np.median(times - before)) * (crossing > 0)
    by_place = np.log(wins_by_place(distance, to_go)[places])
    known = float(np.mean(prospects.doubts < 1))
    columns = by_place, by_place * known, prospects.form, -_compressed(beyond), -_compressed(laps)
    adrift = ADRIFT_COST / to_go * np.maximum(beyond - np.median(beyond) - ADRIFT, 0)
    return np.array(columns).T, adrift


def lessons_of(race: Race, prospects: Prospects) -> list[tuple[int, np.ndarray]]:
    """For each crossing: its stage, and the figures of those without trouble, the winner's first.
    `prospects` are of all starters, in order of finishing."""
    starters = [result for result in race.results if result.status != "DNS"]
    clean = np.array([not had_trouble(race, result) for result in starters])
    count = max(len(result.splits) for result in starters)
    if clean.sum() < 2 or any(
        len(r.splits) < count for r, ok in zip(starters, clean, strict=True) if ok
    ):
        return []
    splits, lessons = [result.splits for result in starters], []
    for crossing in range(count - 1):
        to_go = count - 1 - crossing
        figures = figures_at(splits, crossing, to_go, race.distance or 0, prospects)[0]
        lessons.append((stage_of(to_go), figures[clean]))
    return lessons


def _fitted_at(count: int) -> int:
    """The weights are fitted at set counts of races, so that they do not depend on when they were
    asked for. This is the last such count."""
    fitted, following = 0, 30
    while following <= count:
        fitted, following = following, following + following // 3
    return fitted


def _has_splits(race: Race) -> bool:
    return any(result.splits for result in race.results)


class RaceChances:
    """Hears of races in order of time, and knows only those."""

    def __init__(self, count: int = 0, weights: np.ndarray | None = None) -> None:
        """It may go on from `count` races with splits, of which only the `weights` were kept."""
        self.count = self._forgotten = count
        self._races: list[tuple[Race, Prospects]] = []
        self._lessons: dict[int, list[tuple[int, np.ndarray]]] = {}
        self._fitted_on = _fitted_at(count)
        self._weights = np.array(USUAL_WEIGHTS) if weights is None else weights

    def can_learn(self, races: Iterable[Race]) -> bool:
        """Not if they bring a new fit, which would need the races that were not kept."""
        due = _fitted_at(self.count + sum(map(_has_splits, races)))
        return not self._forgotten or due == self._fitted_on

    def learn(self, race: Race, prospects: Prospects) -> None:
        if _has_splits(race):
            self._races.append((race, prospects))
            self.count += 1

    def _by_stage(self, count: int) -> list[list[np.ndarray]]:
        """The lessons of the latest of the first `count` races."""
        by_stage: list[list[np.ndarray]] = [[] for _ in STAGES]
        for n in range(max(count - FITTED_ON, 0), count):
            if n not in self._lessons:
                self._lessons[n] = lessons_of(*self._races[n])
            for stage, figures in self._lessons[n]:
                by_stage[stage].append(figures)
        return by_stage

    def weights(self) -> np.ndarray:
        if (count := _fitted_at(self.count)) != self._fitted_on:
            stages = zip(self._by_stage(count), np.array(USUAL_WEIGHTS), strict=True)
            self._weights = np.array(
                [fitted_weights(own, usual) if own else usual for own, usual in stages]
            )
            self._fitted_on = count
        return self._weights


def chances_at(
    splits: Splits,
    crossing: int,
    crossings: int,
    distance: int,
    prospects: Prospects,
    weights: np.ndarray,
    places: int,
    by_time: float = 0.0,
) -> Chances:
    """`crossing` counts from 0, of so many `crossings` in all. `by_time` is the share of those at
    the next place who go through."""
    to_go = crossings - 1 - crossing
    figures, adrift = figures_at(splits, crossing, to_go, distance, prospects)
    scores = figures @ weights[stage_of(to_go)] - adrift
    risks = prospects.risks * (PENALTIES + (1 - PENALTIES) * min(to_go / 4, 1))
    race = drawn_race(scores, np.zeros(len(scores)), risks, DRAWS)
    # Whoever is adrift may keep the next place, but hardly with a time that goes through.
    return chances_in(race, places, by_time * np.exp(-adrift * to_go / ADRIFT_COST))
