"""Scripted skaters. Each tick one picks a tactic and turns it into an effort and a line.

They keep no memory: what they decide follows from the race's state and seed, so a restored
snapshot carries on exactly as the race did.
"""

import numpy as np

from agents.scripts.efforts import IN_TOUCH, effort_of
from agents.scripts.intentions import choose_tactic, goes_round, is_early
from agents.scripts.pack import is_beaten, takes_a_turn
from agents.scripts.passing import WHEEL, passing_shift, straight_reached, way_round
from agents.scripts.situation import Situation, neighbours_of
from agents.scripts.steering import Plans, safe_actions
from agents.scripts.temperament import BEST, FIRST_CORNER, ORDINARY, RASH, Habits, temperament_of
from game.rink.actions import GLIDE
from game.rink.chance import uniform
from game.rink.following import FILE_GAP, on_the_wheel
from game.rink.line import STEADINESS, line_heading, racing_radius, tight_radius
from game.rink.observation import Observations, Rows
from game.rink.pacing import effort_for, even_pace
from game.rink.state import Tactic
from game.support.compiler import compiled

OWN_CHOICE = -1

BEST_AIM = BEST.inside_aim  # m inside the line; a chaser has no metres to give away
LONGEST_EASED = 1500.0  # m; after any longer race the beaten ease off just as much
TIGHT_TRACK = 0.3  # m of corner radius that a defender gives up to shut the inside


class ScriptedPilot:
    """The best script, or with `ordinary` a skater fitted to real fields. If a tactic is `held`,
    it skates that one for the whole race."""

    def __init__(self, held: Tactic | None = None, ordinary: bool = False) -> None:
        self.name = "rival" if ordinary else "scripted"
        self.habits = (ORDINARY if ordinary else BEST).record()
        self.held = OWN_CHOICE if held is None else held.value

    def habit_of(self, seed: int, seat: int) -> str:
        return "shuts the inside" if temperament_of(seed, seat, self.habits).blocks else ""

    def plan(self, observations: Observations) -> Plans:
        plans = Plans.blank(observations)
        _plan(observations.rows, plans, self.held, self.habits)
        return plans

    def act(self, observations: Observations) -> np.ndarray:
        return safe_actions(observations, self.plan(observations), STEADINESS)


@compiled
def _plan_one(rows: Rows, row: int, held: int, habits: Habits) -> tuple[int, float, bool]:
    """An effort, a heading [rad], and whether to make room for rivals."""
    race, seat, track, physics = rows.race[row], rows.seat[row], rows.track, rows.physics
    heat, field, bodies = rows.heats[race], rows.skaters[race], rows.bodies[race]
    skater, body, own = field[seat], bodies[seat], temperament_of(heat.seed, seat, habits)
    near = neighbours_of(field, seat, own, habits, heat, track)
    even = even_pace(skater, body, heat.length - skater.progress, track, physics)
    situation = Situation(field, seat, near, even, own, habits, heat, track, physics)
    long_way = near.in_pack and goes_round(situation, bodies)
    tactic = held
    if held == OWN_CHOICE:
        tactic = Tactic.LEADING.value if long_way else choose_tactic(situation)
    effort, passing = effort_of(tactic, long_way, situation)

    radius, shift = racing_radius(skater.speed, body, own.grip_share, track), -habits.inside_aim
    if near.chasing:
        shift = -BEST_AIM
        if tactic == Tactic.FOLLOWING and near.gap < FILE_GAP:
            effort, step = on_the_wheel(field, seat, near.ahead, near.gap, track)
            shift += step
        if near.lead < WHEEL and takes_a_turn(field, near.behind, seat, habits, heat):
            effort = GLIDE  # to let the next chaser through
    if is_beaten(field, seat, habits, heat, track):
        pace = even * (1 - habits.easing * min(heat.length, LONGEST_EASED) / 1000)
        effort, passing = min(effort, effort_for(skater.speed, pace)), False
    threatened = 0.7 < near.lead < IN_TOUCH and field[near.behind].offset < skater.offset
    if passing:
        shift = passing_shift(skater, field[near.ahead], radius, track)
    elif threatened and own.blocks and tactic != Tactic.IDLE:
        radius = max(radius - TIGHT_TRACK, tight_radius(track))
    heading = line_heading(skater, radius, way_round(field, seat, shift, radius, track), track)

    worth_a_fight = skater.progress > FIRST_CORNER and not is_early(skater, own, heat)
    fighting = worth_a_fight and (passing or near.lead < WHEEL / 2)
    straight = straight_reached(skater, track)[0]
    rash = fighting and uniform(heat.seed, seat, RASH, straight) < habits.rashness
    return effort, heading, not rash


@compiled
def _plan(rows: Rows, plans: Plans, held: int, habits: Habits) -> None:
    for row in range(len(rows.race)):
        effort, heading, heedful = _plan_one(rows, row, held, habits)
        plans.efforts[row], plans.headings[row], plans.heedful[row] = effort, heading, heedful
