"""The even pace that would use up a skater's fitness just at the finish."""

import math

import numpy as np

from game.rink.actions import FLAT_OUT, GLIDE, HOLD
from game.rink.model import Body, Conditions, Physics, Track
from game.rink.race_kind import kind_of
from game.rink.skater import drag_factor, ice_friction, lean_power
from game.rink.state import GRAVITY, SKATER, TICK, Phase, Skater, blank
from game.rink.track import clamp
from game.support.compiler import compiled

PACE_BAND = 0.12  # m/s short of a pace for each step of effort

race_kind = compiled(kind_of)


@compiled
def even_pace(skater: Skater, body: Body, to_go: float, track: Track, physics: Physics) -> float:
    """Speed [m/s] at which the work over `to_go` m, alone, equals the energy that can be had."""
    to_go = max(to_go, 0.01)
    radius = track.block_radius + track.measuring_margin
    corners = math.pi * radius / (math.pi * radius + track.straight)  # share of the lap
    friction = ice_friction(body, physics, corners)
    # Power falls with the reserve, so even flat out the reserve only decays, at this rate [1/s].
    decay = skater.form * (body.peak_power - body.aerobic_power) / body.reserve
    pace = max(skater.speed, 0.7 * body.top_speed)
    for _ in range(4):  # Newton's method, with the slope of the two largest terms
        time = to_go / pace
        reserve = body.reserve * skater.fitness * (1 - math.exp(-decay * time))
        leaning = corners * lean_power(body, physics, pace * pace / (radius * GRAVITY))
        aerobic = skater.form * body.aerobic_power * time
        work = (skater.drag * pace * pace + friction) * to_go + leaning * time
        work += body.mass * (pace * pace - skater.speed**2) / 2
        slope = (2 * skater.drag * to_go + body.mass) * pace + (aerobic + reserve) / pace
        pace = clamp(pace + (aerobic + reserve - work) / slope, 1.0, body.top_speed)
    return pace


@compiled
def time_to_go(skater: Skater, body: Body, to_go: float, track: Track, physics: Physics) -> float:
    """Estimated seconds for `to_go` m: at an even pace, plus what is lost in reaching it."""
    pace = even_pace(skater, body, to_go, track, physics)
    return to_go / pace + max(pace - skater.speed, 0.0) ** 2 / (pace * body.push)


def finishing_times(
    heats: np.ndarray, skaters: np.ndarray, bodies: np.ndarray, conditions: Conditions
) -> np.ndarray:
    """Seconds at the finish for one skater of each race, estimated if they are still racing."""
    times, rink = np.empty(len(heats)), (conditions.track.record(), conditions.physics.record())
    _fill_times(heats, np.ascontiguousarray(skaters), np.ascontiguousarray(bodies), *rink, times)
    return times


@compiled
def _fill_times(
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    track: Track,
    physics: Physics,
    times: np.ndarray,
) -> None:
    for n in range(len(heats)):
        skater, times[n] = skaters[n], skaters[n].end_time
        if skater.phase == Phase.RACING:
            to_go = time_to_go(skater, bodies[n], heats[n].length - skater.progress, track, physics)
            times[n] = heats[n].tick * TICK + to_go


def steady_power(body: Body, speed: float, conditions: Conditions) -> float:
    """Watts that it takes to lap alone at `speed` [m/s]."""
    track, traits, physics = conditions.track, body.record(), conditions.physics.record()
    radius = track.block_radius + track.measuring_margin
    corners, lean = math.tau * radius / track.lap, speed * speed / (radius * GRAVITY)
    force = drag_factor(traits, physics) * speed * speed + ice_friction(
        traits, physics, corners * min(lean, 1)
    )
    return force * speed + corners * lean_power(traits, physics, lean)


def solo_estimate(body: Body, distance: float, conditions: Conditions) -> float:
    """Seconds for a whole race from rest: rough, but it ranks bodies."""
    return float(solo_estimates(np.array([body.record()]), distance, conditions)[0])


def solo_estimates(
    bodies: np.ndarray,
    distance: float,
    conditions: Conditions,
    speed: float = 0.0,
    fitness: float = 1.0,
) -> np.ndarray:
    """The same for an array of BODY, which may begin at a `speed` [m/s] and not quite fresh."""
    track, physics = conditions.track.record(), conditions.physics.record()
    times = np.empty(bodies.size)
    skater = blank(SKATER)
    skater["speed"], skater["fitness"] = speed, fitness
    _alone(skater, bodies.ravel(), float(distance), track, physics, times)
    return times.reshape(bodies.shape)


@compiled
def _alone(
    skater: Skater,
    bodies: np.ndarray,
    distance: float,
    track: Track,
    physics: Physics,
    times: np.ndarray,
) -> None:
    for n in range(len(bodies)):
        skater.form, skater.drag = 1.0, drag_factor(bodies[n], physics)
        times[n] = time_to_go(skater, bodies[n], distance, track, physics)


@compiled
def effort_for(speed: float, pace: float) -> int:
    """The effort that brings `speed` to `pace` [m/s] and keeps it there."""
    short = (pace - speed) / PACE_BAND
    if short < -2:
        return GLIDE
    return int(clamp(short + 0.5, HOLD, FLAT_OUT))
