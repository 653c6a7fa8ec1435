"""The agent with a habit, as the rivals of a meet have. A habit only tilts its choice of order, so
it gives way where it would cost much."""

from dataclasses import dataclass

import numpy as np

from agents.tactics.pilot import PART_COUNT, TacticalPilot, choices_of
from game.racing.pilots import FRONT_RUNNER, LATE_KICKER, QUICK_STARTER
from game.rink.observation import Observations
from game.rink.orders import Order
from game.rink.race_kind import kind_of

TILT = 0.03  # of a win, that keeping to the habit is worth at each choice
GETTING_AWAY, OPENING = 25.0, 110.0  # m from the start
KICK, SPRINTERS_KICK = 290.0, 200.0  # m from the finish


def _towards(*orders: Order) -> np.ndarray:
    """[part]"""
    return TILT * np.isin(np.arange(PART_COUNT) + 1, orders)


PASSING = _towards(Order.MOVE_UP, Order.OUTSIDE, Order.WIND_UP)
PACE_MAKING = _towards(
    Order.SAVE, Order.EVEN, Order.BRISK, Order.PRESS, Order.COVER, Order.FLAT_OUT
)
SITTING_IN = _towards(Order.EASY, Order.ROLL, Order.FOLLOW, Order.HANG_BACK)


@dataclass(frozen=True)
class StyledPilot(TacticalPilot):
    """Its `name` says which habit it has."""

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        rows = len(observations.race)
        places, doubts = np.full(rows, self.places), np.full(rows, self.doubt)
        leanings = self._leanings(observations)
        return choices_of(self.layers, observations, places, doubts, leanings).orders

    def _leanings(self, observations: Observations) -> np.ndarray:
        races, race = observations.races, observations.race
        field, length = races.skaters["progress"][race], races.heats["length"][race]
        skated = races.skaters["progress"][race, observations.seat]
        behind = (field > skated[:, None]).any(1)
        kick = SPRINTERS_KICK if kind_of(length[0]).flat_out_start else KICK
        midway = (skated > GETTING_AWAY) & (length - skated > kick)
        if self.name == QUICK_STARTER:
            return np.outer(skated < OPENING, 2 * _towards(Order.FLAT_OUT))
        if self.name == LATE_KICKER:
            return np.outer(midway, SITTING_IN)
        assert self.name == FRONT_RUNNER
        return np.where(behind[:, None], np.outer(midway, PASSING), np.outer(midway, PACE_MAKING))
