"""The lower level: on every tick, the one of the 56 actions that carries out a seat's order."""

import math

import numpy as np

from agents.scripts.efforts import GETTING_CLEAR
from agents.scripts.passing import PASSING_ROOM, WHEEL, attack, passing_shift, way_round
from agents.scripts.situation import CHASE
from agents.scripts.steering import Plans, safe_actions
from game.rink.actions import FLAT_OUT, GLIDE, HOLD
from game.rink.following import on_the_wheel
from game.rink.line import line_heading, outside_line, racing_radius, tight_radius
from game.rink.model import Track
from game.rink.neighbours import closing_speed, next_skater, rivals_ahead
from game.rink.observation import Observations, Rows
from game.rink.orders import Order
from game.rink.pacing import effort_for, even_pace
from game.rink.state import Skater
from game.rink.track import clamp, in_corner, lap_length
from game.support.compiler import compiled

PACES = np.array([0.67, 0.77, 0.86, 0.94, 1.01, 1.06, 1.11])  # of an even pace, REST to PRESS
# m further behind the wheel, for each order
EXTRA_GAPS = np.array(
    [{Order.REST: 0.8, Order.EASY: 0.4, Order.HANG_BACK: 1.5}.get(o, 0) for o in Order]
)
# For each way of cornering: the share of the grip that its line uses, and m to aim further out.
GRIP_SHARES = np.array([0.82, 0.865, 0.905, 0.97, 0.865, 0.94, 0.865, 0.865])
ASIDES = np.array([0, 0, 0, 0, -0.8, -0.8, 0.5, 1.2])
# These come from a search for the most wins at 500 and 1000 m, among agents old and new.
AIM_INSIDE = 0.55  # m inside the racing line to aim at, so as to end up by the blocks
SLIP_ALLOWANCE = 0.15  # share of a momentary loss of grip that the line allows for
SMOOTHING = 0.33  # share of the usual correction towards the line that is left out
SWAY = 0.06  # rad, inwards before a corner and after its apex, outwards between
TURN_IN = 0.033  # rad, inwards in a corner and outwards on a straight
STEADINESS = 0.006  # rad of steering error accepted to avoid a change of direction
SWING_OUT = 1.55  # m behind a rival at which a pass leaves the draft
SWING_TIME = 0.2  # s of closing speed that are added to that
CORNER_ROOM = 0.85  # m to the side of a rival in a corner, where 1 m wider is 3 m longer
# Slowing and speeding up again is waste, so a skater holds any speed a little above their pace.
TOO_FAST = 1.04  # of the pace, from which they glide
CLEAR = 1.5  # m ahead of a skater at which a pass round them is over
COVERING = 0.1  # m/s faster than the skater behind
MOVING_UP = 0.9  # m/s faster than the skater ahead
WATCHED = 6.0  # m behind within which a skater can be covered
RESTING_EFFORT = 1  # the most for a leader under REST; one more under EASY, two under ROLL
ALL_OUT = 100.0  # m/s; a pace that nobody reaches


def carry_out(observations: Observations) -> np.ndarray:
    plans = Plans.blank(observations)
    _plan(observations.rows, observations.pilot_states, plans)
    return safe_actions(observations, plans, STEADINESS)


@compiled
def fine_heading(skater: Skater, radius: float, shift: float, aside: float, track: Track) -> float:
    """Heading [rad] for `shift` m outside the line, and `aside` m more. At speed it is smoother
    than straights and arcs."""
    at_speed = min(radius - tight_radius(track), 1.0)
    off_line = outside_line(skater, radius, track) - shift
    phase = 2 * math.tau * skater.progress / lap_length(track)
    sway = at_speed * (SWAY * math.sin(2 * phase) - TURN_IN * math.cos(phase))
    if shift > 0:  # beside another skater
        return line_heading(skater, radius, shift + aside, track) + sway / 3
    shift += at_speed * SMOOTHING * clamp(off_line, -1.0, 1.0)
    return line_heading(skater, radius, shift + aside, track) + sway


@compiled
def _effort_for(skater: Skater, pace: float) -> int:
    return GLIDE if skater.speed > TOO_FAST * pace else max(effort_for(skater.speed, pace), HOLD)


