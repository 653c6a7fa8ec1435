"""What the relay's agent can choose in each half lap: an order, a way of cornering, and a call."""

import numpy as np

from game.rink.observation import Observations, Rows
from game.rink.orders import Cornering, Order
from game.rink.relay.legs import finish_mark, may_call
from game.rink.relay.state import Call, Relays
from game.rink.relay.stretches import half_lap_at
from game.rink.track import lap_length
from game.support.compiler import compiled

_PACES = Order.REST, Order.ROLL, Order.EVEN, Order.PRESS
_PASSES = Order.WIND_UP, Order.MOVE_UP, Order.OUTSIDE, Order.INSIDE, Order.FLAT_OUT
ORDERS = np.array([*_PACES, Order.FOLLOW, *_PASSES])
CORNERING = np.array([Cornering.WIDE, Cornering.SAFE, Cornering.BOLD, Cornering.TIGHT])
CALLS = np.array([call for call in Call if call != Call.PUSH])
SHAPE = len(ORDERS), len(CORNERING), len(CALLS)  # of the choices, which are numbered row by row
PARTS = sum(SHAPE)  # a choice's advantage is the sum of one for each of its three parts

half_lap_of = compiled(half_lap_at)


def _parts_of_choices() -> np.ndarray:
    parts = np.indices(SHAPE).reshape(len(SHAPE), -1) + np.cumsum((0, *SHAPE[:-1]))[:, None]
    return np.asarray(np.eye(PARTS, dtype=np.float32)[parts].sum(0).T)


SUMS = _parts_of_choices()  # [part, choice]: 1 where the choice has that part


def parts_of(choices: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The Order, the Cornering and the Call of each choice."""
    order, cornering, call = np.unravel_index(choices, SHAPE)
    return ORDERS[order], CORNERING[cornering], CALLS[call]


def half_laps(observations: Observations) -> np.ndarray:
    """Each row's half lap, as `half_lap_at` numbers them."""
    numbers = np.empty(len(observations.race), np.int64)
    _fill_half_laps(observations.rows, numbers)
    return numbers


@compiled
def _fill_half_laps(rows: Rows, numbers: np.ndarray) -> None:
    for row in range(len(numbers)):
        progress = rows.skaters[rows.race[row], rows.seat[row]].progress
        numbers[row] = half_lap_of(progress, lap_length(rows.track))


def allowed_choices(observations: Observations) -> np.ndarray:
    """The mask [row, choice]."""
    calls, relays = np.empty((len(observations.race), len(CALLS)), bool), observations.races.relays
    assert relays
    _fill_calls(observations.rows, relays, half_laps(observations), calls)
    return np.tile(calls, len(ORDERS) * len(CORNERING))


@compiled
def _fill_calls(rows: Rows, relays: Relays, half_laps: np.ndarray, calls: np.ndarray) -> None:
    """The next leg is called as this one begins, so that the skater after it has time to get into
    place. Who finishes may be called until the last exchange but one is near."""
    for row in range(len(calls)):
        team = relays.teams[rows.race[row], rows.seat[row]]
        finish = finish_mark(rows.heats[rows.race[row]], rows.track)
        beginning = half_laps[row] == team.began + min(team.leg, 1)
        for n, call in enumerate(CALLS):
            in_time = half_laps[row] < team.mark if call >= Call.FIRST_FINISHES else beginning
            calls[row, n] = call == Call.NONE or (in_time and may_call(team, call, finish))
