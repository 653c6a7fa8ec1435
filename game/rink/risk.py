"""The risk of losing an edge. It needs no compiler, so that the window can show it."""

import math

from game.rink.model import Physics

LEAST_RISKY = 0.6  # strain below which nobody loses an edge


def falls_a_second(strain: float, fitness: float, physics: Physics) -> float:
    """Compiled code calls it as `balance.fall_risk`."""
    if strain < LEAST_RISKY:
        return 0.0
    over = strain + physics.tired_strain * (1 - fitness) - 1
    return physics.fall_rate * math.exp(min(math.log(2.0) * over / physics.risk_doubling, 50.0))
