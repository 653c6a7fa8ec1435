"""The orders and lines that are worth trying from a moment of a race."""

from typing import NamedTuple

import numpy as np

from agents.tactics.features import ORDER_COUNT
from agents.tactics.pilot import TacticalPilot, advantages_of, advantages_of_pairs
from game.rink.observation import Observations

# The best orders are tried with the best way of cornering, and the best order with other ways.
ORDERS_TRIED, OTHER_WAYS_TRIED = 8, 7
IMPOSSIBLE = -10.0  # the advantage of a given order that has lost its point, such as to pass nobody

Given = tuple[np.ndarray, np.ndarray]  # an Order and a Cornering for each row


class Candidates(NamedTuple):
    """Each is [row, candidate]. The first is the network's own choice, or a given one."""

    orders: np.ndarray
    cornering: np.ndarray
    advantages: np.ndarray  # over the first, as the network sees them

    def pick(self, which: np.ndarray) -> "Candidates":
        return Candidates(*(np.take_along_axis(column, which, 1) for column in self))


def candidates_of(
    agent: TacticalPilot, seen: Observations, given: Given | None = None
) -> Candidates:
    places = np.full(len(seen.race), agent.places)
    bias = agent.order_bias(seen) if agent.order_bias else None
    advantages = advantages_of(agent.layers, seen, places, bias)[1]
    of_orders, of_ways = np.hsplit(advantages, [ORDER_COUNT])
    order_ranks = [*range(ORDERS_TRIED), *[0] * OTHER_WAYS_TRIED]
    way_ranks = [*[0] * ORDERS_TRIED, *range(1, OTHER_WAYS_TRIED + 1)]
    orders = 1 + np.argsort(-of_orders, kind="stable")[:, order_ranks]
    ways = np.argsort(-of_ways, kind="stable")[:, way_ranks]
    if given:  # The network's choice takes the place of the given one, or else of the last.
        same = (orders == given[0][:, None]) & (ways == given[1][:, None])
        swapped = np.arange(len(same)), np.where(same.any(1), same.argmax(1), -1)
        for column, own in zip((orders, ways), given, strict=True):
            column[swapped], column[:, 0] = column[:, 0].copy(), own
    values = np.maximum(advantages_of_pairs(advantages, orders, ways), IMPOSSIBLE)
    return Candidates(orders, ways, values - values[:, :1])
