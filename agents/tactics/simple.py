"""Simple strategies, which the agent must have an answer to."""

import numpy as np

from agents.tactics.ordered import OrderedPilot
from game.rink.observation import Observations
from game.rink.orders import Cornering, Order

FLAT_OUT_START = 25.0  # m from the gun
LAST_LAP, SPRINT = 120.0, 280.0  # m from the finish
HELD_UP = 3.5  # m behind another


def _distances(observations: Observations) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The metres skated, to go, and behind the next skater."""
    races, race, seat = observations.races, observations.race, observations.seat
    progress = races.skaters["progress"][race, seat]
    leads = races.skaters["progress"][race] - progress[:, None]
    gaps = np.where((leads > 0) & races.racing[race], leads, np.inf).min(1)
    return progress, races.heats["length"][race] - progress, gaps


class ConstantPilot(OrderedPilot):
    """Always flat out, with safe cornering. It has the agent's lower level and no network, so it is
    the control for any claim about what the network has learned."""

    name = "constant"

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        rows = len(observations.race)
        return np.full(rows, Order.FLAT_OUT), np.full(rows, Cornering.SAFE)


class TimeTrialPilot(OrderedPilot):
    """Skates its own best pace, and goes round whoever is in the way."""

    name = "time_trial"

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        progress, to_go, gaps = _distances(observations)
        orders = np.select(
            [(progress < FLAT_OUT_START) | (to_go < LAST_LAP), gaps < HELD_UP],
            [Order.FLAT_OUT, Order.MOVE_UP],
            Order.BRISK,
        )
        return orders, np.full(len(orders), Cornering.BOLD)


class SitAndSprintPilot(OrderedPilot):
    """Does no work until the last two and a half laps, and then attacks."""

    name = "sit_and_sprint"

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        progress, to_go, gaps = _distances(observations)
        sprinting = (to_go < SPRINT) | (progress < FLAT_OUT_START)
        orders = np.select(
            [sprinting, np.isfinite(gaps)], [Order.FLAT_OUT, Order.FOLLOW], Order.ROLL
        )
        return orders, np.where(sprinting, Cornering.BOLD, Cornering.SAFE)
