"""A body's best solo race, searched offline with the engine's own actions and physics.

Tick by tick, every kept state tries every action. States that are alike in line and speed compete,
and the one that an even pace would bring home first is kept. The result is a race that can really
be skated, so it is an upper bound on the best time.
"""

import math
from dataclasses import dataclass

import numpy as np

from game.compiler import compiled
from game.rink.actions import ACTION_COUNT, DIRECTION_COUNT
from game.rink.engine import make_move, plan_move
from game.rink.model import BODY, Body, Conditions, Physics, Track
from game.rink.pacing import time_to_go
from game.rink.race import Races
from game.rink.state import MOVE, TICK, Skater
from game.rink.track import board_clearance, clamp, nearest

OFFSET_CELLS, ANGLE_CELLS, SPEED_CELLS = 14, 21, 5
OFFSET_CELL = 0.14  # √m, so that cells are finest at the blocks
ANGLE_CELL = 0.045  # rad
SPEED_CELL = 0.2  # m/s
HOPELESS = 0.3  # s behind the best state at which one is dropped


@dataclass(frozen=True)
class SoloRace:
    time: float  # s
    actions: np.ndarray  # [tick]
    start: Races  # the race at the gun, on which `actions` give `time`


@compiled
def _cell(skater: Skater) -> int:
    offset = min(int(math.sqrt(skater.offset) / OFFSET_CELL), OFFSET_CELLS - 1)
    angle = nearest(skater.heading - skater.tangent, math.tau) / ANGLE_CELL + ANGLE_CELLS / 2
    line = offset * ANGLE_CELLS + int(clamp(angle, 0, ANGLE_CELLS - 1))
    return line * SPEED_CELLS + int(skater.speed / SPEED_CELL) % SPEED_CELLS


@compiled
def _search(
    start: np.ndarray, body: Body, length: float, ticks: int, track: Track, physics: Physics
) -> tuple[float, np.ndarray]:
    cells = OFFSET_CELLS * ANGLE_CELLS * SPEED_CELLS
    states, following = np.zeros(cells, start.dtype), np.zeros(cells, start.dtype)
    origins = np.zeros((ticks, cells), np.int32)  # cell before × ACTION_COUNT + action
    trial, move = start.copy(), np.zeros(1, MOVE)[0]
    skater = trial[0]
    states[0] = start[0]
    kept = np.zeros(1, np.int64)
    best_time, last_tick, origin = math.inf, -1, 0
    for tick in range(ticks):
        now = (tick + 1) * TICK
        times = np.full(cells, math.inf)
        for cell in kept:
            for action in range(DIRECTION_COUNT, ACTION_COUNT):  # alone, nobody brakes
                trial[0] = states[cell]
                plan_move(skater, body, move, action, now, track, physics)
                make_move(skater, move, track)
                near_boards = board_clearance(track, skater.x, skater.y) < physics.skater_width
                if skater.offset < 0 or near_boards:
                    continue
                to_go = length - skater.progress
                if to_go <= 0:
                    time = now + TICK * to_go / (skater.progress - states[cell].progress)
                    if time < best_time:
                        best_time, last_tick, origin = time, tick, int(cell) * ACTION_COUNT + action
                    continue
                time = time_to_go(skater, body, to_go, track, physics)
                into = _cell(skater)
                if time < times[into]:
                    times[into], following[into] = time, trial[0]
                    origins[tick, into] = cell * ACTION_COUNT + action
        if last_tick >= 0:
            break
        kept = np.flatnonzero(times < times.min() + HOPELESS)
        states, following = following, states

    actions = np.zeros(last_tick + 1, np.int64)
    for tick in range(last_tick, -1, -1):
        actions[tick] = origin % ACTION_COUNT
        origin = origins[tick - 1, origin // ACTION_COUNT]
    return best_time, actions


def best_solo(conditions: Conditions, body: Body, distance: float) -> SoloRace:
    """From lane 1, in ordinary form, with the quickest reaction to the gun."""
    races = Races.at_start(conditions, distance, [0], np.full(1, body.record(), BODY))
    races.skaters["form"], races.skaters["reaction"] = 1.0, conditions.rules.fastest_reaction
    length = races.heats["length"][0]
    ticks = int(length / conditions.rules.slowest_pace / TICK)
    time, actions = _search(
        races.skaters[0], races.bodies[0, 0], length, ticks, races.track, races.physics
    )
    return SoloRace(time, actions, races)
