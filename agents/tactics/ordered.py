"""A pilot of two levels: an order for each stretch of the lap, and the skating that carries it out.

The order is kept in the seat's `PilotState`, which snapshots and replays carry beside the race.
"""

from abc import ABC, abstractmethod

import numpy as np

from agents.tactics.features import ORDER_COUNT
from agents.tactics.skating import carry_out
from game.rink.observation import Observations, Rows
from game.rink.orders import Cornering, Order, stretch_at
from game.rink.track import lap_length
from game.support.compiler import compiled

ACTION_COUNT = ORDER_COUNT * len(Cornering)  # an action is an order with a way of cornering
WHILE_DOWN = -1  # in place of a stretch, so that a new order is due on getting up

stretch_of = compiled(stretch_at)


def action_of(orders: np.ndarray, cornering: np.ndarray) -> np.ndarray:
    return np.asarray((orders - 1) * len(Cornering) + cornering)


def orders_of(actions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Order and the Cornering of each action."""
    return actions // len(Cornering) + 1, actions % len(Cornering)


def action_mask(possible_orders: np.ndarray) -> np.ndarray:
    return possible_orders.repeat(len(Cornering), axis=1)


class OrderedPilot(ABC):
    name: str

    @abstractmethod
    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        """An Order and a Cornering for each row."""

    def act(self, observations: Observations) -> np.ndarray:
        due = enter_stretches(observations)
        if due.any():
            asked = observations.subset(due)
            give_orders(asked, *self.choose(asked))
        return carry_out(observations)


def give_orders(observations: Observations, orders: np.ndarray, cornering: np.ndarray) -> None:
    observations.pilot_states["order"][observations.race, observations.seat] = orders
    observations.pilot_states["cornering"][observations.race, observations.seat] = cornering


def enter_stretches(observations: Observations) -> np.ndarray:
    """Note the stretch that each row's skater is in, and return who needs a new order for it."""
    due = np.empty(len(observations.race), bool)
    _enter_stretches(observations.rows, observations.pilot_states, due)
    return due


@compiled
def _enter_stretches(rows: Rows, pilot_states: np.ndarray, due: np.ndarray) -> None:
    for row in range(len(rows.race)):
        race, seat = rows.race[row], rows.seat[row]
        skater, pilot = rows.skaters[race, seat], pilot_states[race, seat]
        stretch = stretch_of(skater.progress, rows.heats[race].length, lap_length(rows.track))
        if skater.down:
            stretch = WHILE_DOWN
        due[row] = pilot.order == Order.NONE or stretch != pilot.stretch
        pilot.stretch = stretch
