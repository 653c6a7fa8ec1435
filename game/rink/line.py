"""The racing line, and how to follow it with seven directions. The assist and the scripts use it.

A line is an oval of its own, whose corners are as wide as the speed needs and brush the apex block.
"""

import math

import numpy as np

from game.rink.actions import ACTION_OF, ALONG, BRAKE, DIRECTION_COUNT, DIRECTIONS
from game.rink.model import Body, Track
from game.rink.skater import tightest_radius, tightest_turn, track_heading, turn_towards
from game.rink.state import TICK, Skater
from game.rink.track import clamp, locate, nearest, parallel_heading
from game.support.compiler import compiled

APEX_ROOM = 0.2  # m outside the apex block
GRIP_SHARE = 0.97  # of the grip that the line uses; the rest corrects errors
LOOK_AHEAD = 0.45  # s over which a skater closes on the line
STEEPEST = 0.4  # rad across the line
EFFORT_WEIGHT = 0.012  # rad of steering error worth one step of effort
STEADINESS = 0.02  # rad of steering error accepted to avoid a change of direction


@compiled
def tight_radius(track: Track) -> float:
    return track.block_radius + APEX_ROOM


@compiled
def racing_radius(speed: float, body: Body, track: Track) -> float:
    """Corner radius [m] of the shortest line that the blades hold at `speed`."""
    widest = min(track.rink_width / 2 - 2, tight_radius(track) + track.straight / 2)
    needed = tightest_radius(speed, body.grip * GRIP_SHARE)
    return max(min(needed, widest), tight_radius(track))


@compiled
def _line_straight(radius: float, track: Track) -> float:
    return track.straight - 2 * (radius - tight_radius(track))


@compiled
def outside_line(skater: Skater, radius: float, track: Track) -> float:
    """Metres by which the skater is outside the line with corners of `radius`."""
    return locate(_line_straight(radius, track), skater.x, skater.y)[0] - radius


@compiled
def line_heading(skater: Skater, radius: float, shift: float, track: Track) -> float:
    """Heading [rad] that closes on the line with corners of `radius`, moved `shift` m outwards."""
    straight = _line_straight(radius, track)
    distance, tangent = locate(straight, skater.x, skater.y)
    parallel = parallel_heading(straight, skater.x, distance, tangent, skater.speed * TICK)
    correction = (distance - radius - shift) / (max(skater.speed, 8.0) * LOOK_AHEAD)
    return parallel + clamp(correction, -STEEPEST, STEEPEST)


@compiled
def nearest_action(
    skater: Skater,
    body: Body,
    track: Track,
    wanted_heading: float,
    wanted_effort: int,
    allowed: np.ndarray,
) -> int:
    """The allowed action that comes closest to a heading, at no more than an effort."""
    along = track_heading(skater, track, skater.speed)
    turn = tightest_turn(skater.speed, body.grip)
    best, least = ACTION_OF[0, ALONG], math.inf
    for way in range(DIRECTION_COUNT):
        level = wanted_effort - BRAKE
        while level >= 0 and not allowed[ACTION_OF[level, way]]:
            level -= 1
        if level < 0:
            continue
        heading = turn_towards(skater.heading, along + DIRECTIONS[way], turn)
        error = abs(nearest(heading - wanted_heading, math.tau))
        error += EFFORT_WEIGHT * (wanted_effort - BRAKE - level) + 1e-6 * abs(way - ALONG)
        if way != skater.action % DIRECTION_COUNT:
            error += STEADINESS
        if error < least:
            best, least = ACTION_OF[level, way], error
    return int(best)
