"""Advances any number of races by one tick, in compiled code.

`heats` has one record for each race, with its seed, length and clock. `skaters` and `bodies` are
[race, seat], where a seat is a skater's index within their race.
"""

import math

import numpy as np

from game.rink.actions import (
    ACTION_OF,
    ALONG,
    BRAKE,
    DIRECTION_OF,
    DIRECTIONS,
    EFFORT_OF,
    FLAT_OUT,
    GLIDE,
    HOLD,
    MOST_INWARDS,
)
from game.rink.balance import keep_balance, slide, vary_grip_and_power
from game.rink.chance import Draw, bell, uniform
from game.rink.conduct import note_conduct
from game.rink.contact import resolve_contacts
from game.rink.drafting import update_shelter
from game.rink.model import Body, Physics, Rules, Track
from game.rink.referee import in_play, judge_field, judge_move
from game.rink.replayed import follow_path, is_held_up, set_loose
from game.rink.skater import (
    WALKING_SPEED,
    aim,
    drag_factor,
    fitness_after,
    grip_now,
    stride,
    tightest_turn,
    track_heading,
    turn_towards,
)
from game.rink.state import GRAVITY, NOBODY, TICK, Foul, Heat, Move, Phase, Skater
from game.rink.track import board_clearance, clamp, lap_length, lap_position, locate, wrap_signed
from game.support.compiler import compiled

GLIDE_OUT_TIME = 3.0  # s that a finisher keeps their line
BOARD_ROOM = 2.5  # m from the side boards that they then move out to
LIGHTEST_PUSH, SLIGHTLY_OUTWARDS = HOLD + 1, ALONG - 1  # an effort and a direction


@compiled
def line_up(
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    races: np.ndarray,
    track: Track,
    physics: Physics,
    rules: Rules,
) -> None:
    """Ready the skaters of `races`, who already stand on their starting dots. Each gets a random
    reaction time and form of the day."""
    for race in races:
        seed = heats[race].seed
        for seat in range(skaters.shape[1]):
            skater = skaters[race, seat]
            radius, skater.tangent = locate(track.straight, skater.x, skater.y)
            skater.offset = radius - track.block_radius
            skater.heading = skater.tangent
            from_finish = lap_position(track, skater.x, skater.tangent)
            skater.progress = wrap_signed(from_finish, lap_length(track) / 2)
            skater.fitness = 1.0
            skater.action = ACTION_OF[HOLD - BRAKE, ALONG]
            skater.fouled = skater.met = skater.offended = NOBODY
            slowness = uniform(seed, seat, Draw.REACTION.value, 0)
            spread = rules.slowest_reaction - rules.fastest_reaction
            skater.reaction = rules.fastest_reaction + slowness * spread
            skater.form = 1 + rules.form_spread * bell(seed, seat, Draw.FORM.value, 0)
            skater.drag = drag_factor(bodies[race, seat], physics)


@compiled
def _cool_down_action(skater: Skater, now: float, track: Track) -> int:
    """A finisher glides on, then makes way for anyone still racing, and keeps rolling so as not
    to block anyone. A skater who did not finish stops."""
    if skater.phase != Phase.FINISHED:
        effort = BRAKE
    elif skater.speed > WALKING_SPEED:
        effort = GLIDE
    else:
        effort = LIGHTEST_PUSH if skater.speed < WALKING_SPEED / 2 else HOLD
    in_the_way = 0 <= skater.offset < track.rink_width / 2 - track.block_radius - BOARD_ROOM
    moves_out = in_the_way and now > skater.end_time + GLIDE_OUT_TIME
    direction = SLIGHTLY_OUTWARDS if moves_out else ALONG
    by_the_boards = board_clearance(track, skater.x, skater.y) < BOARD_ROOM / 2
    return int(ACTION_OF[effort - BRAKE, MOST_INWARDS if by_the_boards else direction])


@compiled
def steer(skater: Skater, move: Move, along: float, direction: int) -> None:
    """Turn `move` towards a direction from the heading `along` the track, as far as grip allows."""
    aim(move, turn_towards(skater.heading, along + DIRECTIONS[direction], move.turn_limit))


