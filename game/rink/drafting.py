"""The shelter that a skater finds behind another."""

import math

import numpy as np

from game.rink.model import Physics
from game.rink.state import Phase, Skater
from game.support.compiler import compiled


@compiled
def _shelter(follower: Skater, leader: Skater, gap: float, aside: float, physics: Physics) -> float:
    """Share of the follower's drag that the leader takes away; `gap` and `aside` in m."""
    behind = min(gap / physics.skater_width, 1.0)
    near = min((physics.draft_reach - gap) / (physics.draft_reach - physics.draft_full_gap), 1.0)
    in_line = 1 - (aside / physics.draft_width) ** 2
    moving = min(leader.speed / max(follower.speed, 0.1), 1.0)
    return physics.draft_saving * behind * near * in_line * moving


@compiled
def update_shelter(skaters: np.ndarray, moves: np.ndarray, physics: Physics) -> None:
    """`moves` are those that the skaters have just made."""
    for a in range(len(skaters)):
        skaters[a].shelter = 0.0
        for b in range(a):
            dx, dy = skaters[b].x - skaters[a].x, skaters[b].y - skaters[a].y
            absent = skaters[a].phase == Phase.ABSENT or skaters[b].phase == Phase.ABSENT
            down = skaters[a].down or skaters[b].down
            if absent or down or dx * dx + dy * dy > physics.draft_reach**2:
                continue
            # The wake bends with the path: two skaters on one arc lie along their mean heading.
            east, north = moves[a].east + moves[b].east, moves[a].north + moves[b].north
            scale = 1 / math.sqrt(east * east + north * north + 1e-12)
            gap, aside = (dx * east + dy * north) * scale, abs(dy * east - dx * north) * scale
            if aside < physics.draft_width:
                follower, leader = (skaters[a], skaters[b]) if gap > 0 else (skaters[b], skaters[a])
                shelter = _shelter(follower, leader, abs(gap), aside, physics)
                follower.shelter = max(follower.shelter, shelter)
