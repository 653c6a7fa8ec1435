"""Scripted skaters. Each tick one picks a tactic and turns it into an effort and a line.

They keep no memory: what they decide follows from the race's state and seed, so a restored
snapshot carries on exactly as the race did.
"""

import math

import numpy as np

from agents.rink.temperament import FIRST_CORNER, SLIP, URGE, Temperament, temperament_of
from game.rink.actions import FLAT_OUT
from game.rink.chance import uniform
from game.rink.line import line_heading, nearest_action, outside_line, racing_radius, tight_radius
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import closing_speed, gap_to, next_skater
from game.rink.observation import Observations
from game.rink.pacing import effort_for, even_pace, race_kind
from game.rink.skater import available_power
from game.rink.state import NOBODY, Heat, Phase, Skater, Tactic
from game.rink.track import clamp, in_corner, lap_length
from game.support.compiler import compiled

OWN_CHOICE = -1

SLOWEST_SHARE, SLOWEST_TO_GO = 0.67, 1400.0  # a pack this far out skates this share of even pace
WINDING_UP = 2.4  # exponent of the distance to go in that slowness
HOLDING_SHARE = 1.03  # of even pace: power fades with fitness, so it pays to be a little early
ALONE_SHARE = 1.035  # and earlier still with no finish to contest
IDLE_SHARE = 0.85  # of the pack's pace
WHEEL = 1.25  # m behind the skater ahead at which a follower sits
IN_TOUCH = 3.0  # m within which a rival behind must be watched
CHASE = 25.0  # m within which a follower closes the gap
RUN_UP = 3.0  # m behind at which a pass begins, to have room to wind up in the draft
WIND_UP = 0.25  # m/s² that a drafting skater counts on gaining on the one ahead
PULL_OUT = 4.0  # m before a corner's exit at which a pass leaves the draft
PASSING_ROOM = 1.0  # m to the side
TIGHT_TRACK = 0.6  # m of corner radius that a defender gives up to shut the inside
OUTLASTING = 1.2  # times a spent skater's power that it takes to go round them in a corner
SWING_OUT = 2.3  # m behind them at which it begins
SETTLED_EFFORT = 3
SLIP_WIDTH = 1.0  # m by which a leader under pressure may run wide
SLIP_FROM, SLIP_TO = -10.0, 14.0  # m from the pull-out point: from the apex to mid-straight


class ScriptedPilot:
    """The best script, or an `ordinary` field, in which each has their own
    habits and flaws. Given an `order`, it skates that tactic throughout."""

    def __init__(self, order: Tactic | None = None, ordinary: bool = False) -> None:
        self.name = "rival" if ordinary else "scripted"
        self.ordinary = ordinary
        self.order = OWN_CHOICE if order is None else order.value

    def act(self, observations: Observations) -> np.ndarray:
        races = observations.races
        actions = np.empty(len(observations.race), np.int64)
        _act(
            actions,
            races.heats,
            races.skaters,
            races.bodies,
            observations.race,
            observations.seat,
            observations.allowed,
            self.order,
            self.ordinary,
            races.track,
            races.physics,
        )
        return actions


@compiled
def _straight_reached(skater: Skater, track: Track) -> tuple[int, float]:
    """The number of the last straight reached, and the metres since its pull-out point."""
    half_lap = lap_length(track) / 2
    travelled = skater.progress + track.straight / 2 + PULL_OUT
    return int(travelled / half_lap), travelled % half_lap


@compiled
def _attacks_on(
    straight: int,
    field: np.ndarray,
    seat: int,
    own: Temperament,
    rival: Skater,
    heat: Heat,
    track: Track,
) -> bool:
    """Whether the skater means to pass `rival` on that straight. The fresher, the likelier."""
    if field[seat].progress < own.bides:
        return False
    straights_left = round(2 * heat.length / lap_length(track)) - straight
    if straights_left <= 0 or straights_left == own.kick:
        return True
    fresher: float = field[seat].fitness - rival.fitness
    return uniform(heat.seed, seat, URGE, straight) < own.boldness + 2 * fresher


