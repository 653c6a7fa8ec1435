"""The racing line, and how to follow it with seven directions. The assist and the scripts use it.

A line is an oval of its own, whose corners are as wide as the speed needs and brush the apex block.
"""

import math

import numpy as np

from game.rink.actions import ACTION_OF, ALONG, BRAKE, DIRECTION_COUNT, DIRECTIONS
from game.rink.model import Body, Track
from game.rink.skater import grip_now, tightest_radius, tightest_turn, track_heading, turn_towards
from game.rink.state import TICK, Skater
from game.rink.track import clamp, locate, parallel_heading, wrap_signed
from game.support.compiler import compiled

APEX_ROOM = 0.2  # m outside the apex block
# Shares of the usual grip that a line may use. The bold one leaves only enough to correct errors.
SAFE_SHARE, BOLD_SHARE = 0.88, 0.97
LOOK_AHEAD = 0.45  # s over which a skater closes on the line
STEEPEST = 0.4  # rad across the line
EFFORT_WEIGHT = 0.012  # rad of steering error worth one step of effort
STEADINESS = 0.02  # rad of steering error accepted to avoid a change of direction


@compiled
def tight_radius(track: Track) -> float:
    return track.block_radius + APEX_ROOM


@compiled
def racing_radius(speed: float, body: Body, share: float, track: Track) -> float:
    """Corner radius [m] of the shortest line that `share` of the grip holds at `speed`."""
    widest = min(track.rink_width / 2 - 2, tight_radius(track) + track.straight / 2)
    needed = tightest_radius(speed, body.grip * share)
    return max(min(needed, widest), tight_radius(track))


@compiled
def _line_straight(radius: float, track: Track) -> float:
    return track.straight - 2 * (radius - tight_radius(track))


@compiled
def outside_line(skater: Skater, radius: float, track: Track) -> float:
    """Metres by which the skater is outside the line with corners of `radius`."""
    return locate(_line_straight(radius, track), skater.x, skater.y)[0] - radius


@compiled
def line_drift(skater: Skater, radius: float, track: Track) -> float:
    """m/s outwards at which the line with corners of `radius` would carry the skater here."""
    past_turn_in = abs(skater.x) - _line_straight(radius, track) / 2
    if past_turn_in <= 0:
        return 0.0
    past_block, y = max(abs(skater.x) - track.straight / 2, 0.0), skater.y
    lengths = math.sqrt((past_turn_in**2 + y * y) * (past_block**2 + y * y)) + 1e-9
    return skater.speed * math.copysign(1.0, skater.x) * y * (past_turn_in - past_block) / lengths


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
    steadiness: float,
) -> int:
    """The allowed action that comes closest to a heading, at no more than an effort."""
    along = track_heading(skater, track, skater.speed)
    turn = tightest_turn(skater.speed, grip_now(skater, body))
    best, least = ACTION_OF[0, ALONG], math.inf
    for direction in range(DIRECTION_COUNT):
        level = wanted_effort - BRAKE
        while level >= 0 and not allowed[ACTION_OF[level, direction]]:
            level -= 1
        if level < 0:
            continue
        heading = turn_towards(skater.heading, along + DIRECTIONS[direction], turn)
        error = abs(wrap_signed(heading - wanted_heading, math.tau))
        error += EFFORT_WEIGHT * (wanted_effort - BRAKE - level) + 1e-6 * abs(direction - ALONG)
        if direction != skater.action % DIRECTION_COUNT:
            error += steadiness
        if error < least:
            best, least = ACTION_OF[level, direction], error
    return int(best)
