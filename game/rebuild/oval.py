"""The racing line of rebuilt skaters: wide on entry, tight at the apex, with eased corners."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.rink.model import Track

APEX_ROOM = 0.3  # m outside the apex block
EASING = 8.0  # m over which a corner tightens, so that a wider skater's speed never jumps
RADIUS_BY_ROOT_SPEED = 2.55  # m per √(m/s); it grows slowly, as faster skaters also grip better
POINTS = 300  # in a quarter of the lap


class Oval(NamedTuple):
    """One lap from the finish line, at even steps. The last point repeats the first."""

    length: float  # m
    half_width: float  # m from the rink's centre to a straight
    x: np.ndarray
    y: np.ndarray
    heading: np.ndarray  # rad


def oval_for(track: Track, speed: float) -> Oval:
    """Return the line for a race whose fastest laps are at `speed` [m/s]."""
    tightest = track.block_radius + APEX_ROOM
    widest = min(tightest + track.straight / 4, track.rink_width / 2 - 4.5)
    radius = max(min(RADIUS_BY_ROOT_SPEED * math.sqrt(speed), widest), tightest)
    return _oval(track.straight, tightest, math.ceil(radius * 10) / 10)


@lru_cache(maxsize=64)
def _oval(straight: float, tightest: float, radius: float) -> Oval:
    easing = min(EASING, straight / 3)
    turning = math.pi / 2 * radius + easing / 2  # m from the end of a straight to the apex

    def heading_after(metres: np.ndarray) -> np.ndarray:
        eased = metres.clip(0, easing)
        return np.asarray((eased**2 / (2 * easing) + (metres - easing).clip(0)) / radius)

    middles = heading_after((np.arange(POINTS) + 0.5) * turning / POINTS)
    depth, half_width = (turning * way(middles).mean() for way in (np.cos, np.sin))
    flat = straight / 2 + tightest - depth  # m from the finish line to the end of the straight

    step = (flat + turning) / POINTS
    quarter = heading_after((np.arange(POINTS) + 0.5) * step - flat)
    half = np.concatenate([quarter, math.pi - quarter[::-1]])
    middles = np.concatenate([half, math.pi + half])
    x, y = (np.append(0, np.cumsum(step * way(middles))) for way in (np.cos, np.sin))
    heading = np.concatenate([[0], (middles[1:] + middles[:-1]) / 2, [math.tau]])
    return Oval(4 * POINTS * step, half_width, x, y - half_width, heading)
