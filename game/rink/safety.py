"""Which actions keep a skater outside the blocks, off the boards and out of fouls.

This is advice to pilots, not physics: the engine carries out any action. Each direction gets a
danger and a speed limit, from where the skater could still pull out after taking it for a tick.
"""

import math

import numpy as np

from game.rink.actions import ACTION_OF, BRAKE, DIRECTION_COUNT, DIRECTIONS, EFFORT_COUNT, FLAT_OUT
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, gap_to, is_lapped_by
from game.rink.skater import (
    WALKING_SPEED,
    grip_now,
    room_to_turn,
    stride,
    tightest_radius,
    tightest_turn,
    track_heading,
    turn_towards,
)
from game.rink.state import GRAVITY, TICK, Phase, Skater
from game.rink.track import in_corner, wrap_signed
from game.support.compiler import compiled

EVERY_DIRECTION = 0, DIRECTION_COUNT  # as a range
SCRATCH = 3, DIRECTION_COUNT
BLOCK_MARGIN = 0.04  # m
BOARD_MARGIN = 0.55  # m
EASING_ROOM = 0.15  # m beyond that margin at which a skater stops gaining speed
EDGING_SPEED = 0.6  # m/s at which a skater may work round one who stands in the way
NOSE_ROOM = 0.15  # m kept to the skater ahead
LANE_ROOM = 0.1  # m to the side within which a skater ahead is in the way
ELBOW_ROOM = 0.22  # m kept when moving towards a skater alongside, who may be doing the same
LAST_ROOM = 0.05  # m at which a skater gives way though in the right
NEAR, TIME_TO_STEER = 3.0, 1.5  # m and s; a skater who is further off than both can be gone round
FAIR_WARNING = 0.6  # s that a faster skater behind is given before their lane is taken
BRAKE_SHARE = 0.6  # of the brake that is counted on, since the skater ahead may slow too
LEAST_SPARE_GRIP = 2.0  # m/s² inwards that slowing down wins back in a corner
SURE_GRIP = 0.85  # share of the usual grip that is counted on for pulling out from the blocks
CATCHING = 3.2  # m/s; the fastest at which a racer will close on a teammate, to push them
LAPPED_WARNING, LAPPED_LINE = 3.0, 3.3  # s before being caught, and m from the blocks to make way
LAPPED_RANGE = 10.0  # m from a skater who is a lap ahead within which way is made at any speed
LAPPED_WEIGHT = 0.02
NEVER_IGNORED = 3.0  # m/s of difference in speed from which even a rash skater heeds a rival
BLOCK_WEIGHT, BOARD_WEIGHT = 50.0, 5.0  # these dangers outrank any from a rival


@compiled
def _block_danger(skater: Skater, inwards: float, step: float, turn: float) -> float:
    """Metres inside the margin that a skater angled `inwards` [rad] gets before straightening."""
    if skater.offset - step * max(inwards, 0.0) * (1 + inwards / turn) > BLOCK_MARGIN:
        return 0.0  # too far out to get there, which saves the sines
    offset = skater.offset - step * math.sin(inwards)
    inwards -= turn
    while inwards > 0:
        offset -= step * math.sin(inwards)
        inwards -= turn
    return max(min(BLOCK_MARGIN, max(skater.offset, 0.01) - 0.002) - offset, 0.0)


@compiled
def _board_risk(
    skater: Skater, body: Body, track: Track, heading: float, half_turn: tuple[float, float]
) -> tuple[float, float]:
    """After a step on `heading`: the metres by which the tightest left turn does not fit the rink,
    and the top speed [m/s] at which it does. `half_turn` is a cosine and a sine."""
    speed = max(skater.speed, 1.0)
    radius = tightest_radius(speed, grip_now(skater, body))
    east, north, (cosine, sine) = math.cos(heading), math.sin(heading), half_turn
    x, y = skater.x + speed * TICK * east, skater.y + speed * TICK * north
    turned = east * cosine - north * sine, north * cosine + east * sine
    slack = room_to_turn(x, y, turned, radius, track) - BOARD_MARGIN
    # The circle's diameter grows with speed squared.
    limit = speed + (slack - EASING_ROOM) * speed / (4 * radius)
    return max(-slack, 0.0), max(limit, WALKING_SPEED - 0.5)