@compiled
def _choose_tactic(field: np.ndarray, seat: int, own: Temperament, heat: Heat, track: Track) -> int:
    skater = field[seat]
    if race_kind(heat.length).flat_out_start and skater.progress < own.fights:
        return Tactic.FULL_SPEED.value
    ahead, gap = next_skater(field, seat, track, 1.0)
    if gap > CHASE:
        finishing = heat.length - skater.progress < 1.5 * lap_length(track)
        return Tactic.FULL_SPEED.value if finishing else Tactic.FOLLOWING.value
    rival = field[ahead]
    closing = closing_speed(skater, rival, track)
    if rival.phase != Phase.RACING or rival.progress < skater.progress or closing > 1.5:
        return Tactic.LEADING.value
    straight, beyond = _straight_reached(skater, track)
    on_straight = beyond < PULL_OUT + track.straight
    aside = rival.offset - skater.offset
    under_way = gap < WHEEL and (aside > 0.7 or (on_straight and aside < -0.7 and closing > 0))
    this_one = on_straight and _attacks_on(straight, field, seat, own, rival, heat, track)
    next_one = _attacks_on(straight + 1, field, seat, own, rival, heat, track)
    if skater.progress > FIRST_CORNER and (under_way or this_one or next_one):
        return Tactic.LEADING.value
    return Tactic.FOLLOWING.value


@compiled
def _outlasts(
    field: np.ndarray, bodies: np.ndarray, seat: int, own: Temperament, heat: Heat, track: Track
) -> bool:
    """Whether the skater has so much more left than the next that the long way round will do."""
    skater = field[seat]
    if not race_kind(heat.length).pack_waits or heat.length - skater.progress > own.long_kick:
        return False
    ahead, gap = next_skater(field, seat, track, 1.0)
    if gap > CHASE:
        return False
    power = available_power(skater, bodies[seat]) / bodies[seat].mass
    theirs = available_power(field[ahead], bodies[ahead]) / bodies[ahead].mass
    committed = skater.offset - field[ahead].offset > 0.5
    return bool(power > theirs * (1.0 if committed else OUTLASTING))


@compiled
def _own_pace(
    skater: Skater,
    body: Body,
    own: Temperament,
    heat: Heat,
    alone: bool,
    track: Track,
    physics: Physics,
) -> float:
    """Speed [m/s] in clean air. Early in a longer race nobody wants the lead, so it is slow."""
    to_go = heat.length - skater.progress
    pace = HOLDING_SHARE * even_pace(skater, body, to_go, track, physics)
    if not race_kind(heat.length).pack_waits:
        return pace + 0.3
    if alone:
        return pace * ALONE_SHARE
    waiting = math.pow(min(to_go / SLOWEST_TO_GO, 1.0), WINDING_UP) * (1 - SLOWEST_SHARE)
    return pace * (1 - min(waiting * own.patience, 0.5))


@compiled
def _passing_shift(skater: Skater, rival: Skater, radius: float, track: Track) -> float:
    """Metres outside the line at which to go by `rival`: inside if the door is open."""
    rival_shift = outside_line(rival, radius, track)
    door_open = rival.offset > PASSING_ROOM + 0.1
    outside_by = skater.offset - rival.offset
    if outside_by < -0.7 or (door_open and outside_by < 0.5 and not in_corner(track, rival.x)):
        return min(rival_shift - PASSING_ROOM, 0.0)
    return max(rival_shift + PASSING_ROOM, 0.0)


@compiled
def _attack(
    skater: Skater, rival: Skater, to_go: float, outlasts: bool, track: Track
) -> tuple[float, bool]:
    """The pace [m/s] for passing `rival`, and whether to leave the draft now.

    Round the outside of a corner is too far between equals. So a pass winds up in the draft,
    timed to reach the rival at the corner's exit, and is made on the straight.
    """
    gap, closing = gap_to(skater, rival, track), closing_speed(skater, rival, track)
    all_out = max(skater.speed, rival.speed) + 1
    beyond = _straight_reached(skater, track)[1]
    speed = max(skater.speed, 1.0)
    straight_left = min(PULL_OUT + track.straight - beyond, to_go) / speed  # s
    gets_level = (
        straight_left > 0 and closing * straight_left + WIND_UP * straight_left**2 / 2 > gap
    )
    inside = rival.offset - skater.offset > 0.7 and gap < WHEEL
    if outlasts or gets_level or inside or closing > 1.5 or rival.speed < 0.8 * speed:
        return all_out, gap < (SWING_OUT if outlasts else WHEEL) + max(closing, 0.0) * (
            0.6 + closing / 2
        )
    to_exit = (lap_length(track) / 2 - beyond) / speed + PULL_OUT / speed  # s
    if to_exit * speed > to_go:
        return all_out, gap < WHEEL
    gap_at_exit = gap - closing * to_exit
    if gap_at_exit - WIND_UP * to_exit**2 / 2 > WHEEL - 0.2 or gap_at_exit > RUN_UP:
        return all_out, False
    if to_exit > 3 and gap < RUN_UP:
        return rival.speed - 0.2, False
    return (skater.speed if gap_at_exit > 0.8 else rival.speed), False


