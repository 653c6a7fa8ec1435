"""Estimates a body for each skater of a rebuilt race."""

from collections.abc import Sequence

import numpy as np

from game.rebuild.fitting import Performance, rough_fit
from game.recordings.facts import Origin
from game.rink.bodies import STRONGEST, WEAKEST, median_body, relative
from game.rink.model import Body
from game.rink.pacing import solo_estimate
from game.rink.state import TICK
from game.settings.config import Config
from game.sport.result import Result

STANDING_START = 2.8  # s that a standing start usually costs


def performance_of(
    states: np.ndarray, skater: Result, distance: int, origin: Origin
) -> Performance | None:
    """Summarise one skater's states. Return None if they fell or stopped before the first split."""
    fell = min((fall.down for fall in origin.falls if fall.lane == skater.lane), default=np.inf)
    lines = sum(split < fell for split in skater.splits)
    if not lines:
        return None
    first, last = (round(skater.splits[n] / TICK) for n in (0, lines - 1))
    progress = states["progress"]
    path_ratio = (
        states["speed"][first:last].sum() * TICK / max(np.ptp(progress[first : last + 1]), 1.0)
    )
    return Performance(distance, skater.lane, lines, progress, states["shelter"], float(path_ratio))


def bodies_of(
    states: np.ndarray, seated: Sequence[Result], distance: int, origin: Origin, config: Config
) -> list[Body]:
    """Fit a body to each skater. One who fell or stopped before the second split gets the field's
    median body, since the start alone says little."""
    fitted: dict[int, Body] = {}
    for seat, skater in enumerate(seated):
        performance = performance_of(states[:, seat], skater, distance, origin)
        if performance and (performance.lines > 1 or distance < 2 * config.track.lap):
            fitted[seat] = rough_fit(performance, config.body(), config.conditions)
    if len(fitted) == len(seated):
        return list(fitted.values())
    usual = median_body(list(fitted.values())) if fitted else _by_best_lap(seated, distance, config)
    return [fitted.get(seat, usual) for seat in range(len(seated))]


def _by_best_lap(seated: Sequence[Result], distance: int, config: Config) -> Body:
    """Choose a body by the fastest lap of the race, for when nobody's body can be fitted."""
    laps = [lap for skater in seated for lap in np.diff(skater.splits)]
    if not laps:
        return config.body()
    time = STANDING_START + min(laps) * distance / config.track.lap
    candidates = [relative(config.body(), s) for s in np.geomspace(2 * WEAKEST, STRONGEST, 60)]
    return min(candidates, key=lambda b: abs(solo_estimate(b, distance, config.conditions) - time))
