"""Works out how far a skater has gone at each tick, as a smooth curve through their splits.

Each skater has a clock of their own, which runs slow at the start, in a fall and after the finish.
Against that clock the pace changes gently, so that one cubic for each lap is enough.
"""

from typing import NamedTuple

import numpy as np

from game.rink.state import TICK
from game.sport.mishaps import Mishap
from game.support.compiler import compiled

REACTION = 0.2  # s
ACCELERATION_TIME = 2.2  # s in which a skater at rest gains 63% of their pace
RECOVERY_TIME = 2.6  # s; the same after a fall, without the push from a set stance
SLIDE = 2.0  # s from going down to lying still
FALL_AT, FIRST_FALL_AT = 0.25, 0.55  # fraction of the lap, at about its first apex
REJOINING = 5.0  # s to get back to the line
STOPPING_TIME = 6.0  # s from a skater's last split to standing by the boards
RUN_OUT_SLOWING, RUN_OUT_PACE = 15.0, 0.4  # s, and the share of pace that a finisher settles to


class Timetable(NamedTuple):
    clock: np.ndarray  # s on the skater's own clock [tick]
    aside: np.ndarray  # [tick] from 0 on the line to 1 by the boards
    falls: list[tuple[float, float]]  # s of going down and of getting up


def smoothstep(share: np.ndarray) -> np.ndarray:
    share = share.clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def timetable(
    splits: tuple[float, ...], falls: list[Mishap], finishes: bool, ticks: int
) -> Timetable:
    """Work out one skater's own clock, and when they leave the racing line."""
    now = (np.arange(ticks) - 0.5) * TICK  # the middle of the tick that leads to each row
    rate, aside, times_down = _accelerating(now - REACTION, ACCELERATION_TIME), np.zeros(ticks), []
    for lap, loss, _ in falls:
        began = splits[lap - 1] if lap else 0.0
        down = began + (FALL_AT if lap else FIRST_FALL_AT) * (splits[lap] - began - loss)
        up = down + SLIDE / 2 + loss - RECOVERY_TIME
        rate *= (1 - (now - down) / SLIDE).clip(0, 1) + _accelerating(now - up, RECOVERY_TIME)
        aside += smoothstep((now - down) / SLIDE) * (1 - smoothstep((now - up - 1) / REJOINING))
        times_down.append((down, up))
    after = (now - splits[-1]).clip(0)
    if finishes:
        rate *= RUN_OUT_PACE + (1 - RUN_OUT_PACE) * np.exp(-after / RUN_OUT_SLOWING)
    else:
        rate *= 1 - smoothstep(after / STOPPING_TIME)
        aside = np.maximum(aside, smoothstep(2 * after / STOPPING_TIME))
    return Timetable(np.cumsum(rate) * TICK, aside.clip(0, 1), times_down)


def _accelerating(since: np.ndarray, time: float) -> np.ndarray:
    return np.asarray(1 - np.exp(-since.clip(0) / time))


@compiled
def at_time(column: np.ndarray, time: float) -> float:
    tick = min(int(time / TICK), len(column) - 2)
    return float(column[tick] + (time / TICK - tick) * (column[tick + 1] - column[tick]))


@compiled
def distances(clock: np.ndarray, splits: np.ndarray, metres: np.ndarray) -> np.ndarray:
    """Return the distance covered at each tick, so that `metres` are reached at `splits` [s]."""
    laps = len(splits)
    times, reached, paces = np.zeros(laps + 1), np.zeros(laps + 1), np.zeros(laps + 1)
    means = np.zeros(laps)
    for lap in range(laps):
        times[lap + 1], reached[lap + 1] = at_time(clock, splits[lap]), metres[lap]
        means[lap] = (reached[lap + 1] - reached[lap]) / (times[lap + 1] - times[lap])
    for line in range(1, laps + 1):
        before, after = means[line - 1], means[min(line, laps - 1)]
        paces[line] = min((before + after) / 2, 1.5 * min(before, after))
    paces[0] = max(1.5 * means[0] - paces[1] / 2, 0.0)
    paces[laps] = 1.5 * means[laps - 1] - paces[laps - 1] / 2

    covered, lap = np.zeros(len(clock)), 0
    for tick in range(len(clock)):
        while lap < laps and clock[tick] > times[lap + 1]:
            lap += 1
        since = clock[tick] - times[lap]
        pace = paces[lap]
        if lap < laps:
            share = since / (times[lap + 1] - times[lap])
            pace += (3 * means[lap] - 2 * paces[lap] - paces[lap + 1]) * share
            pace += (paces[lap] + paces[lap + 1] - 2 * means[lap]) * share * share
        covered[tick] = reached[lap] + pace * since
    return covered
