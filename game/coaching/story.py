"""What happened in a race: its passes, its contacts, and each skater's curves for the charts."""

from typing import NamedTuple

import numpy as np

from game.recordings.replay import Replay
from game.rink.results import passing_times
from game.rink.state import TICK, Phase

PASS_MARGIN = 0.5  # m ahead that completes a pass, so that skating abreast is not many passes
FIRST_STRIDES = 15.0  # m from the start within which no pass is counted


class Pass(NamedTuple):
    time: float  # s
    seat: int
    passed: int


def passes(states: np.ndarray) -> list[Pass]:
    """Find the passes in SKATER [tick, seat]. Their times count from its first tick."""
    progress, racing = states["progress"].copy(), states["phase"] == Phase.RACING
    found = []
    for first, second in zip(*np.triu_indices(progress.shape[1], 1), strict=True):
        lead = progress[:, first] - progress[:, second]
        both = racing[:, first] & racing[:, second] & (progress[:, first] > FIRST_STRIDES)
        clear = np.flatnonzero(both & (abs(lead) > PASS_MARGIN))
        for tick in clear[1:][np.diff(lead[clear] > 0)]:
            seats = (first, second) if lead[tick] > 0 else (second, first)
            found.append(Pass(float(tick * TICK), *map(int, seats)))
    return sorted(found)


def contacts(replay: Replay) -> list[float]:
    """Return the times [s] at which two skaters touched."""
    touching = ((replay.states["impact"] > 0) & (replay.states["phase"] == Phase.RACING)).any(1)
    return [float(tick * TICK) for tick in np.flatnonzero(np.diff(touching * 1, prepend=0) > 0)]


def curves(replay: Replay, seat: int) -> dict[str, np.ndarray]:
    """Return speed [km/h], fitness [%] and gap [s] to the front by tick, and NaN after the race."""
    own = replay.states[:, seat]
    front = replay.states["progress"].max(1)
    gap = np.arange(len(own)) * TICK - passing_times(front, own["progress"])
    values = {
        "speed": own["speed"] * 3.6,
        "fitness": own["fitness"] * 100,
        "gap": np.where(own["progress"] > 0.5, gap, 0).clip(0),
    }
    racing = own["phase"] == Phase.RACING
    return {name: np.where(racing, row, np.nan) for name, row in values.items()}