@compiled
def _rival_risk(
    skater: Skater,
    rival: Skater,
    gap: float,
    closing: float,
    drift: float,
    spare_grip: float,
    physics: Physics,
) -> tuple[float, float]:
    """Danger [m] and speed limit [m/s] that `rival` sets for moving outwards at `drift` [m/s]."""
    width = physics.skater_width
    only_outside = gap > width and closing > NEVER_IGNORED and rival.offset < width + LANE_ROOM
    side = 1.0 if rival.offset > skater.offset and not only_outside else -1.0
    beside = (rival.offset - skater.offset) * side
    converging = (drift - rival.drift) * side
    least_beside = beside - converging * TICK
    if converging > spare_grip * TICK:
        least_beside -= min(converging * (converging - spare_grip * TICK) / (2 * spare_grip), 1.5)
    braking = BRAKE_SHARE * physics.braking
    room = abs(gap) - closing * TICK * np.sign(gap) - width - NOSE_ROOM

    danger, limit = 0.0, math.inf
    soon = 0 < gap < NEAR + closing * TIME_TO_STEER
    if soon and least_beside < width + LANE_ROOM and (room > -NOSE_ROOM or beside < width):
        may_close = math.sqrt(2 * braking * room) if room > 0 else room
        if rival.speed < EDGING_SPEED:
            may_close = max(may_close, EDGING_SPEED)
        limit = skater.speed - closing + may_close
        too_fast = closing - may_close - physics.braking * TICK
        danger = (
            max(too_fast, 0.0) * 0.2 * min(width + LANE_ROOM - least_beside, 1.0 + only_outside)
        )
    being_caught = gap < 0 and closing < 0 and beside > width
    their_room = closing * closing / (2 * braking) - closing * FAIR_WARNING if being_caught else 0.0
    if converging > 0 and room < their_room:
        wanted = width + (ELBOW_ROOM if drift * side > 0.1 else LAST_ROOM)
        if (abs(gap) < width or beside > width * 0.7) and skater.speed > EDGING_SPEED:
            danger += max(wanted - least_beside, 0.0)
    return danger, limit


@compiled
def mark_allowed(
    skaters: np.ndarray,
    seat: int,
    body: Body,
    heedful: bool,
    directions: tuple[int, int],
    track: Track,
    physics: Physics,
    scratch: np.ndarray,
    allowed: np.ndarray,
) -> float:
    """Fill `allowed` [action] for a range of `directions`, and return the least danger among them.
    Where nothing is safe, the least dangerous actions are allowed.
    A skater who is not `heedful` makes no room for the nearest rivals who are on their feet.
    `scratch` has the shape SCRATCH."""
    skater, (first, end) = skaters[seat], directions
    fastest = stride(skater, body, physics, FLAT_OUT)[0]
    turn = tightest_turn(max(fastest, skater.speed), grip_now(skater, body))
    sure_turn = min(turn, tightest_turn(max(fastest, skater.speed), SURE_GRIP * body.grip))
    along = track_heading(skater, track, fastest)
    half_turn = math.cos(turn / 2), math.sin(turn / 2)

    dangers, limits, drifts = scratch[0], scratch[1], scratch[2]
    last_heading = math.inf
    for direction in range(first, end):
        heading = turn_towards(skater.heading, along + DIRECTIONS[direction], turn)
        if heading == last_heading:  # both directions are beyond the tightest turn
            for part in range(len(scratch)):
                scratch[part, direction] = scratch[part, direction - 1]
            continue
        last_heading = heading
        inwards = wrap_signed(heading - along, math.tau)
        drifts[direction] = -fastest * math.sin(inwards)
        too_wide, limits[direction] = _board_risk(skater, body, track, heading, half_turn)
        too_tight = _block_danger(skater, inwards, fastest * TICK, sure_turn)
        dangers[direction] = BLOCK_WEIGHT * too_tight + BOARD_WEIGHT * too_wide

    grip = grip_now(skater, body) * GRAVITY
    cornering = skater.speed**2 / (track.block_radius + skater.offset)
    grip_inwards = max(grip - cornering, LEAST_SPARE_GRIP) if in_corner(track, skater.x) else grip
    for other in range(len(skaters)):
        rival = skaters[other]
        if other == seat or rival.phase == Phase.ABSENT:
            continue
        gap, closing = gap_to(skater, rival, track), closing_speed(skater, rival, track)
        if skater.team and rival.team == skater.team and closing < CATCHING and not rival.down:
            continue  # teammates mean to touch
        caught_soon = -LAPPED_RANGE - LAPPED_WARNING * max(-closing, 0.0) < gap < LAPPED_RANGE / 2
        if caught_soon and is_lapped_by(skater, rival, track):
            for direction in range(first, end):
                inside_by = LAPPED_LINE - skater.offset - drifts[direction] / 2
                dangers[direction] += LAPPED_WEIGHT * max(inside_by, 0.0)
        if abs(gap) > 2 + abs(closing) * (FAIR_WARNING + abs(closing) / physics.braking):
            continue
        if not heedful and not rival.down and abs(closing) < NEVER_IGNORED:
            continue
        spare_grip = grip_inwards if rival.offset > skater.offset else grip
        for direction in range(first, end):
            danger, limit = _rival_risk(
                skater, rival, gap, closing, drifts[direction], spare_grip, physics
            )
            dangers[direction] += danger
            limits[direction] = min(limits[direction], limit)

    least = lowest_limit = math.inf
    for direction in range(first, end):
        least, lowest_limit = min(least, dangers[direction]), min(lowest_limit, limits[direction])
    for level in range(EFFORT_COUNT):
        speed = (
            stride(skater, body, physics, level + BRAKE)[0] if lowest_limit < fastest else fastest
        )
        for direction in range(first, end):
            slow_enough = level == 0 or speed <= limits[direction]
            safest = dangers[direction] <= least + 1e-9
            allowed[ACTION_OF[level, direction]] = slow_enough and safest
    return least
