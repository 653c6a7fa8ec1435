"""Skaters and boards are solid.

Contact keeps momentum, and changes only the coming move. Blades resist a push from the side, so a
skater on their feet is turned only within grip. Each touch is reported in `impact` and `met`.
"""

import math

import numpy as np

from game.rink.balance import fall
from game.rink.model import Physics, Track
from game.rink.skater import WALKING_SPEED, aim, track_heading, turn_towards
from game.rink.state import NOBODY, TICK, Heat, Move, Phase, Skater
from game.rink.track import board_clearance
from game.support.compiler import compiled

SIDE_ON = 0.4  # sine of the bearing beyond which a contact deflects instead of only blocking
ROOM_INSIDE = 1.0  # m from the blocks that it takes to step round on the inside
TRIPPING_SHARE = 0.4  # of the felling speed, which is enough if one of the two lies on the ice
STANDING_SPEED = 0.5  # m/s; slower than this, a skater can turn on the spot
HEADINGS_TRIED = 24  # by a skater who turns on the spot
LEAST_SLOWING = 0.02  # m/s taken from a blocked skater at a time, so that blocking comes to an end
ROUNDING_ERROR = 1e-9  # m


@compiled
def collision(
    first: Skater, first_move: Move, second: Skater, second_move: Move, width: float
) -> tuple[float, float, float]:
    """How two moves collide: the speed [m/s] to shed to avoid it (0 if they don't), the speed at
    which the skaters meet, and the bearing [rad] of the second from the first as they do."""
    if first.phase == Phase.ABSENT or second.phase == Phase.ABSENT:
        return 0.0, 0.0, 0.0
    dx, dy = second.x - first.x, second.y - first.y
    apart = dx * dx + dy * dy
    vx = first_move.speed * first_move.east - second_move.speed * second_move.east
    vy = first_move.speed * first_move.north - second_move.speed * second_move.north
    approach, relative = dx * vx + dy * vy, vx * vx + vy * vy
    discriminant = approach * approach - relative * (apart - width * width)
    if approach <= ROUNDING_ERROR or discriminant <= 0:
        return 0.0, 0.0, 0.0
    when = max((approach - math.sqrt(discriminant)) / relative, 0.0)
    if when >= TICK:
        return 0.0, 0.0, 0.0
    towards = math.atan2(dy - vy * when, dx - vx * when)
    closing = vx * math.cos(towards) + vy * math.sin(towards)
    return closing * (1 - when / TICK), closing, towards


@compiled
def _push(skater: Skater, move: Move, towards: float, change: float, loss: float) -> None:
    """Add `change` [m/s] in the direction `towards` [rad] to a move. On their feet, a skater takes
    the part along their blades, and is turned by the sideways part. That part is half of the speed
    at which the two meet, and the skater is slowed by the share `loss` of that speed."""
    forwards = change * math.cos(towards - move.heading)
    to_left = change * math.sin(towards - move.heading)
    turn = math.atan2(to_left, move.speed + forwards)
    if skater.down:
        move.speed = math.hypot(move.speed + forwards, to_left)
        aim(move, move.heading + turn)
        return
    fastest = max(skater.speed, move.speed, WALKING_SPEED)
    move.speed = max(move.speed + forwards - 2 * loss * abs(to_left), 0.0)
    move.turn_limit *= min(fastest / max(move.speed, WALKING_SPEED), 1.0)
    if not move.speed or (turn > 0 and skater.offset < ROOM_INSIDE):  # not over the blocks
        turn = 0.0
    aim(move, turn_towards(skater.heading, move.heading + turn, move.turn_limit))


@compiled
def _glance_off(skater: Skater, move: Move, towards: float, excess: float) -> float:
    """Turn away from a skater who lies `towards` [rad], as far as grip allows, to shed `excess`
    [m/s]; return what is left of it."""
    to_left = math.sin(towards - move.heading)
    if move.speed < WALKING_SPEED and abs(to_left) < SIDE_ON:  # slow enough to step round
        to_left = -SIDE_ON if to_left < 0 and skater.offset > ROOM_INSIDE else SIDE_ON
    over_the_blocks = to_left < 0 and skater.offset < ROOM_INSIDE and skater.drift <= 0
    if abs(to_left) < SIDE_ON or move.speed <= 0 or excess <= 0 or skater.down or over_the_blocks:
        return excess
    wanted = move.heading - min(excess / move.speed, 1.0) / to_left
    heading = turn_towards(skater.heading, wanted, move.turn_limit)
    shed = move.speed * (math.cos(towards - move.heading) - math.cos(towards - heading))
    aim(move, heading)
    return excess - shed