@compiled
def pace_and_shift_to_pass(
    order: int, skater: Skater, rival: Skater, gap: float, to_go: float, radius: float, track: Track
) -> tuple[float, float]:
    """The pace [m/s], and the shift [m] from the racing line, for getting by `rival`."""
    shift = -AIM_INSIDE
    closing = closing_speed(skater, rival, track)
    theirs, pace = outside_line(rival, radius, track), ALL_OUT
    if order in (Order.WIND_UP, Order.FLAT_OUT):
        timed, leaving = attack(skater, rival, to_go, False, track)
        inside = passing_shift(skater, rival, radius, track) < theirs
        if order == Order.WIND_UP:
            pace = timed
    else:
        reach = SWING_OUT + max(closing, 0.0) * (SWING_TIME + closing / 2)
        out_already = abs(skater.offset - rival.offset) > 0.5
        leaving, inside = gap < reach + WHEEL * out_already, order == Order.INSIDE
        if order == Order.MOVE_UP:
            pace = skater.speed - closing + MOVING_UP
    if not leaving:
        return pace, shift
    if inside:
        return pace, min(theirs - CORNER_ROOM, shift)
    return pace, max(theirs + (CORNER_ROOM if in_corner(track, skater.x) else PASSING_ROOM), shift)


@compiled
def _effort_and_shift(rows: Rows, row: int, order: int, radius: float) -> tuple[int, float]:
    """The effort for an order, and the metres outside the racing line to skate at. The tests rely
    on the order of `Order`: waiting, then own paces, then following, then passing."""
    race, seat, track, physics = rows.race[row], rows.seat[row], rows.track, rows.physics
    field, skater, body = rows.skaters[race], rows.skaters[race, seat], rows.bodies[race, seat]
    to_go, shift = rows.heats[race].length - skater.progress, -AIM_INSIDE
    ahead, gap = next_skater(field, seat, track, 1.0)
    behind, lead = next_skater(field, seat, track, -1.0)
    if order >= Order.WIND_UP and gap < CHASE:
        pace, shift = pace_and_shift_to_pass(order, skater, field[ahead], gap, to_go, radius, track)
        return effort_for(skater.speed, pace), shift

    pace = skater.speed  # where the skater whom the order was about has gone
    if order <= Order.ROLL and gap < CHASE:
        pace = ALL_OUT
    elif order <= Order.PRESS:
        pace = PACES[order - Order.REST.value] * even_pace(skater, body, to_go, track, physics)
    elif order in (Order.COVER, Order.MOVE_UP):
        if lead < WATCHED:
            level = skater.speed - closing_speed(skater, field[behind], track)
            pace = level + (COVERING if order == Order.COVER else GETTING_CLEAR)
    elif order >= Order.WIND_UP or gap < CHASE:
        pace = ALL_OUT
    effort = _effort_for(skater, pace)
    if order >= Order.BRISK and lead < CLEAR and skater.offset - field[behind].offset > 0.5:
        effort = FLAT_OUT
    if gap < CHASE and field[ahead].speed > 0.7 * skater.speed:  # anyone much slower is gone round
        following, step = on_the_wheel(field, seat, ahead, gap - EXTRA_GAPS[order], track)
        return min(effort, following), shift + step
    return effort, shift


@compiled
def _plan(rows: Rows, pilot_states: np.ndarray, plans: Plans) -> None:
    for row in range(len(rows.race)):
        race, seat, track = rows.race[row], rows.seat[row], rows.track
        field, skater, body = rows.skaters[race], rows.skaters[race, seat], rows.bodies[race, seat]
        pilot = pilot_states[race, seat]
        share = GRIP_SHARES[pilot.cornering] * (1 - SLIP_ALLOWANCE * skater.slip)
        radius = racing_radius(skater.speed, body, share, track)
        effort, shift = _effort_and_shift(rows, row, pilot.order, radius)
        shift = way_round(field, seat, shift, radius, track)
        heading = fine_heading(skater, radius, shift, ASIDES[pilot.cornering], track)
        if pilot.order <= Order.ROLL and not rivals_ahead(field, seat):
            effort = min(effort, pilot.order - Order.REST.value + RESTING_EFFORT)
        plans.efforts[row], plans.headings[row] = effort, heading
