"""What a scripted skater takes into account at one tick."""

from typing import NamedTuple

import numpy as np

from agents.scripts.pack import is_chasing
from agents.scripts.temperament import FIRST_CORNER, Habits, Temperament
from game.rink.model import Physics, Track
from game.rink.neighbours import next_skater
from game.rink.pacing import race_kind
from game.rink.state import Heat
from game.support.compiler import compiled

CHASE = 25.0  # m within which a follower closes the gap


class Neighbours(NamedTuple):
    ahead: int  # seat
    gap: float  # m to them
    behind: int  # seat
    lead: float  # m over them
    in_pack: bool  # whether the one ahead sets the pace
    chasing: bool  # whether the leader is getting away


class Situation(NamedTuple):
    field: np.ndarray  # Skater [seat]
    seat: int
    near: Neighbours
    even: float  # m/s; the even pace that spends the skater's fitness just at the finish
    own: Temperament
    habits: Habits
    heat: Heat
    track: Track
    physics: Physics


@compiled
def neighbours_of(
    field: np.ndarray, seat: int, own: Temperament, habits: Habits, heat: Heat, track: Track
) -> Neighbours:
    skater = field[seat]
    ahead, gap = next_skater(field, seat, track, 1.0)
    behind, lead = next_skater(field, seat, track, -1.0)
    drafts_at_once = race_kind(heat.length).pack_waits and not habits.easygoing
    started = skater.progress > FIRST_CORNER / (8 if drafts_at_once else 2)
    chasing = is_chasing(field, seat, own, heat)
    in_pack = gap < CHASE and (started or chasing or field[ahead].speed < 0.5 * skater.speed - 0.5)
    return Neighbours(ahead, gap, behind, lead, in_pack, chasing)
