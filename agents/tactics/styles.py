"""The agent with a habit, as the rivals of a meet have. A habit only biases its choice of order, so
it gives way where it would cost much."""

import numpy as np

from game.coaching.order_biases import IN_FRONT, WAITING, bias_towards, place_and_progress
from game.racing.agent import OrderBias
from game.racing.pilots import FRONT_RUNNER, LATE_KICKER, QUICK_STARTER
from game.rink.observation import Observations
from game.rink.orders import Order
from game.rink.race_kind import kind_of

BIAS = 0.03  # of a win, that keeping to the habit is worth at each choice
FLAT_OUT_START, OPENING = 25.0, 110.0  # m from the start
KICK, SPRINTERS_KICK = 290.0, 200.0  # m from the finish
PASSING = bias_towards(Order.MOVE_UP, Order.OUTSIDE, Order.WIND_UP)


def _is_midway(observations: Observations, skated: np.ndarray) -> np.ndarray:
    length = observations.races.heats["length"][observations.race]
    kick = SPRINTERS_KICK if kind_of(length[0]).flat_out_start else KICK
    return np.asarray((skated > FLAT_OUT_START) & (length - skated > kick))


def _starting_quickly(observations: Observations) -> np.ndarray:
    return np.outer(
        place_and_progress(observations)[1] < OPENING, 2 * BIAS * bias_towards(Order.FLAT_OUT)
    )


def _kicking_late(observations: Observations) -> np.ndarray:
    return np.outer(_is_midway(observations, place_and_progress(observations)[1]), BIAS * WAITING)


def _running_in_front(observations: Observations) -> np.ndarray:
    places, skated = place_and_progress(observations)
    wanted = np.where((places > 1)[:, None], PASSING, IN_FRONT)
    return np.asarray(BIAS * wanted * _is_midway(observations, skated)[:, None])


HABITS: dict[str, OrderBias] = {
    QUICK_STARTER: _starting_quickly,
    LATE_KICKER: _kicking_late,
    FRONT_RUNNER: _running_in_front,
}
