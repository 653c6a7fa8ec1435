"""A body's best solo race, found by beam search with the engine's own actions and physics. At each
tick every kept state tries its actions. The new states are sorted into cells by offset, angle and
speed, and each cell keeps the one that an even pace would finish soonest. The result can really be
skated, so it is an upper bound on the best time."""

import math
from dataclasses import dataclass

import numpy as np

from game.rink.actions import (
    ACTION_COUNT,
    ACTION_OF,
    BRAKE,
    DIRECTION_COUNT,
    EFFORT_OF,
    FLAT_OUT,
    GLIDE,
    HOLD,
)
from game.rink.engine import make_move, plan_move, steer
from game.rink.model import BODY, Body, Conditions, Physics, Track
from game.rink.pacing import time_to_go
from game.rink.race import Races
from game.rink.skater import track_heading
from game.rink.state import MOVE, TICK, Move, Skater, blank
from game.rink.track import board_clearance, clamp, wrap_signed
from game.support.compiler import compiled

OFFSET_CELLS, ANGLE_CELLS, SPEED_CELLS = 14, 21, 5  # how many cells there are along each axis
OFFSET_CELL = 0.14  # a cell's width in √m, so that cells are finest at the blocks
ANGLE_CELL = 0.045  # rad
SPEED_CELL = 0.2  # m/s
BEAM_WIDTH = 0.15  # s behind the best state at which a state is dropped
WIDE = 2.0  # m from the blocks beyond which a state is penalised
WIDE_COST = 0.15  # s for each further metre
SPEED_STEP, FITNESS_STEP = 0.4, 0.002  # the finite differences that `_time_gradient` takes


@dataclass(frozen=True)
class SoloRace:
    time: float  # s
    progress: np.ndarray  # m [tick], from the gun
    actions: np.ndarray  # [tick]
    start: Races  # the race at the gun, on which `actions` give `time`


@compiled
def _cell(skater: Skater) -> int:
    offset = min(int(math.sqrt(skater.offset) / OFFSET_CELL), OFFSET_CELLS - 1)
    angle = wrap_signed(skater.heading - skater.tangent, math.tau) / ANGLE_CELL + ANGLE_CELLS / 2
    line = offset * ANGLE_CELLS + int(clamp(angle, 0, ANGLE_CELLS - 1))
    return line * SPEED_CELLS + int(skater.speed / SPEED_CELL) % SPEED_CELLS


@compiled
def _time_gradient(
    skater: Skater, body: Body, to_go: float, track: Track, physics: Physics
) -> tuple[float, float, float, float]:
    """Return the coefficients of progress, fitness, speed and speed squared in the time to go. One
    tick's states are so alike that these rank them as `time_to_go` would, ten times faster."""
    times = np.empty(5)  # as it is, faster, slower, fitter, and a metre further on
    speed, fitness = skater.speed, skater.fitness
    for n in range(5):
        skater.speed = speed + SPEED_STEP * ((n == 1) - (n == 2))
        skater.fitness = fitness + FITNESS_STEP * (n == 3)
        times[n] = time_to_go(skater, body, max(to_go, 3.0) - (n == 4), track, physics)
    skater.speed, skater.fitness = speed, fitness
    squared = (times[1] + times[2] - 2 * times[0]) / (2 * SPEED_STEP**2)
    linear = (times[1] - times[2]) / (2 * SPEED_STEP) - 2 * squared * speed
    return times[4] - times[0], (times[3] - times[0]) / FITNESS_STEP, linear, squared


