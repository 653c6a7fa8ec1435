"""Scripted skaters. Each tick one picks a tactic and turns it into an effort and a line.

They keep no memory: what they decide follows from the race's state and seed, so a restored
snapshot carries on exactly as the race did.
"""

from typing import NamedTuple

import numpy as np

from agents.scripts.efforts import IN_TOUCH, effort_of, neighbours_of
from agents.scripts.intentions import choose_tactic, goes_round, is_early
from agents.scripts.passing import WHEEL, passing_shift, straight_reached, way_round
from agents.scripts.temperament import BEST, FIRST_CORNER, ORDINARY, RASH, Habits, temperament_of
from game.rink.chance import uniform
from game.rink.line import STEADINESS, line_heading, nearest_action, racing_radius, tight_radius
from game.rink.model import Physics, Track
from game.rink.observation import Observations
from game.rink.pacing import even_pace
from game.rink.state import Heat, Tactic
from game.support.compiler import compiled

OWN_CHOICE = -1

TIGHT_TRACK = 0.3  # m of corner radius that a defender gives up to shut the inside


class Plans(NamedTuple):
    """For each row of the observations."""

    efforts: np.ndarray
    headings: np.ndarray  # rad
    heedful: np.ndarray  # whether to make room for rivals


class ScriptedPilot:
    """The best script, or with `ordinary` a skater fitted to real fields. If a tactic is `held`,
    it skates that one for the whole race."""

    def __init__(self, held: Tactic | None = None, ordinary: bool = False) -> None:
        self.name = "rival" if ordinary else "scripted"
        self.habits = (ORDINARY if ordinary else BEST).record()
        self.held = OWN_CHOICE if held is None else held.value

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
            self.held,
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
def _plan_one(
    field: np.ndarray,
    bodies: np.ndarray,
    seat: int,
    held: int,
    habits: Habits,
    heat: Heat,
    track: Track,
    physics: Physics,
) -> tuple[int, float, bool]:
    """An effort, a heading [rad], and whether to make room for rivals."""
    skater, body, own = field[seat], bodies[seat], temperament_of(heat.seed, seat, habits)
    near = neighbours_of(field, seat, habits, heat, track)
    even = even_pace(skater, body, heat.length - skater.progress, track, physics)
    long_way = near.in_pack and goes_round(
        field, bodies, seat, near.ahead, even, own, habits, heat, track
    )
    tactic = held
    if held == OWN_CHOICE:
        tactic = choose_tactic(field, seat, near.ahead, near.gap, own, heat, track)
        if long_way:
            tactic = Tactic.LEADING.value
    effort, passing = effort_of(
        tactic, long_way, field, seat, near, even, own, habits, heat, track, physics
    )

    radius, shift = racing_radius(skater.speed, body, own.grip_share, track), -habits.inside_aim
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
def _plan(
    efforts: np.ndarray,
    headings: np.ndarray,
    heedful: np.ndarray,
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
    held: int,
    habits: Habits,
    track: Track,
    physics: Physics,
) -> None:
    for row in range(len(races)):
        race = races[row]
        efforts[row], headings[row], heedful[row] = _plan_one(
            skaters[race], bodies[race], seats[row], held, habits, heats[race], track, physics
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
            skater, body, track, headings[row], efforts[row], allowed[row], STEADINESS
        )
