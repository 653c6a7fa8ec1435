"""The rhythm of a skater's legs. It is not recorded, but follows from their effort and speed."""

import numpy as np

from game.recordings.replay import Replay
from game.rink.actions import EFFORT_OF, GLIDE
from game.rink.state import TICK, Phase

EASY_CADENCE = 0.55  # pairs of strokes a second
FLAT_OUT_EXTRA = 0.45  # what skating flat out adds to that
START_EXTRA = 1.2  # what running from a standstill adds again
START_FADED_SPEED = 9.0  # m/s at which that has faded to nothing
RELAY_CADENCE, RELAY_START = 0.8, 4.0  # pairs of strokes a second; and s in which the extra fades
STAGGER = 0.37  # pairs of strokes by which neighbouring seats are out of step


def pushing(states: np.ndarray) -> np.ndarray:
    """Return how hard each SKATER is pushing, from 0 in a glide to 1 flat out."""
    working = (EFFORT_OF[states["action"]] > GLIDE) & (states["down"] == 0)
    working &= (states["phase"] != Phase.FINISHED) & (states["phase"] != Phase.STOPPED)
    working &= states["speed"] > 0
    return np.asarray(working * (0.4 + 0.6 * states["exertion"].clip(0, 1)))


def strides(states: np.ndarray) -> np.ndarray:
    """Return the pairs of strokes [tick, seat] that have been made since the gun."""
    effort = pushing(states)
    running = START_EXTRA * (1 - states["speed"] / START_FADED_SPEED).clip(0)
    cadence = (effort > 0) * (EASY_CADENCE + effort * (FLAT_OUT_EXTRA + running))
    return np.asarray(cadence.cumsum(0) * TICK + STAGGER * np.arange(states.shape[1]))


def strides_at(replay: Replay, ticks: np.ndarray, skaters: int) -> np.ndarray:
    """The same for these `ticks`, in rising order. A relay is too long to add up for every frame,
    so its `skaters` keep an even rhythm."""
    if not replay.relay:
        return np.asarray(strides(replay.states[: ticks[-1] + 1])[ticks])
    time, start = ticks * TICK, np.minimum(ticks * TICK, RELAY_START)
    made = RELAY_CADENCE * time + START_EXTRA * start * (1 - start / RELAY_START / 2)
    return np.asarray(made[:, None] + STAGGER * np.arange(skaters))
