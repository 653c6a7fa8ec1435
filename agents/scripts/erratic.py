"""A skater with no plan, so that the agent learns to race beside a beginner at the keyboard."""

import numpy as np

from game.rink.actions import ACTION_OF, ALONG, BRAKE, DIRECTION_COUNT, EFFORT_COUNT
from game.rink.chance import Draw, uniform
from game.rink.observation import Observations
from game.support.compiler import compiled

DIRECTION_DRAW, EFFORT_DRAW = Draw.PILOT.value, Draw.PILOT.value + 1
DIRECTION_TICKS, EFFORT_TICKS = 5, 40


class ErraticPilot:
    """Holds a random direction for half a second and a random effort for four, where allowed."""

    name = "erratic"

    def act(self, observations: Observations) -> np.ndarray:
        heats = observations.races.heats[observations.race]
        return _act(heats, observations.seat, observations.allowed)


@compiled
def _act(heats: np.ndarray, seats: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    actions = np.full(len(seats), ACTION_OF[0, ALONG])
    for row in range(len(seats)):
        seed, tick = heats[row].seed, heats[row].tick
        level = EFFORT_COUNT * uniform(seed, seats[row], EFFORT_DRAW, tick // EFFORT_TICKS) - 0.5
        luck = uniform(seed, seats[row], DIRECTION_DRAW, tick // DIRECTION_TICKS)
        way = ALONG + 3.4 * (luck - 0.45)
        if tick < EFFORT_TICKS:
            level = max(level, 1.0 - BRAKE)
        least = np.inf
        for action in np.flatnonzero(allowed[row]):
            miss = abs(action // DIRECTION_COUNT - level) + abs(action % DIRECTION_COUNT - way)
            if miss < least:
                actions[row], least = action, miss
    return actions
