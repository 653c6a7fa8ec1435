"""What the referee sees: who has changed what they were doing, and whether they had cause."""

import math

import numpy as np

from game.rink.actions import BRAKE, EFFORT_OF
from game.rink.line import SAFE_SHARE, line_drift, racing_radius
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, gap_to
from game.rink.skater import grip_now, room_to_turn, tightest_radius
from game.rink.state import TICK, Move, Phase, Skater
from game.rink.track import clamp, in_corner
from game.support.compiler import compiled

FADING_TIME = 1.5  # s in which a swerve or a touch of the brake fades to a third
CARRIED_WIDE = 0.9  # share of the grip in use from which drifting out is not a choice
TURNING_BACK = 0.5  # m/s the other way at which one change of line ends and the next begins
LEVEL_TIME = 0.04  # s within which two skaters pass a block together: about half a body
TURN_IN = 3.0  # m before the first block from which the corner is the leader's
TRAFFIC_AHEAD, TRAFFIC_BESIDE = 3.5, 1.5  # m within which another skater is cause to brake
DRAWING_AWAY = 0.7  # m/s faster than the skater, from which they are no cause
FALL_WARNING = 3.0  # s ahead within which a fallen skater is cause for anything
NEAR_BOARDS = 1.2  # m


@compiled
def is_braking(skater: Skater) -> bool:
    return bool(EFFORT_OF[skater.action] == BRAKE)


@compiled
def note_conduct(
    skater: Skater,
    body: Body,
    move: Move,
    x_before: float,
    speed_before: float,
    now: float,
    track: Track,
    physics: Physics,
) -> None:
    """Update what the referee remembers: braking, swerving, and when each corner began."""
    fading = 1 - TICK / FADING_TIME
    skater.braked = skater.braked * fading + is_braking(skater) * physics.braking * TICK
    if skater.impact:
        skater.braked += max(speed_before - skater.speed, 0.0)

    # Any drift between none and that of the widest racing line counts as holding a line.
    usual = line_drift(skater, racing_radius(skater.speed, body, SAFE_SHARE, track), track)
    drift = move.drift if skater.impact else skater.drift  # being knocked aside is no swerve
    across = drift - clamp(drift, min(usual, 0.0), max(usual, 0.0))
    carried_wide = across > 0 and skater.lean > CARRIED_WIDE * grip_now(skater, body)
    if carried_wide or skater.down:
        across = 0.0
    if across * math.copysign(1.0, skater.swerve) < -TURNING_BACK:
        skater.swerve = 0.0
    skater.swerve = skater.swerve * fading + across * TICK

    if in_corner(track, skater.x) != in_corner(track, x_before):
        past = (abs(skater.x) - track.straight / 2) / (abs(skater.x) - abs(x_before))
        if in_corner(track, skater.x):
            skater.corner_time, skater.blocked_side = now - past * TICK, 0
        else:
            skater.straight_time = now - past * TICK


@compiled
def dived_late(inner: Skater, outer: Skater, track: Track) -> bool:
    """Whether `inner` came from behind, and was not level at the first block of this corner."""
    if inner.straight_time <= outer.straight_time:
        return False
    if not in_corner(track, outer.x):
        turning_in = outer.x * math.cos(outer.tangent) > track.straight / 2 - TURN_IN
        return turning_in and outer.progress - inner.progress > LEVEL_TIME * inner.speed
    return not in_corner(track, inner.x) or inner.corner_time > outer.corner_time + LEVEL_TIME


@compiled
def fall_ahead(skaters: np.ndarray, seat: int, track: Track) -> bool:
    """Whether someone is down just ahead, or barely moving."""
    skater = skaters[seat]
    for other in range(len(skaters)):
        rival = skaters[other]
        stranded = rival.down or rival.speed < skater.speed / 2
        if other == seat or rival.phase == Phase.ABSENT or not stranded:
            continue
        if -TRAFFIC_AHEAD < gap_to(skater, rival, track) < FALL_WARNING * skater.speed:
            return True
    return False


@compiled
def traffic_ahead(skaters: np.ndarray, seat: int, track: Track, physics: Physics) -> bool:
    """Whether the skater has someone to go round or to slow for."""
    skater = skaters[seat]
    for other in range(len(skaters)):
        rival = skaters[other]
        if other == seat or rival.phase == Phase.ABSENT:
            continue
        gap, closing = gap_to(skater, rival, track), closing_speed(skater, rival, track)
        beside = abs(rival.offset - skater.offset)
        cutting_in = gap < 2.5 * physics.skater_width and beside < 1.3 * physics.skater_width
        reach = TRAFFIC_AHEAD + max(closing, 0.0) * (1 + closing / physics.braking)
        if 0 < gap < reach and beside < TRAFFIC_BESIDE and (cutting_in or closing > -DRAWING_AWAY):
            return True
    return False


@compiled
def too_fast_for_the_rink(skater: Skater, body: Body, track: Track) -> bool:
    radius = tightest_radius(skater.speed, grip_now(skater, body))
    facing = math.cos(skater.heading), math.sin(skater.heading)
    return room_to_turn(skater.x, skater.y, facing, radius, track) < NEAR_BOARDS
