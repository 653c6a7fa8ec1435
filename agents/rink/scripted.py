"""Scripted skaters. Each tick one picks a tactic and turns it into an effort and a line.

They keep no memory: what they decide follows from the race's state and seed, so a restored
snapshot carries on exactly as the race did.
"""

import math
from typing import NamedTuple

import numpy as np

from agents.rink.intentions import (
    CHASE,
    HOLDING_SHARE,
    choose_tactic,
    goes_round,
    is_early,
    lets_by,
    pack_pace,
)
from agents.rink.passing import PASSING_ROOM, WHEEL, attack, passing_shift, straight_reached
from agents.rink.temperament import (
    BEST,
    FIRST_CORNER,
    ORDINARY,
    RASH,
    Habits,
    Temperament,
    temperament_of,
)
from game.rink.actions import FLAT_OUT
from game.rink.chance import uniform
from game.rink.line import line_heading, nearest_action, outside_line, racing_radius, tight_radius
from game.rink.model import Physics, Track
from game.rink.neighbours import closing_speed, gap_to, next_skater, rivals_ahead
from game.rink.observation import Observations
from game.rink.pacing import effort_for, even_pace, race_kind
from game.rink.state import NOBODY, Heat, Phase, Skater, Tactic
from game.rink.track import clamp
from game.support.compiler import compiled

OWN_CHOICE = -1

ALONE_SHARE = 1.035  # of the pace that is held in a pack, with no finish to contest
DRAFT_SHARE = 1.11  # of that pace, which can be kept up in a draft
IDLE_SHARE = 0.85  # of the pack's pace
FOLLOWING_GAIN = 0.5  # m/s faster for each metre too far behind
GLIDING = 0.08  # m/s² that a follower counts on losing by gliding in the draft
GETTING_CLEAR = 0.8  # m/s faster than a skater who has just been passed on the outside
IN_TOUCH = 3.0  # m within which a rival behind must be watched
TIGHT_TRACK = 0.3  # m of corner radius that a defender gives up to shut the inside
IN_SIGHT = 2.5  # s before reaching a fallen or lapped skater at which the way round begins


class Plans(NamedTuple):
    """For each row of the observations."""

    efforts: np.ndarray
    headings: np.ndarray  # rad
    heedful: np.ndarray  # whether to make room for rivals


class ScriptedPilot:
    """The best script, or an `ordinary` field, in which each has their own habits. Given an
    `order`, it skates that tactic throughout."""

    def __init__(self, order: Tactic | None = None, ordinary: bool = False) -> None:
        self.name = "rival" if ordinary else "scripted"
        self.habits = (ORDINARY if ordinary else BEST).record()
        self.order = OWN_CHOICE if order is None else order.value

    def plan(self, observations: Observations) -> Plans:
        races, rows = observations.races, len(observations.race)
        plans = Plans(np.empty(rows, np.int64), np.empty(rows), np.empty(rows, bool))
        _plan(
            *plans,
            races.heats,
            races.skaters,
            races.bodies,
            observations.race,
            observations.seat,
            self.order,
            self.habits,
            races.track,
            races.physics,
        )
        return plans

    def act(self, observations: Observations) -> np.ndarray:
        races, plans = observations.races, self.plan(observations)
        actions = np.empty_like(plans.efforts)
        _act(
            actions,
            plans.efforts,
            plans.headings,
            races.skaters,
            races.bodies,
            observations.race,
            observations.seat,
            observations.allowed_for(plans.heedful),
            races.track,
        )
        return actions


@compiled
def _easygoing_effort(skater: Skater, tactic: int, gap: float, own: Temperament, heat: Heat) -> int:
    """The most that an easygoing skater gives early in a long race, `gap` m behind the next."""
    chasing = 1 + int(min(gap, CHASE) / 3)
    if skater.progress < FIRST_CORNER:
        strolling = max(int(FLAT_OUT + 0.5 - own.patience * heat.length / 550), 1)
        return max(strolling, chasing - 1) if gap < math.inf else strolling
    return (
        chasing if tactic == Tactic.FOLLOWING and skater.progress > 2 * FIRST_CORNER else FLAT_OUT
    )


@compiled
def _following_pace(skater: Skater, rival: Skater, gap: float, track: Track) -> float:
    """m/s that close on the wheel of `rival`, and no faster than gliding will take off again."""
    level, behind = rival.speed, gap - WHEEL
    if behind < 0 and abs(rival.offset - skater.offset) > 0.7:  # alongside, on another radius
        level = skater.speed - closing_speed(skater, rival, track)
    return level + clamp(FOLLOWING_GAIN * behind, -0.4, math.sqrt(2 * GLIDING * abs(behind)))


