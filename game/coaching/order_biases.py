"""Biases that hold the agent to a group of orders. Within the group it still chooses freely."""

import numpy as np

from game.racing.agent import Agent, OrderBias
from game.racing.pilots import shipped_agent
from game.rink.observation import Observations
from game.rink.orders import Order


def bias_towards(*orders: Order) -> np.ndarray:
    """Return a bias [Order] so large that the agent takes one of these orders whenever it can."""
    return np.isin(list(Order), orders).astype(float)


HOLDING = bias_towards(Order.ROLL, Order.FOLLOW, Order.COVER)
WAITING = bias_towards(Order.EASY, Order.ROLL, Order.FOLLOW, Order.HANG_BACK)
GIVING_WAY = bias_towards(Order.REST)  # for a leader, whom a pack would follow at any other pace
IN_FRONT = bias_towards(
    Order.SAVE, Order.EVEN, Order.BRISK, Order.PRESS, Order.COVER, Order.FLAT_OUT
)
MOVING_UP = bias_towards(Order.MOVE_UP, Order.WIND_UP, Order.OUTSIDE, Order.INSIDE)
BY_SIDE = {
    "outside": bias_towards(Order.OUTSIDE, Order.MOVE_UP),
    "inside": bias_towards(Order.INSIDE),
}
FREE = bias_towards()


def biased_agent(order_bias: OrderBias, places: float) -> Agent:
    return shipped_agent().racing_for(places).with_order_bias(order_bias)


def place_and_progress(observations: Observations) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's current place, and the metres that it has skated."""
    field = observations.races.skaters["progress"][observations.race]
    own = field[np.arange(len(field)), observations.seat]
    return 1 + (field > own[:, None]).sum(1), own
