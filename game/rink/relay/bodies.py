"""Invented teams. Teams differ as the skaters of an individual race do, and their members too."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from game.rink.bodies import WHOLE_FIELD, scale
from game.rink.chance import Draw, bell
from game.rink.model import BODY, Body, Spread
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled

WITHIN_A_TEAM = 0.03  # the standard deviation of the logarithm of a member's strength
OF_THE_RACE, OF_THE_TEAM, OF_THE_MEMBER = range(3)  # occasions of the draw


def drawn_teams(usual: Sequence[Body], spread: Spread, seeds: ArrayLike, teams: int) -> np.ndarray:
    """BODY [race, member]. `usual` has a body for each place in the order of skating."""
    seeds, records = np.asarray(seeds, np.int64), np.array([b.record() for b in usual], BODY)
    bodies = np.zeros((len(seeds), TEAM_SIZE * teams), BODY)
    _draw(bodies, records, spread.record(), seeds)
    return bodies


@compiled
def _draw(bodies: np.ndarray, usual: np.ndarray, spread: Spread, seeds: np.ndarray) -> None:
    for race, seed in enumerate(seeds):
        level = spread.heat * bell(seed, WHOLE_FIELD, Draw.STRENGTH.value, OF_THE_RACE)
        for seat in range(bodies.shape[1]):
            team = spread.strength * bell(seed, seat // TEAM_SIZE, Draw.STRENGTH.value, OF_THE_TEAM)
            own = WITHIN_A_TEAM * bell(seed, seat, Draw.STRENGTH.value, OF_THE_MEMBER)
            burst = np.exp(spread.burst * bell(seed, seat, Draw.BURST.value, 0))
            strength = np.exp(level + team + own)
            scale(bodies[race, seat], usual[seat % TEAM_SIZE], strength, burst)
