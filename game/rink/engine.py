"""The compiled tick, for any number of races."""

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
)
from game.rink.chance import Draw, bell, uniform
from game.rink.contact import resolve_contacts
from game.rink.drafting import update_shelter
from game.rink.model import Body, Physics, Rules, Track
from game.rink.referee import judge_move
from game.rink.replayed import follow_path
from game.rink.skater import (
    aim,
    drag_factor,
    fitness_after,
    stride,
    tightest_turn,
    track_heading,
    turn_towards,
)
from game.rink.state import GRAVITY, NOBODY, TICK, Move, Phase, Skater
from game.rink.track import board_clearance, clamp, lap_length, lap_position, locate, nearest
from game.support.compiler import compiled

GLIDING_ON = 3.0  # s that a finisher keeps their line
MAKING_WAY = 2.5  # m from the boards that they then move out to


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
    """Ready the skaters of `races`, who already stand on their dots, and draw their day."""
    for race in races:
        seed = heats[race].seed
        for seat in range(skaters.shape[1]):
            skater = skaters[race, seat]
            radius, skater.tangent = locate(track.straight, skater.x, skater.y)
            skater.offset = radius - track.block_radius
            skater.heading = skater.tangent
            from_finish = lap_position(track, skater.x, skater.tangent)
            skater.progress = nearest(from_finish, lap_length(track) / 2)
            skater.fitness = 1.0
            skater.action = ACTION_OF[HOLD - BRAKE, ALONG]
            skater.fouled = NOBODY
            slowness = uniform(seed, seat, Draw.REACTION.value, 0)
            spread = rules.slowest_reaction - rules.fastest_reaction
            skater.reaction = rules.fastest_reaction + slowness * spread
            skater.form = 1 + rules.form_spread * bell(seed, seat, Draw.FORM.value)
            skater.drag = drag_factor(bodies[race, seat], physics)


@compiled
def _cooling_down(skater: Skater, now: float, track: Track) -> int:
    """A finisher glides on, then makes way for anyone still racing. Others stop."""
    effort = GLIDE if skater.phase == Phase.FINISHED else BRAKE
    in_the_way = skater.offset >= 0 and board_clearance(track, skater.x, skater.y) > MAKING_WAY
    leaving = in_the_way and now > skater.end_time + GLIDING_ON
    return int(ACTION_OF[effort - BRAKE, ALONG - leaving])


@compiled
def steer(skater: Skater, move: Move, along: float, direction: int) -> None:
    """Turn `move` towards a direction from the heading `along` the track, as far as grip allows."""
    aim(move, turn_towards(skater.heading, along + DIRECTIONS[direction], move.turn_limit))


@compiled
def plan_move(
    skater: Skater, body: Body, move: Move, action: int, now: float, track: Track, physics: Physics
) -> None:
    """Spend the power of a live skater's action, and set the move that it asks for."""
    if skater.phase != Phase.RACING:
        action = _cooling_down(skater, now, track)
    skater.action = action
    speed, power = stride(skater, body, physics, EFFORT_OF[action])
    most = power if EFFORT_OF[action] == FLAT_OUT else stride(skater, body, physics, FLAT_OUT)[1]
    skater.exertion = power / max(most, 1.0)
    reacted = clamp((now - skater.reaction) / TICK, 0.0, 1.0)
    skater.fitness = fitness_after(skater, body, power * reacted)
    move.speed = skater.speed + (speed - skater.speed) * reacted
    if skater.phase == Phase.FALLEN:
        move.speed = 0.0
    move.turn_limit = tightest_turn(max(skater.speed, move.speed), body.grip) if move.speed else 0.0
    steer(skater, move, track_heading(skater, track, move.speed), DIRECTION_OF[action])


@compiled
def make_move(skater: Skater, move: Move, track: Track) -> None:
    was_at = lap_position(track, skater.x, skater.tangent)
    skater.lean = nearest(move.heading - skater.heading, math.tau) * move.speed / (TICK * GRAVITY)
    skater.heading, skater.speed = nearest(move.heading, math.tau), move.speed
    skater.x += move.speed * TICK * move.east
    skater.y += move.speed * TICK * move.north
    radius, skater.tangent = locate(track.straight, skater.x, skater.y)
    skater.drift = (radius - track.block_radius - skater.offset) / TICK
    skater.offset = radius - track.block_radius
    moved = lap_position(track, skater.x, skater.tangent) - was_at
    skater.progress += nearest(moved, lap_length(track))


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
    """`moves`, MOVE [seat], is room to work in."""
    seats = skaters.shape[1]
    for race in range(len(heats)):
        heat, field = heats[race], skaters[race]
        now = (heat.tick + 1) * TICK
        for seat in range(seats):
            skater, move = field[seat], moves[seat]
            skater.impact = move.speed = 0.0
            if skater.phase == Phase.ABSENT:
                continue
            if skater.path == NOBODY:
                body = bodies[race, seat]
                plan_move(skater, body, move, actions[race, seat], now, track, physics)
            else:
                follow_path(field, seat, move, paths[skater.path], heat.tick, track, physics)
        resolve_contacts(field, moves, track, physics, rules, now)
        for seat in range(seats):
            skater = field[seat]
            if skater.phase != Phase.ABSENT:
                progress_before = skater.progress
                make_move(skater, moves[seat], track)
                judge_move(skater, heat, rules, progress_before)
        update_shelter(field, moves, physics)
        heat.tick += 1
