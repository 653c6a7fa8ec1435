"""The rhythm of a skater's legs. It is not recorded, but follows from their effort and speed."""

import numpy as np

from game.rink.actions import EFFORT_OF, GLIDE
from game.rink.state import TICK, Phase

EASY_CADENCE, HARDER_BY = 0.55, 0.45  # pairs of strokes a second; and more when flat out
RUNNING_CADENCE, RUNNING_UNTIL = 1.2, 9.0  # more again from rest; m/s at which that has faded
STAGGER = 0.37  # of a pair, between neighbouring seats


def pushing(states: np.ndarray) -> np.ndarray:
    """For each SKATER, from 0 in a glide to 1 flat out."""
    working = (EFFORT_OF[states["action"]] > GLIDE) & (states["down"] == 0)
    working &= (states["phase"] == Phase.RACING) & (states["speed"] > 0)
    return np.asarray(working * (0.4 + 0.6 * states["exertion"].clip(0, 1)))


def strides(states: np.ndarray) -> np.ndarray:
    """[tick, seat]: the pairs of strokes made since the gun."""
    effort = pushing(states)
    running = RUNNING_CADENCE * (1 - states["speed"] / RUNNING_UNTIL).clip(0)
    cadence = (effort > 0) * (EASY_CADENCE + effort * (HARDER_BY + running))
    return np.asarray(cadence.cumsum(0) * TICK + STAGGER * np.arange(states.shape[1]))
