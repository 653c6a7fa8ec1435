"""Forecasts a whole round, whose heats compete for the same places by time."""

from collections.abc import Sequence

import numpy as np

from game.season.forecast import DRAWS, Chances, Forecaster, chances_in, simulate_race
from game.season.form import Starter, is_sprint
from game.sport.qualifying import Rule

# Weights for the log-odds of the faster time among those at the next place: on the skater's form
# and on their heat's, in a sprint and otherwise. `python -m benchmarks.fit_forecast` fits them.
PACE_WEIGHTS = (0.42, 0.31), (0.26, 0.14)
TROUBLE_COST = 30.0  # log-odds: a time with a fall in it loses to any other


def pace_features(
    forecaster: Forecaster, heats: Sequence[Sequence[Starter]], distance: int
) -> list[np.ndarray]:
    """Returns [starter, feature] for each heat: the skater's form, and the heat's mean form."""
    form = forecaster.prospects([each for heat in heats for each in heat], distance).form
    parts = np.split(form, np.cumsum([len(heat) for heat in heats])[:-1])
    return [np.column_stack([part, np.full(len(part), part.mean())]) for part in parts]


def round_chances(
    forecaster: Forecaster,
    heats: Sequence[Sequence[Starter]],
    distance: int,
    rule: Rule,
    draws: int = DRAWS,
) -> list[Chances]:
    """Returns each heat's chances. Heats that are not given are assumed to be like the others."""
    known = (forecaster.prospects(heat, distance) for heat in heats)
    races = (simulate_race(each.scores, each.score_sds, each.risks, draws) for each in known)
    if not rule.by_time:
        return [chances_in(race, rule.places) for race in races]

    by_place, hopefuls, paces = [], [], []
    for race, features in zip(races, pace_features(forecaster, heats, distance), strict=True):
        hopeful = race.in_place(rule.places + 1)
        pace = features @ PACE_WEIGHTS[not is_sprint(distance)] - TROUBLE_COST * race.in_trouble
        by_place.append(chances_in(race, rule.places))
        hopefuls.append(hopeful)
        paces.append(np.where(hopeful, pace, -np.inf).max(1))
    fastest = _among_the_fastest(paces, rule)
    return [
        Chances(chances.win, np.minimum(chances.advance + hopeful[fast].sum(0) / draws, 1))
        for chances, hopeful, fast in zip(by_place, hopefuls, fastest, strict=False)
    ]


def _among_the_fastest(paces: Sequence[np.ndarray], rule: Rule) -> list[np.ndarray]:
    """Returns, for each heat and draw, whether its skater at the next place goes through."""
    count, draws = max(rule.likely_heats, len(paces)), len(paces[0])
    # All heats use the same random numbers, so each heat's draws are shifted against the others'.
    shifts = [n * draws // count for n in range(count)]
    drawn = np.array([np.roll(paces[n % len(paces)], by) for n, by in enumerate(shifts)])
    drawn += np.random.default_rng(1).gumbel(size=drawn.shape)
    slowest = np.sort(drawn, 0)[-min(rule.by_time, count)]
    return [np.roll(pace >= slowest, -by) for pace, by in zip(drawn, shifts, strict=True)]