@compiled
def plan_stride(
    skater: Skater, body: Body, move: Move, action: int, now: float, physics: Physics
) -> None:
    """Set the speed that an action's effort gives, and take its cost from the skater's fitness."""
    skater.action = action
    speed, power = stride(skater, body, physics, EFFORT_OF[action])
    flat_out = EFFORT_OF[action] == FLAT_OUT
    full_power = power if flat_out else stride(skater, body, physics, FLAT_OUT)[1]
    skater.exertion = power / max(full_power, 1.0)
    # The share of this tick that comes after the skater's reaction to the gun.
    active_share = clamp((now - skater.reaction) / TICK, 0.0, 1.0)
    skater.fitness = fitness_after(skater, body, power * active_share)
    move.speed = skater.speed + (speed - skater.speed) * active_share
    move.turn_limit = tightest_turn(max(skater.speed, move.speed), grip_now(skater, body))
    if not move.speed:
        move.turn_limit = 0.0


@compiled
def plan_move(
    skater: Skater, body: Body, move: Move, action: int, now: float, track: Track, physics: Physics
) -> None:
    """Set the move that an action asks for."""
    if skater.phase != Phase.RACING:
        action = _cool_down_action(skater, now, track)
    plan_stride(skater, body, move, action, now, physics)
    steer(skater, move, track_heading(skater, track, move.speed), DIRECTION_OF[action])


@compiled
def make_move(skater: Skater, move: Move, track: Track) -> None:
    was_at = lap_position(track, skater.x, skater.tangent)
    skater.lean = (
        wrap_signed(move.heading - skater.heading, math.tau) * move.speed / (TICK * GRAVITY)
    )
    skater.heading, skater.speed = wrap_signed(move.heading, math.tau), move.speed
    skater.x += move.speed * TICK * move.east
    skater.y += move.speed * TICK * move.north
    radius, skater.tangent = locate(track.straight, skater.x, skater.y)
    skater.drift = (radius - track.block_radius - skater.offset) / TICK
    skater.offset = radius - track.block_radius
    moved = lap_position(track, skater.x, skater.tangent) - was_at
    skater.progress += wrap_signed(moved, lap_length(track))


@compiled
def begin_tick(skater: Skater, move: Move) -> None:
    skater.impact = move.speed = move.drift = 0.0
    skater.called, move.in_play = Foul.NONE.value, in_play(skater)


@compiled
def end_tick(
    skater: Skater,
    body: Body,
    move: Move,
    heat: Heat,
    seat: int,
    track: Track,
    physics: Physics,
    rules: Rules,
) -> None:
    """Make a move that contact has settled, and see what comes of it."""
    now = (heat.tick + 1) * TICK
    progress_before, x_before, speed_before = skater.progress, skater.x, skater.speed
    make_move(skater, move, track)
    note_conduct(skater, body, move, x_before, speed_before, now, track, physics)
    keep_balance(skater, body, heat, seat, physics)
    judge_move(skater, heat, rules, progress_before)


@compiled
def step_races(
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    paths: np.ndarray,
    actions: np.ndarray,
    moves: np.ndarray,
    track: Track,
    physics: Physics,
    rules: Rules,
) -> None:
    """Advance every race by one tick. A skater who has one of the `paths` follows that recording
    and ignores their action. `moves` is scratch space, with one record for each seat."""
    seats = skaters.shape[1]
    for race in range(len(heats)):
        heat, field, own_bodies = heats[race], skaters[race], bodies[race]
        now = (heat.tick + 1) * TICK
        for seat in range(seats):
            skater, move, body = field[seat], moves[seat], own_bodies[seat]
            begin_tick(skater, move)
            if skater.phase == Phase.ABSENT:
                continue
            if skater.path != NOBODY:
                follow_path(skater, move, paths[skater.path], heat.tick)
            elif skater.down:
                slide(skater, body, move, physics)
            else:
                vary_grip_and_power(skater, body, heat, seat)
                plan_move(skater, body, move, actions[race, seat], now, track, physics)
        resolve_contacts(field, own_bodies, moves, heat, track, physics)
        for seat in range(seats):
            if field[seat].phase != Phase.ABSENT:
                end_tick(
                    field[seat], own_bodies[seat], moves[seat], heat, seat, track, physics, rules
                )
        judge_field(field, moves, own_bodies, now, track, physics, rules)
        for seat in range(seats):
            if field[seat].path != NOBODY:
                path = paths[field[seat].path]
                if is_held_up(field, seat, path, heat.tick, track, physics):
                    set_loose(field[seat], path, now)
        update_shelter(field, moves, physics)
        heat.tick += 1
