"""What happened in a race: its passes and contacts, each skater's curves, and places in words."""

from typing import NamedTuple

import numpy as np

from game.recordings.replay import Replay
from game.rink.results import passing_times
from game.rink.state import TICK, Phase

CLEAR = 0.5  # m ahead from which a pass is made, so that skating abreast is not many
FIRST_STRIDES = 15.0  # m, before which there is no order to change


class Pass(NamedTuple):
    time: float  # s
    seat: int
    passed: int


def passes(states: np.ndarray) -> list[Pass]:
    """In SKATER [tick, seat], timed from their first tick."""
    progress, racing = states["progress"].copy(), states["phase"] == Phase.RACING
    found = []
    for first, second in zip(*np.triu_indices(progress.shape[1], 1), strict=True):
        lead = progress[:, first] - progress[:, second]
        both = racing[:, first] & racing[:, second] & (progress[:, first] > FIRST_STRIDES)
        clear = np.flatnonzero(both & (abs(lead) > CLEAR))
        for tick in clear[1:][np.diff(lead[clear] > 0)]:
            seats = (first, second) if lead[tick] > 0 else (second, first)
            found.append(Pass(float(tick * TICK), *map(int, seats)))
    return sorted(found)


def contacts(replay: Replay) -> list[float]:
    """Seconds at which two skaters came together."""
    touching = ((replay.states["impact"] > 0) & (replay.states["phase"] == Phase.RACING)).any(1)
    return [float(tick * TICK) for tick in np.flatnonzero(np.diff(touching * 1, prepend=0) > 0)]


def curves(replay: Replay, seat: int) -> dict[str, np.ndarray]:
    """[tick], and NaN once the skater's race is over. The gap is the seconds since the first
    skater passed the same spot."""
    own = replay.states[:, seat]
    front = replay.states["progress"].max(1)
    gap = np.arange(len(own)) * TICK - passing_times(front, own["progress"])
    values = {
        "speed": own["speed"] * 3.6,
        "fitness": own["fitness"] * 100,
        "gap": np.where(own["progress"] > 0.5, gap, 0).clip(0),
    }
    return {
        name: np.where(own["phase"] == Phase.RACING, row, np.nan) for name, row in values.items()
    }