@compiled
def _collide(
    skaters: np.ndarray,
    bodies: np.ndarray,
    moves: np.ndarray,
    a: int,
    b: int,
    heat: Heat,
    track: Track,
    physics: Physics,
) -> None:
    """A pair whose moves meet share their speed along the line between them."""
    if skaters[a].path != NOBODY and skaters[b].path != NOBODY:
        return
    excess, closing, towards = collision(
        skaters[a], moves[a], skaters[b], moves[b], physics.skater_width
    )
    lying = skaters[a].down or skaters[b].down
    knocks_down = closing > physics.felling_speed * (TRIPPING_SHARE if lying else 1.0)
    for seat, other, bearing in ((a, b, towards), (b, a, towards + math.pi)):
        skater, move = skaters[seat], moves[seat]
        if not skater.impact:
            along = track_heading(skater, track, move.speed)
            move.drift = move.speed * math.sin(along - move.heading)
        if closing > skater.impact:
            skater.impact, skater.met, skater.met_time = closing, other, (heat.tick + 1) * TICK
        if knocks_down:
            fall(skater, heat, seat, physics)
        share = bodies[other].mass / (bodies[a].mass + bodies[b].mass)
        _push(skater, move, bearing, -excess * share, physics.contact_loss)
    excess, _, towards = collision(skaters[a], moves[a], skaters[b], moves[b], physics.skater_width)
    for seat, bearing in ((a, towards), (b, towards + math.pi)):
        excess = _glance_off(skaters[seat], moves[seat], bearing, excess)


@compiled
def _block(skaters: np.ndarray, moves: np.ndarray, a: int, b: int, width: float) -> bool:
    """Slow whichever of a pair is moving into the other, and say whether that was needed."""
    excess, _, towards = collision(skaters[a], moves[a], skaters[b], moves[b], width)
    if excess <= 0:
        return False
    first_in = moves[a].speed * math.cos(moves[a].heading - towards)
    second_in = -moves[b].speed * math.cos(moves[b].heading - towards)
    seat = a if first_in >= second_in else b
    if moves[seat].speed <= 0:
        return False
    if skaters[seat].path != NOBODY and not skaters[seat].impact:
        if skaters[a + b - seat].path != NOBODY and not skaters[a + b - seat].impact:
            return False
        skaters[seat].impact = excess  # which sets them loose
    moves[seat].speed = max(moves[seat].speed - max(excess / 2, LEAST_SLOWING), 0.0)
    return True


@compiled
def _meets_boards(skater: Skater, move: Move, track: Track, width: float) -> bool:
    x, y = skater.x + move.speed * TICK * move.east, skater.y + move.speed * TICK * move.north
    return move.speed > 0 and board_clearance(track, x, y) < width / 2


@compiled
def _hit_boards(
    skater: Skater, move: Move, heat: Heat, seat: int, track: Track, physics: Physics
) -> None:
    """Shorten a move that would pass through the pads. Above walking speed, the skater falls."""
    if move.speed > WALKING_SPEED:
        fall(skater, heat, seat, physics)
    while _meets_boards(skater, move, track, physics.skater_width):
        move.speed = max(move.speed - 0.5, 0.0)


@compiled
def _turn_on_the_spot(
    skaters: np.ndarray, moves: np.ndarray, seat: int, track: Track, width: float
) -> None:
    """Turn a standing skater on the spot, as little as will clear pads, blocks and others."""
    skater, move = skaters[seat], moves[seat]
    wanted = move.heading
    for attempt in range(HEADINGS_TRIED):
        side = 1 if attempt % 2 else -1
        aim(move, wanted + side * ((attempt + 1) // 2) * math.tau / HEADINGS_TRIED)
        inwards = attempt > 0 and math.sin(move.heading - skater.tangent) > 0
        over_the_blocks = inwards and skater.offset < ROOM_INSIDE
        free = not (over_the_blocks or _meets_boards(skater, move, track, width))
        for other in range(len(skaters)):
            excess = collision(skater, move, skaters[other], moves[other], width)[0]
            if other != seat and excess > 0:
                free = False
        if free:
            return
    aim(move, wanted)


@compiled
def resolve_contacts(
    skaters: np.ndarray,
    bodies: np.ndarray,
    moves: np.ndarray,
    heat: Heat,
    track: Track,
    physics: Physics,
) -> None:
    """Change `moves` until none passes through a skater or the boards."""
    seats, width, unsettled = len(skaters), physics.skater_width, False
    for seat in range(seats):
        skater = skaters[seat]
        sets_off = skater.speed < STANDING_SPEED and moves[seat].speed != 0
        if sets_off and not skater.down and skater.path == NOBODY:
            _turn_on_the_spot(skaters, moves, seat, track, width)
    for a in range(seats):
        for b in range(a):
            if collision(skaters[a], moves[a], skaters[b], moves[b], width)[0] > 0:
                _collide(skaters, bodies, moves, a, b, heat, track, physics)
                unsettled = True
    for seat in range(seats):
        if skaters[seat].path == NOBODY and _meets_boards(skaters[seat], moves[seat], track, width):
            _hit_boards(skaters[seat], moves[seat], heat, seat, track, physics)
            unsettled = True
    while unsettled:  # ends, since speeds only fall and skaters at rest don't collide
        unsettled = False
        for a in range(seats):
            for b in range(a):
                unsettled |= _block(skaters, moves, a, b, width)