@compiled
def _way_round(field: np.ndarray, seat: int, shift: float, radius: float, track: Track) -> float:
    """The `shift` [m] from the line, changed to miss a fallen or much slower skater ahead."""
    skater = field[seat]
    for other in range(len(field)):
        rival = field[other]
        if rival.phase == Phase.ABSENT or rival.speed > 0.8 * skater.speed + 0.1 or other == seat:
            continue
        closing, theirs = closing_speed(skater, rival, track), outside_line(rival, radius, track)
        near = -WHEEL < gap_to(skater, rival, track) < WHEEL + IN_SIGHT * closing
        if (
            near
            and skater.progress > 1
            and abs(theirs - shift) < PASSING_ROOM
            and (closing > 1 or not rival.speed)
        ):
            shift = passing_shift(skater, rival, radius, track)
    return shift


@compiled
def _plan_one(
    field: np.ndarray,
    bodies: np.ndarray,
    seat: int,
    order: int,
    habits: Habits,
    heat: Heat,
    track: Track,
    physics: Physics,
) -> tuple[int, float, bool]:
    """An effort, a heading [rad], and whether to make room for rivals."""
    skater, body, own = field[seat], bodies[seat], temperament_of(heat.seed, seat, habits)
    ahead, gap = next_skater(field, seat, track, 1.0)
    behind, lead = next_skater(field, seat, track, -1.0)
    to_go, waits = heat.length - skater.progress, race_kind(heat.length).pack_waits
    even = even_pace(skater, body, to_go, track, physics)
    in_pack = gap < CHASE and (
        skater.progress > FIRST_CORNER / (2 if habits.easygoing or not waits else 8)
        or field[ahead].speed < 0.5 * skater.speed - 0.5
    )
    long_way = in_pack and goes_round(field, bodies, seat, ahead, even, own, habits, heat, track)
    tactic = order
    if order == OWN_CHOICE:
        tactic = choose_tactic(field, seat, ahead, gap, own, heat, track)
        if long_way:
            tactic = Tactic.LEADING.value

    early = is_early(skater, own, heat)
    pace, passing = pack_pace(even, to_go, own, habits, heat), False
    if tactic == Tactic.IDLE:
        pace *= IDLE_SHARE
    elif in_pack:
        if tactic == Tactic.FOLLOWING:
            following = _following_pace(
                skater, field[ahead], gap - habits.hangs_back * early, track
            )
            yields = habits.easygoing and lets_by(skater, field[ahead], gap, own, heat)
            pace = min(following, pace) if yields else following
        else:
            pace, passing = attack(skater, field[ahead], to_go, long_way, track)
        if early and not passing:  # whoever goes faster than can be kept up will come back
            draft = clamp(2 - gap / physics.draft_reach, 0.0, 1.0)
            pace = min(pace, even * HOLDING_SHARE * (1 + (DRAFT_SHARE - 1) * draft))
    elif waits and gap > CHASE and (behind == NOBODY or rivals_ahead(field, seat)):
        pace = even * HOLDING_SHARE * (ALONE_SHARE if behind == NOBODY else 1.0)
    elif lead < IN_TOUCH and to_go < own.moves_up:  # a leader answers an attack, within reason
        answer = max(pace, even * (HOLDING_SHARE + habits.defends))
        pace = clamp(field[behind].speed, pace, answer)
    if lead < WHEEL and tactic != Tactic.IDLE and not passing:
        passed = field[behind]
        if skater.offset - passed.offset > 0.5 and skater.straight_time > passed.straight_time:
            pace = max(pace, skater.speed - closing_speed(skater, passed, track) + GETTING_CLEAR)

    radius, shift = racing_radius(skater.speed, body, own.daring, track), -habits.hugs
    threatened = 0.7 < lead < IN_TOUCH and field[behind].offset < skater.offset
    if passing:
        shift = passing_shift(skater, field[ahead], radius, track)
    elif threatened and own.blocks and tactic != Tactic.IDLE:
        radius = max(radius - TIGHT_TRACK, tight_radius(track))
    shift = _way_round(field, seat, shift, radius, track)

    effort = FLAT_OUT if tactic == Tactic.FULL_SPEED else effort_for(skater.speed, pace)
    if early and habits.easygoing:
        effort = min(effort, _easygoing_effort(skater, tactic, gap, own, heat))
    fighting = skater.progress > FIRST_CORNER and not early and (passing or lead < WHEEL / 2)
    straight = straight_reached(skater, track)[0]
    rash = fighting and uniform(heat.seed, seat, RASH, straight) < habits.rashness
    return effort, line_heading(skater, radius, shift, track), not rash


@compiled
def _plan(
    efforts: np.ndarray,
    headings: np.ndarray,
    heedful: np.ndarray,
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
    order: int,
    habits: Habits,
    track: Track,
    physics: Physics,
) -> None:
    for row in range(len(races)):
        race = races[row]
        efforts[row], headings[row], heedful[row] = _plan_one(
            skaters[race], bodies[race], seats[row], order, habits, heats[race], track, physics
        )


@compiled
def _act(
    actions: np.ndarray,
    efforts: np.ndarray,
    headings: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
    allowed: np.ndarray,
    track: Track,
) -> None:
    for row in range(len(races)):
        skater, body = skaters[races[row], seats[row]], bodies[races[row], seats[row]]
        actions[row] = nearest_action(
            skater, body, track, headings[row], efforts[row], allowed[row]
        )
