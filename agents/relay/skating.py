"""How a team's racer carries out an order, and times the push. Ordinary teams and the agent share
it, so they differ only in what they choose."""

import numpy as np

from agents.scripts.passing import way_round
from agents.scripts.situation import CHASE
from agents.scripts.steering import Plans, safe_actions
from agents.tactics.skating import (
    ALL_OUT,
    CLEAR,
    STEADINESS,
    fine_heading,
    pace_and_shift_to_pass,
)
from game.rink.actions import ACTION_COUNT, FLAT_OUT, GLIDE
from game.rink.chance import Draw, bell
from game.rink.following import on_the_wheel
from game.rink.line import racing_radius
from game.rink.neighbours import next_skater
from game.rink.observation import Observations, Rows
from game.rink.orders import Cornering, Order
from game.rink.pacing import effort_for
from game.rink.relay.exchange import BEST_GAP, is_lined_up
from game.rink.relay.state import Call, Relays
from game.rink.relay.timing import (
    MAKING_ROOM,
    ROOM_TO_EXCHANGE,
    gap_at_the_push,
    metres_to_exchange,
    must_wait,
    shift_to_line_up,
)
from game.rink.state import NOBODY
from game.sport.relay import TEAM_SIZE
from game.support.compiler import compiled

# A pace of one's own is a share of the top speed, for each Order from REST to PRESS.
PACES = np.array([0.66, 0.695, 0.725, 0.75, 0.77, 0.79, 0.81])
# A relay's skaters are tired for most of it, so their lines are safer than an individual racer's.
GRIP_SHARES = np.array([0.76, 0.80, 0.85, 0.90])  # for the first four ways of cornering
AIM_INSIDE, SLIP_ALLOWANCE = 0.35, 0.4  # as in agents/tactics/skating.py
LOOSER = 0.6  # m further behind the wheel than in an individual race
LINING_UP = 42.0  # m before their exchange from which a racer begins no pass
FIGHT_FOR_THE_CORNER = 30.0  # m from the gun for which a racer is flat out
EASY_START = 3  # the effort instead, of a team that wants a slow pace
TIMING_ERROR = 0.13  # m; the standard deviation of the gap at which a racer pushes
TIMING = Draw.PILOT.value + 12


def carry_out(observations: Observations) -> np.ndarray:
    """Return the actions for the seats' orders, each with any call for the push."""
    relays, plans = observations.races.relays, Plans.blank(observations)
    assert relays
    calls = np.empty_like(plans.efforts)
    _plan(observations.rows, relays, observations.pilot_states, plans, calls)
    return np.asarray(safe_actions(observations, plans, STEADINESS) + ACTION_COUNT * calls)


@compiled
def _effort_and_shift(
    rows: Rows, row: int, order: int, to_exchange: float, radius: float
) -> tuple[int, float]:
    race, seat, track = rows.race[row], rows.seat[row], rows.track
    field, skater, body = rows.skaters[race], rows.skaters[race, seat], rows.bodies[race, seat]
    to_go, shift = rows.heats[race].length - skater.progress, 0.0
    ahead, gap = next_skater(field, seat, track, 1.0)
    behind, lead = next_skater(field, seat, track, -1.0)
    if skater.progress < FIGHT_FOR_THE_CORNER:
        return (FLAT_OUT if order > Order.ROLL else EASY_START), shift
    near = gap < CHASE and field[ahead].speed > 0.7 * skater.speed
    alongside = gap < CLEAR and abs(skater.offset - field[ahead].offset) > 0.5
    if order >= Order.WIND_UP and near and (alongside or to_exchange > LINING_UP):
        pace, shift = pace_and_shift_to_pass(order, skater, field[ahead], gap, to_go, radius, track)
        return effort_for(skater.speed, pace), shift

    pace = ALL_OUT
    if order <= Order.PRESS:
        pace = PACES[order - Order.REST.value] * body.top_speed
    elif order == Order.FOLLOW and not near:
        pace = PACES[-2] * body.top_speed
    elif order == Order.MOVE_UP and not near:
        pace = skater.speed if lead < ROOM_TO_EXCHANGE else PACES[1] * body.top_speed
    effort = effort_for(skater.speed, pace)
    if (
        order >= Order.EVEN
        and order != Order.MOVE_UP
        and lead < CLEAR
        and skater.offset - field[behind].offset > 0.5
    ):
        effort = FLAT_OUT  # to finish a pass
    if not near:
        return effort, shift
    room = ROOM_TO_EXCHANGE if to_exchange < MAKING_ROOM else LOOSER
    following, step = on_the_wheel(field, seat, ahead, gap - room, track)
    return min(effort, following), shift + step * (to_exchange > LINING_UP)


@compiled
def _is_time_to_push(rows: Rows, row: int, relays: Relays) -> bool:
    race, seat = rows.race[row], rows.seat[row]
    team, racer = relays.teams[race, seat], rows.skaters[race, seat]
    if team.next == NOBODY:
        return False
    partner = relays.members[race, TEAM_SIZE * seat + team.next]
    if not is_lined_up(racer, partner, team.mark, rows.track):
        return False
    wanted = BEST_GAP + TIMING_ERROR * bell(rows.heats[race].seed, seat, TIMING, team.mark)
    return gap_at_the_push(racer, partner, rows.track) < wanted


@compiled
def _plan(
    rows: Rows, relays: Relays, pilot_states: np.ndarray, plans: Plans, calls: np.ndarray
) -> None:
    for row in range(len(rows.race)):
        race, seat, track = rows.race[row], rows.seat[row], rows.track
        field, skater, body = rows.skaters[race], rows.skaters[race, seat], rows.bodies[race, seat]
        pilot, team = pilot_states[race, seat], relays.teams[race, seat]
        share = GRIP_SHARES[min(pilot.cornering, Cornering.TIGHT.value)]
        share *= 1 - SLIP_ALLOWANCE * skater.slip
        radius = racing_radius(skater.speed, body, share, track)
        to_exchange = metres_to_exchange(skater, team, track)
        effort, shift = _effort_and_shift(rows, row, pilot.order, to_exchange, radius)
        partner = relays.members[race, TEAM_SIZE * seat + team.next]
        if must_wait(skater, partner, team, track):
            effort = GLIDE
        shift = way_round(field, seat, shift if shift > 0 else -AIM_INSIDE, radius, track)
        shift = shift_to_line_up(shift, skater, partner, team, radius, track)
        plans.efforts[row] = effort
        plans.headings[row] = fine_heading(skater, radius, shift, 0.0, track)
        calls[row] = Call.PUSH.value if _is_time_to_push(rows, row, relays) else Call.NONE.value
