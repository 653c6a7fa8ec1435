"""The lower level: on every tick, the one of the 56 actions that carries out a seat's order."""

import math

import numpy as np

from agents.rink.efforts import GETTING_CLEAR
from agents.rink.intentions import CHASE
from agents.rink.passing import (
    PASSING_ROOM,
    SWING_OUT,
    WHEEL,
    attack,
    passing_shift,
    room_to_pull_out,
    way_round,
)
from game.rink.actions import EFFORT_OF, GLIDE
from game.rink.line import line_heading, nearest_action, outside_line, racing_radius, tight_radius
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, next_skater, rivals_ahead
from game.rink.observation import Observations
from game.rink.orders import Order
from game.rink.pacing import effort_for, even_pace
from game.rink.state import Skater
from game.rink.track import clamp, lap_length
from game.support.compiler import compiled

PACES = np.array([0.68, 0.78, 0.87, 0.95, 1.01, 1.06, 1.12])  # of an even pace, REST to PRESS
GRIP_SHARES = np.array([0.81, 0.86, 0.90, 0.97])  # that the line uses, for each way of cornering
# These four came of a search for the least time and risk alone at 500 m.
HUGGING = 0.35  # m inside the line that are aimed at, so as to end up on the blocks
FEEL = 0.5  # share of the grip missing at this moment that the line allows for
SMOOTHING = 0.5  # share of the usual correction towards the line that is left out
SWAY = 0.05  # rad, inwards before a corner and after its apex, outwards between
# A follower who closes any faster than this has to brake, which wastes what the draft saved.
CLOSEST, EASED_IN = 0.95, 1.2  # m behind; and m more over which the gap is closed gently
GENTLY, BRISKLY = 0.09, 0.3  # m/s for each metre
GLIDING = 0.1  # m/s² that a follower counts on losing by gliding in the draft
TOO_FAST = 0.12  # m/s over the pace at which a skater glides
RUN_UP = 1.5  # m further behind the wheel when hanging back
COVERING = 0.1  # m/s faster than the skater behind
MOVING_UP = 0.9  # m/s faster than the skater ahead
WATCHED = 6.0  # m behind within which a skater can be covered
STROLLING = 1  # the most effort of a leader who rests; one more for each quicker way to wait
ALL_OUT = 100.0  # m/s; a pace that nobody reaches


def carry_out(observations: Observations) -> np.ndarray:
    races, actions = observations.races, np.empty(len(observations.race), np.int64)
    _carry_out(
        actions,
        observations.allowed,
        races.heats,
        races.skaters,
        races.bodies,
        observations.race,
        observations.seat,
        races.track,
        races.physics,
    )
    return actions


@compiled
def _fine_heading(skater: Skater, radius: float, track: Track) -> float:
    """Heading [rad] on the racing line. At speed it is smoother than straights and arcs."""
    at_speed = min(radius - tight_radius(track), 1.0)
    off_line = outside_line(skater, radius, track) + HUGGING
    shift = at_speed * SMOOTHING * clamp(off_line, -1.0, 1.0) - HUGGING
    sway = at_speed * SWAY * math.sin(4 * math.tau * skater.progress / lap_length(track))
    return line_heading(skater, radius, shift, track) + sway


@compiled
def _on_the_wheel(skater: Skater, rival: Skater, gap: float, track: Track) -> float:
    """m/s that close on `rival`. When they glide, so does the follower, who slows less by it."""
    level, behind = rival.speed, gap - CLOSEST
    if gap < WHEEL and abs(rival.offset - skater.offset) > 0.7:  # alongside, on another radius
        return skater.speed - closing_speed(skater, rival, track) + (gap - WHEEL) * BRISKLY
    if EFFORT_OF[rival.action] <= GLIDE:
        level -= TOO_FAST
    closing = GENTLY * behind + BRISKLY * max(behind - EASED_IN, 0.0)
    return level + min(closing, math.sqrt(2 * GLIDING * abs(behind)))


@compiled
def _pass(
    skater: Skater,
    rival: Skater,
    gap: float,
    to_go: float,
    radius: float,
    shift: float,
    track: Track,
) -> tuple[float, float]:
    """The pace [m/s], and the `shift` [m] from the line, for getting by `rival`."""
    order, closing = skater.order, closing_speed(skater, rival, track)
    if order in (Order.WIND_UP, Order.FLAT_OUT):
        pace, passing = attack(skater, rival, to_go, False, track)
        if passing:
            shift = passing_shift(skater, rival, radius, track)
        return (pace if order == Order.WIND_UP else ALL_OUT), shift
    reach = SWING_OUT + room_to_pull_out(closing)
    out_already = abs(skater.offset - rival.offset) > 0.5
    if gap < reach + WHEEL * out_already:
        theirs = outside_line(rival, radius, track)
        if order == Order.INSIDE:
            shift = min(theirs - PASSING_ROOM, shift)
        else:
            shift = max(theirs + PASSING_ROOM, shift)
    return (skater.speed - closing + MOVING_UP if order == Order.MOVE_UP else ALL_OUT), shift


@compiled
def _pace_and_shift(
    field: np.ndarray,
    seat: int,
    body: Body,
    to_go: float,
    radius: float,
    shift: float,
    track: Track,
    physics: Physics,
) -> tuple[float, float]:
    skater = field[seat]
    order = skater.order
    ahead, gap = next_skater(field, seat, track, 1.0)
    if order >= Order.WIND_UP and gap < CHASE:
        return _pass(skater, field[ahead], gap, to_go, radius, shift, track)

    pace = skater.speed  # where the skater whom the order was about has gone
    if order <= Order.ROLL and gap < CHASE:
        pace = ALL_OUT
    elif order <= Order.PRESS:
        pace = PACES[order - Order.REST.value] * even_pace(skater, body, to_go, track, physics)
    elif order in (Order.COVER, Order.MOVE_UP):
        behind, lead = next_skater(field, seat, track, -1.0)
        if lead < WATCHED:
            level = skater.speed - closing_speed(skater, field[behind], track)
            pace = level + (COVERING if order == Order.COVER else GETTING_CLEAR)
    elif order >= Order.WIND_UP or gap < CHASE:
        pace = ALL_OUT
    rival = field[ahead]
    if gap < CHASE and rival.speed > 0.7 * skater.speed:  # anyone much slower is gone round
        room = RUN_UP * (order == Order.HANG_BACK)
        pace = min(pace, _on_the_wheel(skater, rival, gap - room, track))
    return pace, shift


@compiled
def _carry_out(
    actions: np.ndarray,
    allowed: np.ndarray,
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
    track: Track,
    physics: Physics,
) -> None:
    for row in range(len(races)):
        race, seat = races[row], seats[row]
        field, skater, body = skaters[race], skaters[race, seat], bodies[race, seat]
        to_go = heats[race].length - skater.progress
        share = GRIP_SHARES[skater.cornering] * (1 - FEEL * skater.slip)
        radius = racing_radius(skater.speed, body, share, track)
        pace, shift = _pace_and_shift(field, seat, body, to_go, radius, -HUGGING, track, physics)
        shift = way_round(field, seat, shift, radius, track)
        if shift == -HUGGING:
            heading = _fine_heading(skater, radius, track)
        else:
            heading = line_heading(skater, radius, shift, track)
        effort = GLIDE if skater.speed > pace + TOO_FAST else effort_for(skater.speed, pace)
        if skater.order <= Order.ROLL and not rivals_ahead(field, seat):
            effort = min(effort, skater.order - Order.REST.value + STROLLING)
        actions[row] = nearest_action(skater, body, track, heading, effort, allowed[row])
