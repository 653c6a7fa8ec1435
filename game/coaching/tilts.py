"""The agent, held to one kind of order. Within that kind it still chooses for itself."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from game.racing.pilots import SHIPPED_AGENT, adjusted, load_pilot
from game.rink.observation import Observations, RinkPilot
from game.rink.orders import Order

Tilt = Callable[[Observations], np.ndarray]  # [row, Order]: what each is worth beside its own


def towards(*orders: Order) -> np.ndarray:
    """[Order]. It outweighs whatever the agent thinks of them."""
    return np.isin(list(Order), orders).astype(float)


HOLDING = towards(Order.ROLL, Order.FOLLOW, Order.COVER)
WAITING = towards(Order.EASY, Order.ROLL, Order.FOLLOW, Order.HANG_BACK)
IN_FRONT = towards(Order.SAVE, Order.EVEN, Order.BRISK, Order.PRESS, Order.COVER, Order.FLAT_OUT)
MOVING_UP = towards(Order.MOVE_UP, Order.WIND_UP, Order.OUTSIDE, Order.INSIDE)
BY_SIDE = {"outside": towards(Order.OUTSIDE, Order.MOVE_UP), "inside": towards(Order.INSIDE)}
FREE = towards()


def tilted(tilt: Tilt, places: int) -> RinkPilot:
    agent: Any = adjusted(load_pilot(SHIPPED_AGENT), places)
    return cast("RinkPilot", agent.tilted(tilt))


def standing(observations: Observations) -> tuple[np.ndarray, np.ndarray]:
    """For each row: the place on the ice, and the metres skated."""
    field = observations.races.skaters["progress"][observations.race]
    own = field[np.arange(len(field)), observations.seat]
    return 1 + (field > own[:, None]).sum(1), own
