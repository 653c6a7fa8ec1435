"""Each pilot among a field of each other, and the ratings that best explain who won."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from agents.evaluation.win_rates import evaluate
from game.racing.pilots import load_pilot
from game.settings.config import Config
from game.support.parallel import in_parallel

RIVALS = 4
TENFOLD = 400  # points of rating that make a pilot ten times as likely to win
REGULARISATION = 0.05  # so that a pilot who never wins has a rating all the same


class Pairing(NamedTuple):
    pilot: str
    rivals: str
    wins: int
    races: int


def pairings(
    names: Sequence[str], config: Config, distance: int, seeds: np.ndarray
) -> Iterator[Pairing]:
    def race(pilot: str, rivals: str) -> Pairing:
        bodies = config.same_bodies(count=1 + RIVALS)
        own, others = load_pilot(pilot), load_pilot(rivals)
        figures = evaluate(own, config, distance, seeds, bodies=bodies, rivals=others)
        return Pairing(pilot, rivals, round(figures["win_rate"] * len(seeds)), len(seeds))

    with threadpool_limits(1):
        yield from in_parallel(partial(race, *pair) for pair in itertools.permutations(names, 2))


def ratings(table: Sequence[Pairing]) -> dict[str, int]:
    """The best first, with a mean of 0. A skater's chance of winning is taken to be their share of
    the field's strength, and a rating is the logarithm of a strength."""
    names = list(dict.fromkeys(row.pilot for row in table))
    own, others = np.array([[names.index(r.pilot), names.index(r.rivals)] for r in table]).T
    wins, races = np.array([[row.wins, row.races] for row in table]).T

    def negative_log_likelihood(strengths: np.ndarray) -> float:
        odds = strengths[own] - strengths[others] - np.log(RIVALS)
        unlikely = races * np.logaddexp(0, odds) - wins * odds
        return float(unlikely.sum() + REGULARISATION * (strengths**2).sum())

    best = minimize(negative_log_likelihood, np.zeros(len(names))).x
    points = (best - best.mean()) * TENFOLD / np.log(10)
    return {names[n]: round(points[n]) for n in np.argsort(-points)}