@compiled
def _slips(skater: Skater, seat: int, own: Temperament, heat: Heat, track: Track) -> bool:
    """Whether the skater is running wide out of this corner, which opens the door."""
    straight, beyond = _straight_reached(skater, track)
    if beyond > SLIP_TO:
        straight, beyond = straight + 1, beyond - lap_length(track) / 2
    unsettled = beyond > SLIP_FROM and skater.progress > 2 * FIRST_CORNER
    return unsettled and uniform(heat.seed, seat, SLIP, straight) < own.slips


@compiled
def _greatest_effort(skater: Skater, own: Temperament, heat: Heat, in_pack: bool) -> int:
    if race_kind(heat.length).flat_out_start:
        settling = not in_pack and 0 < skater.progress - FIRST_CORNER < own.settles
        return SETTLED_EFFORT if settling else FLAT_OUT
    if own.strolls and skater.progress < FIRST_CORNER:
        return max(int(FLAT_OUT + 0.5 - own.patience * heat.length / 550), 1)
    return FLAT_OUT


@compiled
def _carry_out(
    tactic: int,
    outlasts: bool,
    field: np.ndarray,
    seat: int,
    own: Temperament,
    body: Body,
    heat: Heat,
    track: Track,
    physics: Physics,
) -> tuple[int, float]:
    """The effort and the heading [rad] that `tactic` calls for."""
    skater = field[seat]
    ahead, gap = next_skater(field, seat, track, 1.0)
    behind, lead = next_skater(field, seat, track, -1.0)
    alone = ahead == NOBODY and behind == NOBODY
    pace = _own_pace(skater, body, own, heat, alone, track, physics)
    in_pack = gap < CHASE and (
        skater.progress > FIRST_CORNER / 2 or field[ahead].speed < 0.5 * skater.speed - 0.5
    )
    passing = False

    if tactic == Tactic.IDLE:
        pace *= IDLE_SHARE
    elif in_pack and tactic == Tactic.FOLLOWING:
        pace = field[ahead].speed + clamp(0.7 * (gap - WHEEL), -0.4, 1.0)
    elif in_pack:
        pace, passing = _attack(
            skater, field[ahead], heat.length - skater.progress, outlasts, track
        )
    elif own.blocks and lead < WHEEL and skater.speed > pace - 1:
        # A leader answers an attack, within reason.
        pace = clamp(field[behind].speed, pace, pace + 0.3)

    radius, shift = racing_radius(skater.speed, body, track), 0.0
    if passing:
        shift = _passing_shift(skater, field[ahead], radius, track)
    elif lead < IN_TOUCH and tactic != Tactic.IDLE:
        if not in_pack and _slips(skater, seat, own, heat, track):
            shift = SLIP_WIDTH
        elif own.blocks and lead > 0.7 and field[behind].offset < skater.offset:
            radius = max(radius - TIGHT_TRACK, tight_radius(track))
    effort = FLAT_OUT if tactic == Tactic.FULL_SPEED else effort_for(skater.speed, pace)
    return min(effort, _greatest_effort(skater, own, heat, in_pack)), line_heading(
        skater, radius, shift, track
    )


@compiled
def _act(
    actions: np.ndarray,
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
    allowed: np.ndarray,
    order: int,
    ordinary: bool,
    track: Track,
    physics: Physics,
) -> None:
    for row in range(len(races)):
        race, seat = races[row], seats[row]
        field, body, heat = skaters[race], bodies[race, seat], heats[race]
        own = temperament_of(heat.seed, seat, ordinary)
        tactic, outlasts = order, _outlasts(field, bodies[race], seat, own, heat, track)
        if order == OWN_CHOICE:
            tactic = (
                Tactic.LEADING.value if outlasts else _choose_tactic(field, seat, own, heat, track)
            )
        effort, heading = _carry_out(tactic, outlasts, field, seat, own, body, heat, track, physics)
        actions[row] = nearest_action(field[seat], body, track, heading, effort, allowed[row])
