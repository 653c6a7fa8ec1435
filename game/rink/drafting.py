"""The shelter that a skater finds behind another."""

import math

import numpy as np

from game.compiler import compiled
from game.rink.model import Physics
from game.rink.state import Phase, Skater
from game.rink.track import nearest


@compiled
def shelter_behind(follower: Skater, leader: Skater, physics: Physics) -> float:
    """Share of the follower's drag that the leader takes away."""
    dx, dy = leader.x - follower.x, leader.y - follower.y
    if dx * dx + dy * dy > physics.draft_reach**2:
        return 0.0
    # The wake bends with the path: two skaters on one arc lie along their mean heading.
    wake = follower.heading + nearest(leader.heading - follower.heading, math.tau) / 2
    gap = dx * math.cos(wake) + dy * math.sin(wake)
    aside = abs(dy * math.cos(wake) - dx * math.sin(wake))
    if gap <= 0 or aside >= physics.draft_width:
        return 0.0
    behind = min(gap / physics.skater_width, 1.0)
    near = min((physics.draft_reach - gap) / (physics.draft_reach - physics.draft_full_gap), 1.0)
    in_line = 1 - (aside / physics.draft_width) ** 2
    moving = min(leader.speed / max(follower.speed, 0.1), 1.0)
    return physics.draft_saving * behind * near * in_line * moving


@compiled
def update_shelter(skaters: np.ndarray, physics: Physics) -> None:
    for seat in range(len(skaters)):
        best = 0.0
        for other in range(len(skaters)):
            if other != seat and skaters[other].phase != Phase.ABSENT:
                best = max(best, shelter_behind(skaters[seat], skaters[other], physics))
        skaters[seat].shelter = best