@compiled
def _search(
    start: np.ndarray,
    body: Body,
    length: float,
    ticks: int,
    move: Move,
    track: Track,
    physics: Physics,
) -> tuple[float, np.ndarray]:
    cells = OFFSET_CELLS * ANGLE_CELLS * SPEED_CELLS
    states, next_states = np.zeros(cells, start.dtype), np.zeros(cells, start.dtype)
    parents = np.zeros((ticks, cells), np.int32)  # cell before × ACTION_COUNT + action
    trials = np.zeros(2, start.dtype)
    pushed, skater = trials[0], trials[1]  # views: after choosing the effort, and after the move
    states[0] = start[0]
    kept, best_cell = np.zeros(1, np.int64), 0
    best_time, last_tick, parent = math.inf, -1, 0
    for tick in range(ticks):
        now = (tick + 1) * TICK
        times = np.full(cells, math.inf)
        best = states[best_cell]
        gradient = _time_gradient(best, body, length - best.progress, track, physics)
        for cell in kept:
            for effort in range(GLIDE, FLAT_OUT + 1):  # alone, nobody brakes
                gradual = abs(effort - EFFORT_OF[states[cell].action]) <= 1
                if not (gradual or effort in (HOLD, FLAT_OUT)):
                    continue
                trials[0] = states[cell]
                plan_move(pushed, body, move, ACTION_OF[effort - BRAKE, 0], now, track, physics)
                along, tried = track_heading(pushed, track, move.speed), math.inf
                for direction in range(DIRECTION_COUNT):
                    steer(pushed, move, along, direction)
                    if move.heading == tried:  # both are beyond the grip
                        continue
                    tried, trials[1] = move.heading, trials[0]
                    make_move(skater, move, track)
                    near_boards = board_clearance(track, skater.x, skater.y) < physics.skater_width
                    if skater.offset < 0 or near_boards:
                        continue
                    step = int(cell) * ACTION_COUNT + ACTION_OF[effort - BRAKE, direction]
                    if skater.progress >= length:
                        past = (skater.progress - length) / (skater.progress - pushed.progress)
                        if now - TICK * past < best_time:
                            best_time, last_tick, parent = now - TICK * past, tick, step
                        continue
                    time = gradient[0] * skater.progress + gradient[1] * skater.fitness
                    time += (gradient[2] + gradient[3] * skater.speed) * skater.speed
                    time += WIDE_COST * max(skater.offset - WIDE, 0.0)
                    into = _cell(skater)
                    if time < times[into]:
                        times[into], next_states[into], parents[tick, into] = time, trials[1], step
        if last_tick >= 0:
            break
        best_cell = int(times.argmin())
        kept = np.flatnonzero(times < times[best_cell] + BEAM_WIDTH)
        states, next_states = next_states, states

    actions = np.zeros(last_tick + 1, np.int64)
    for tick in range(last_tick, -1, -1):
        actions[tick] = parent % ACTION_COUNT
        parent = parents[tick - 1, parent // ACTION_COUNT]
    return best_time, actions


def best_solo(
    conditions: Conditions,
    body: Body,
    distance: float,
    lane: int = 1,
    reaction: float | None = None,
) -> SoloRace:
    """The skater has ordinary form, an even effort and no falls. The `reaction` [s] to the gun is
    by default the quickest that the rules allow."""
    physics = conditions.physics.model_copy(update={"fall_rate": 0.0})
    conditions = conditions.model_copy(update={"physics": physics})
    races = Races.at_start(conditions, distance, [0], np.full(1, body.record(), BODY), [lane])
    races.skaters["form"], races.bodies["unevenness"] = 1.0, 0.0
    races.skaters["reaction"] = conditions.rules.fastest_reaction if reaction is None else reaction
    length = races.heats["length"][0]
    ticks = int(length / conditions.rules.slowest_pace / TICK)
    time, actions = _search(
        races.skaters[0], races.bodies[0, 0], length, ticks, blank(MOVE), races.track, races.physics
    )
    skating = Races.from_snapshot(races.snapshot())
    progress = [races.skaters["progress"][0, 0]]
    for action in actions:
        skating.step([[action]])
        progress.append(skating.skaters["progress"][0, 0])
    return SoloRace(time, np.array(progress), actions, races)
