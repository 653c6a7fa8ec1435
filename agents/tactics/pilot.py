"""The trained agent as a pilot. It needs only numpy, so the window never waits for torch."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from agents.ddqn.layers import Layer, apply_layers, checked_layers, named_arrays
from agents.ddqn.tensor_file import save_tensors
from agents.model_note import ModelNote
from agents.tactics.chances import INPUT_COUNT, chances_of
from agents.tactics.features import (
    FEATURE_COUNT,
    FEATURE_SET,
    ORDER_COUNT,
    features_of,
    possible_orders,
)
from agents.tactics.guessing import CLUE_COUNT, KINDS
from agents.tactics.ordered import OrderedPilot
from game.racing.agent import OrderBias
from game.rink.chance import Draw, uniform
from game.rink.model import CHANCE_PLACES
from game.rink.observation import Observations, Rows
from game.rink.orders import Cornering
from game.rink.race import Races
from game.support.compiler import compiled

OUTPUT_COUNT = ORDER_COUNT + len(Cornering)  # the network has an advantage for each
CHANCE_PREFIX, KIND_PREFIX = "chances/", "kinds/"
ORDER_DRAW, CORNERING_DRAW = Draw.PILOT.value, Draw.PILOT.value + 1
EPSILON = 6.0  # times the temperature: the chance of drawing evenly among all that is possible


class Choices(NamedTuple):
    """For each row of the observations."""

    features: np.ndarray
    possible: np.ndarray  # [row, order - 1]
    probabilities: np.ndarray  # [row, output]: of each order, and then of each way of cornering
    orders: np.ndarray
    cornering: np.ndarray


def advantages_of(
    layers: list[Layer],
    observations: Observations,
    places: np.ndarray,
    order_bias: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The features, and the advantages [row, output], which are -inf for an impossible order.
    `order_bias` [row, Order] is added to them."""
    features = features_of(observations, places)
    advantages = apply_layers(layers, features)
    of_orders = advantages[:, :ORDER_COUNT]
    if order_bias is not None:
        of_orders += order_bias[:, 1:].astype(np.float32)
    of_orders[~possible_orders(observations)] = -np.inf
    return features, advantages


def advantages_of_pairs(advantages: np.ndarray, orders: np.ndarray, ways: np.ndarray) -> np.ndarray:
    """[row, pair]: of each Order in `orders` with the Cornering beside it in `ways`."""
    rows = np.arange(len(advantages))[:, None]
    return np.asarray(advantages[rows, orders - 1] + advantages[rows, ORDER_COUNT + ways])


def choices_of(
    layers: list[Layer],
    observations: Observations,
    places: np.ndarray,
    temperatures: np.ndarray,
    order_bias: np.ndarray | None = None,
) -> Choices:
    """A softmax policy. At temperature 0 a row takes what is best; otherwise a choice that is worse
    by its temperature is e times less likely. The draws come from the race's seed."""
    features, values = advantages_of(layers, observations, places, order_bias)
    possible, chosen = values[:, :ORDER_COUNT] > -np.inf, np.empty((len(features), 2), np.int64)
    _choose(observations.rows, values, temperatures, chosen)
    return Choices(features, possible, values, orders=chosen[:, 0] + 1, cornering=chosen[:, 1])


@dataclass(frozen=True)
class TacticalPilot(OrderedPilot):
    """It is the `Agent` that the game asks for."""

    layers: list[Layer]  # to the advantages
    chance_layers: list[Layer]
    name: str = "ddqn"
    kind_layers: list[Layer] = field(default_factory=list)  # an earlier release's model has none
    places: float = 1  # that it races for
    temperature: float = 0.0
    order_bias: OrderBias | None = None

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        rows = len(observations.race)
        places, temperatures = np.full(rows, self.places), np.full(rows, self.temperature)
        bias = self.order_bias(observations) if self.order_bias else None
        choices = choices_of(self.layers, observations, places, temperatures, bias)
        return choices.orders, choices.cornering

    def racing_for(self, places: float, temperature: float = 0.0) -> Self:
        return replace(self, places=places, temperature=temperature)

    def with_order_bias(self, order_bias: OrderBias) -> Self:
        return replace(self, order_bias=order_bias)

    def chances(self, races: Races, skills: np.ndarray) -> np.ndarray:
        return chances_of(self.chance_layers, races, skills)

    def save(self, path: Path) -> None:
        arrays = named_arrays(self.layers) | named_arrays(self.chance_layers, CHANCE_PREFIX)
        arrays |= named_arrays(self.kind_layers, KIND_PREFIX)
        save_tensors(path, arrays, ModelNote(scene="rink", features=FEATURE_SET))

    @classmethod
    def checked(cls, arrays: dict[str, np.ndarray], path: Path, name: str) -> Self:
        layers = checked_layers(arrays, (FEATURE_COUNT,), OUTPUT_COUNT, path)
        chances = checked_layers(arrays, (INPUT_COUNT,), CHANCE_PLACES, path, CHANCE_PREFIX)
        if not any(key.startswith(KIND_PREFIX) for key in arrays):
            return cls(layers, chances, name)
        kinds = checked_layers(arrays, (CLUE_COUNT,), len(KINDS), path, KIND_PREFIX)
        return cls(layers, chances, name, kinds)


@compiled
def _draw(values: np.ndarray, temperature: float, luck: float) -> int:
    """Turn `values` into probabilities, and draw by them. What cannot be chosen has -inf."""
    best, count, total = 0, 0, 0.0
    for n in range(len(values)):
        count += values[n] > -math.inf
        if values[n] > values[best]:
            best = n
    highest, epsilon, chosen = values[best], min(EPSILON * temperature, 1.0), best
    for n in range(len(values)):
        if temperature:
            total += math.exp((values[n] - highest) / temperature)
    for n in range(len(values)):
        share = 1.0 * (n == best)
        if temperature and values[n] > -math.inf:
            share = (1 - epsilon) * math.exp(
                (values[n] - highest) / temperature
            ) / total + epsilon / count
        if 0 <= luck < share:
            chosen = n
        values[n], luck = share, luck - share
    return chosen


@compiled
def _choose(rows: Rows, values: np.ndarray, temperatures: np.ndarray, chosen: np.ndarray) -> None:
    """Fill `chosen` [row, 2] with the index of an order and of a way of cornering. `values` become
    the probabilities."""
    for row in range(len(rows.race)):
        seed, tick = rows.heats[rows.race[row]].seed, rows.heats[rows.race[row]].tick
        luck = uniform(seed, rows.seat[row], ORDER_DRAW, tick)
        chosen[row, 0] = _draw(values[row, :ORDER_COUNT], temperatures[row], luck)
        luck = uniform(seed, rows.seat[row], CORNERING_DRAW, tick)
        chosen[row, 1] = _draw(values[row, ORDER_COUNT:], temperatures[row], luck)
