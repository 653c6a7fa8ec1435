"""A pilot of two levels: an order for each stretch of the lap, and the skating that carries it out.

The order is kept in the skater's own record, so a snapshot or a replay has it too.
"""

from abc import ABC, abstractmethod

import numpy as np

from agents.tactics.skating import carry_out
from game.rink.model import Track
from game.rink.observation import Observations
from game.rink.orders import Order, stretch_at
from game.rink.track import lap_length
from game.support.compiler import compiled

stretch_of = compiled(stretch_at)


class OrderedPilot(ABC):
    name: str

    @abstractmethod
    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        """An Order and a Cornering for each row."""

    def act(self, observations: Observations) -> np.ndarray:
        races, race, seat = observations.races, observations.race, observations.seat
        due = np.empty(len(race), bool)
        if _mark_due(due, races.heats, races.skaters, race, seat, races.track):
            asked = Observations(races, race[due], seat[due])
            orders, cornering = self.choose(asked)
            races.skaters["order"][asked.race, asked.seat] = orders
            races.skaters["cornering"][asked.race, asked.seat] = cornering
        return carry_out(observations)


@compiled
def _mark_due(
    due: np.ndarray,
    heats: np.ndarray,
    skaters: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
    track: Track,
) -> bool:
    """Find who needs a new order, and say whether anyone does."""
    any_due = False
    for row in range(len(races)):
        skater = skaters[races[row], seats[row]]
        stretch = stretch_of(skater.progress, heats[races[row]].length, lap_length(track))
        if skater.down:  # which makes one more choice due on getting up
            stretch = -1
        due[row] = skater.order == Order.NONE or stretch != skater.stretch
        skater.stretch = stretch
        any_due |= due[row]
    return any_due
