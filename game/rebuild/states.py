"""Works out the engine's states from known positions, so a simulation can start at any tick."""

import math

import numpy as np

from game.rink.actions import ACTION_OF, ALONG, BRAKE, DIRECTIONS, FLAT_OUT, GLIDE, HOLD
from game.rink.drafting import update_shelter
from game.rink.engine import make_move
from game.rink.model import Physics, Track
from game.rink.race import Races
from game.rink.referee import end_race
from game.rink.skater import (
    aim,
    available_power,
    drag_factor,
    fitness_after,
    ice_friction,
    lean_power,
    track_heading,
)
from game.rink.state import MOVE, TICK, Phase
from game.rink.track import clamp, wrap_signed
from game.support.compiler import compiled

SMOOTHING = 15  # ticks on each side; quicker changes of an estimated speed are noise
MIN_SPEED = 0.01  # m/s; a slower skater keeps their heading


def states_along(positions: np.ndarray, stops: np.ndarray, races: Races) -> np.ndarray:
    """Return the SKATER records [tick, seat] for `positions`, given as x + iy [tick, seat]. `races`
    holds the start. A skater who has not finished by their time in `stops` [s] has stopped."""
    states: np.ndarray = np.zeros(positions.shape, races.skaters.dtype)
    states[0] = races.skaters[0]
    states["form"][0], states["reaction"][0] = 1.0, 0.0
    _follow(states, positions, stops, races.heats["length"][0], races.track, races.physics)
    return states


@compiled
def _follow(
    states: np.ndarray,
    positions: np.ndarray,
    stops: np.ndarray,
    length: float,
    track: Track,
    physics: Physics,
) -> None:
    """Move the skaters through `positions` with the engine's own step, filling in `states`."""
    moves = np.zeros(states.shape[1], MOVE)
    for tick in range(len(states)):
        for seat in range(states.shape[1]):
            states[tick, seat] = states[max(tick - 1, 0), seat]
            skater, move = states[tick, seat], moves[seat]
            before, step = skater.progress, positions[tick, seat] - complex(skater.x, skater.y)
            move.speed = abs(step) / TICK
            aim(move, math.atan2(step.imag, step.real))
            heading = skater.heading
            make_move(skater, move, track)
            if tick == 0 or move.speed < MIN_SPEED:  # at the gun, the step is from the start dot
                skater.heading, skater.speed, skater.lean, skater.drift = heading, 0.0, 0.0, 0.0
            if before < length <= skater.progress:
                past = (skater.progress - length) / (skater.progress - before)
                end_race(skater, Phase.FINISHED.value, (tick - past) * TICK)
            elif tick * TICK >= stops[seat]:
                end_race(skater, Phase.STOPPED.value, tick * TICK)
        update_shelter(states[tick], moves, physics)


@compiled
def estimate_effort(states: np.ndarray, bodies: np.ndarray, track: Track, physics: Physics) -> None:
    """Fill in the fitness and actions with which `bodies` would come nearest to these states."""
    for seat in range(states.shape[1]):
        body = bodies[seat]
        states[0, seat].drag = drag_factor(body, physics)
        for tick in range(1, len(states)):
            before, skater = states[tick - 1, seat], states[tick, seat]
            first, last = max(tick - SMOOTHING, 0), min(tick + SMOOTHING, len(states) - 1)
            gained = states[last, seat].speed ** 2 - states[first, seat].speed ** 2
            gaining = body.mass * gained / (2 * (last - first) * TICK)
            resistance = before.drag * (1 - before.shelter) * before.speed**2
            resistance += ice_friction(body, physics, before.lean)
            leaning = lean_power(body, physics, before.lean)
            holding, most = leaning + resistance * before.speed, available_power(before, body)
            power = min(max(holding + gaining, leaning), most)
            skater.drag, skater.exertion = before.drag, power / most
            skater.fitness = fitness_after(before, body, power)

            effort = round(FLAT_OUT * clamp(gaining / max(most - holding, 1.0), 0.0, 1.0))
            if effort == HOLD and power < (leaning + holding) / 2:
                effort = GLIDE
            angle = wrap_signed(
                skater.heading - track_heading(before, track, skater.speed), math.tau
            )
            direction = ALONG
            for way in range(len(DIRECTIONS)):
                if abs(DIRECTIONS[way] - angle) < abs(DIRECTIONS[direction] - angle):
                    direction = way
            skater.action = ACTION_OF[effort - BRAKE, direction]
