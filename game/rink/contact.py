"""Skaters and boards are solid.

Contact changes only the heading, within grip, and the speed of the coming move. Nobody is moved
sideways by decree, so positions, speed and grip agree even in a crash.
"""

import math

import numpy as np

from game.rink.model import Physics, Rules, Track
from game.rink.referee import blame, end_race, penalise
from game.rink.skater import WALKING_SPEED, aim, turn_towards
from game.rink.state import NOBODY, TICK, Foul, Move, Phase, Skater
from game.rink.track import board_clearance
from game.support.compiler import compiled

SIDE_ON = 0.6  # sine of the bearing beyond which a contact deflects instead of only blocking
ROOM_INSIDE = 1.0  # m from the blocks that it takes to step round on the inside
OFF_THE_PATH = 1.0  # m by which a replayed skater has swerved
LEAST_CHECK = 0.02  # m/s taken from a blocked skater at a time, so that blocking comes to an end
TOUCHING = 1e-9  # m of rounding error


@compiled
def meeting(
    first: Skater, first_move: Move, second: Skater, second_move: Move, width: float
) -> tuple[float, float, float]:
    """How two moves collide: the speed [m/s] to shed to avoid it (0 if they don't), the speed at
    which the skaters meet, and the bearing [rad] of the second from the first as they do."""
    dx, dy = second.x - first.x, second.y - first.y
    apart = dx * dx + dy * dy
    if apart > (width + (first_move.speed + second_move.speed) * TICK) ** 2:
        return 0.0, 0.0, 0.0
    vx = first_move.speed * first_move.east - second_move.speed * second_move.east
    vy = first_move.speed * first_move.north - second_move.speed * second_move.north
    approach, relative = dx * vx + dy * vy, vx * vx + vy * vy
    discriminant = approach * approach - relative * (apart - width * width)
    if approach <= TOUCHING or discriminant <= 0:
        return 0.0, 0.0, 0.0
    when = max((approach - math.sqrt(discriminant)) / relative, 0.0)
    if when >= TICK:
        return 0.0, 0.0, 0.0
    towards = math.atan2(dy - vy * when, dx - vx * when)
    closing = vx * math.cos(towards) + vy * math.sin(towards)
    return closing * (1 - when / TICK), closing, towards


@compiled
def _deflect(skater: Skater, move: Move, towards: float, excess: float) -> float:
    """Turn away from a skater alongside as far as grip allows; return the excess that is left."""
    to_left = math.sin(towards - move.heading)
    if move.speed < WALKING_SPEED and abs(to_left) < SIDE_ON:  # slow enough to step round
        to_left = -SIDE_ON if to_left < 0 and skater.offset > ROOM_INSIDE else SIDE_ON
    if abs(to_left) < SIDE_ON or move.speed <= 0 or skater.path != NOBODY or excess <= 0:
        return excess
    wanted = move.heading - min(excess / move.speed, 1.0) / to_left
    heading = turn_towards(skater.heading, wanted, move.turn_limit)
    shed = move.speed * (math.cos(towards - move.heading) - math.cos(towards - heading))
    aim(move, heading)
    return excess - shed


@compiled
def _bump(
    skaters: np.ndarray,
    moves: np.ndarray,
    a: int,
    b: int,
    physics: Physics,
    rules: Rules,
    now: float,
) -> None:
    """The first touch of a pair: the referee's call, the loss of speed, the glance aside."""
    excess, closing, towards = meeting(
        skaters[a], moves[a], skaters[b], moves[b], physics.skater_width
    )
    if excess <= 0:
        return
    by_first, foul = blame(skaters[a], moves[a], skaters[b], moves[b], towards)
    culprit, victim = (a, b) if by_first else (b, a)
    if skaters[culprit].path != NOBODY:
        return  # a replayed skater shoves no one
    # A replayed skater who is drawn well off their path is nobody's foul: they were never there.
    going_round = abs(skaters[victim].swerve) > OFF_THE_PATH and foul == Foul.LANE_CHANGE
    if closing > rules.brush_speed and skaters[victim].phase == Phase.RACING and not going_round:
        penalise(skaters[culprit], foul, now, victim)
    if not by_first:
        towards += math.pi
    for seat in (culprit, victim):
        skaters[seat].impact = max(skaters[seat].impact, closing)
        if skaters[seat].path == NOBODY:
            moves[seat].speed = max(moves[seat].speed - physics.contact_loss * closing, 0.0)
    excess = _deflect(skaters[culprit], moves[culprit], towards, excess)
    if skaters[victim].offset > skaters[culprit].offset:  # nobody is shoved inside the blocks
        _deflect(skaters[victim], moves[victim], towards + math.pi, excess)


@compiled
def _block(skaters: np.ndarray, moves: np.ndarray, a: int, b: int, width: float) -> bool:
    """Slow whichever of a pair is moving into the other, and say whether that was needed."""
    excess, _, towards = meeting(skaters[a], moves[a], skaters[b], moves[b], width)
    if excess <= 0:
        return False
    first_in = moves[a].speed * math.cos(moves[a].heading - towards)
    second_in = -moves[b].speed * math.cos(moves[b].heading - towards)
    seat = a if first_in >= second_in else b
    if skaters[seat].path != NOBODY or moves[seat].speed <= 0:
        return False
    if skaters[a + b - seat].path != NOBODY:
        by_first, _ = blame(skaters[a], moves[a], skaters[b], moves[b], towards)
        if by_first != (seat == a):
            return False
    moves[seat].speed = max(moves[seat].speed - max(excess / 2, LEAST_CHECK), 0.0)
    return True


@compiled
def _hit_boards(skater: Skater, move: Move, track: Track, width: float, now: float) -> None:
    """End the move at the boards, with a fall, if it would pass them."""
    while move.speed > 0:
        x = skater.x + move.speed * TICK * move.east
        y = skater.y + move.speed * TICK * move.north
        if board_clearance(track, x, y) >= width / 2:
            return
        end_race(skater, Phase.FALLEN.value, now)
        move.speed = max(move.speed - 0.5, 0.0)


@compiled
def resolve_contacts(
    skaters: np.ndarray, moves: np.ndarray, track: Track, physics: Physics, rules: Rules, now: float
) -> None:
    """Change `moves` until none passes through a skater or the boards."""
    seats = len(skaters)
    for a in range(seats):
        for b in range(a):
            if skaters[a].phase != Phase.ABSENT and skaters[b].phase != Phase.ABSENT:
                _bump(skaters, moves, a, b, physics, rules, now)
    for seat in range(seats):
        if skaters[seat].path == NOBODY:
            _hit_boards(skaters[seat], moves[seat], track, physics.skater_width, now)
    blocked = True
    while blocked:  # ends, since speeds only fall and skaters at rest don't collide
        blocked = False
        for a in range(seats):
            for b in range(a):
                if skaters[a].phase != Phase.ABSENT and skaters[b].phase != Phase.ABSENT:
                    blocked |= _block(skaters, moves, a, b, physics.skater_width)
