"""The trained agent as a pilot. It needs only numpy, so the window never waits for torch."""

import math
from dataclasses import dataclass, replace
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
from agents.tactics.ordered import OrderedPilot
from game.coaching.tilts import Tilt
from game.rink.chance import Draw, uniform
from game.rink.model import CHANCE_PLACES
from game.rink.observation import Observations
from game.rink.orders import Cornering
from game.rink.race import Races
from game.support.compiler import compiled

PART_COUNT = ORDER_COUNT + len(Cornering)  # the network has an advantage for each
CHANCE_PREFIX = "chances/"
ORDER_DRAW, CORNERING_DRAW = Draw.PILOT.value, Draw.PILOT.value + 1
BLIND_DRAWS = 6.0  # chance of an order drawn blindly, for each unit of temperature


class Choices(NamedTuple):
    """For each row of the observations."""

    features: np.ndarray
    possible: np.ndarray  # [row, order - 1]
    shares: np.ndarray  # [row, part]: the chance that each had of being chosen
    parts: np.ndarray  # [row, 2]: the order's and the cornering's

    @property
    def orders(self) -> tuple[np.ndarray, np.ndarray]:
        return self.parts[:, 0] + 1, self.parts[:, 1] - ORDER_COUNT


def choices_of(
    layers: list[Layer],
    observations: Observations,
    places: np.ndarray,
    temperatures: np.ndarray,
    leanings: np.ndarray | float = 0.0,
) -> Choices:
    """At temperature 0 a row takes what is best. Otherwise a choice that is worse by its
    temperature is e times less likely. The draws come from the race's seed. `leanings` [row, part]
    are added to the advantages."""
    features, possible = features_of(observations, places), possible_orders(observations)
    shares, parts = apply_layers(layers, features), np.empty((len(features), 2), np.int64)
    shares += leanings
    heats = observations.races.heats
    _choose(parts, shares, possible, temperatures, heats, observations.race, observations.seat)
    return Choices(features, possible, shares, parts)


@dataclass(frozen=True)
class TacticalPilot(OrderedPilot):
    layers: list[Layer]  # to the advantages
    chance_layers: list[Layer]
    name: str = "ddqn"
    places: int = 1  # that it races for
    temperature: float = 0.0
    tilt: Tilt | None = None

    def choose(self, observations: Observations) -> tuple[np.ndarray, np.ndarray]:
        rows = len(observations.race)
        places, temperatures = np.full(rows, self.places), np.full(rows, self.temperature)
        leanings = np.zeros((rows, PART_COUNT), np.float32)
        if self.tilt:
            leanings[:, :ORDER_COUNT] = self.tilt(observations)[:, 1:]
        return choices_of(self.layers, observations, places, temperatures, leanings).orders

    def tilted(self, tilt: Tilt) -> Self:
        return replace(self, tilt=tilt)

    def adjusted(self, places: int, temperature: float) -> Self:
        return replace(self, places=places, temperature=temperature)

    def chances(self, races: Races, kinds: np.ndarray) -> np.ndarray:
        return chances_of(self.chance_layers, races, kinds)

    def save(self, path: Path) -> None:
        arrays = named_arrays(self.layers) | named_arrays(self.chance_layers, CHANCE_PREFIX)
        save_tensors(path, arrays, ModelNote(scene="rink", features=FEATURE_SET))

    @classmethod
    def checked(cls, arrays: dict[str, np.ndarray], path: Path, name: str) -> Self:
        layers = checked_layers(arrays, (FEATURE_COUNT,), PART_COUNT, path)
        chances = checked_layers(arrays, (INPUT_COUNT,), CHANCE_PLACES, path, CHANCE_PREFIX)
        return cls(layers, chances, name)


@compiled
def _draw(values: np.ndarray, temperature: float, luck: float) -> int:
    """Turn `values`, which are -inf for what cannot be chosen, into chances, and draw by them."""
    best, count, total = 0, 0, 0.0
    for n in range(len(values)):
        count += values[n] > -math.inf
        if values[n] > values[best]:
            best = n
    highest, blind, chosen = values[best], min(BLIND_DRAWS * temperature, 1.0), best
    for n in range(len(values)):
        if temperature:
            total += math.exp((values[n] - highest) / temperature)
    for n in range(len(values)):
        share = 1.0 * (n == best)
        if temperature and values[n] > -math.inf:
            share = (1 - blind) * math.exp(
                (values[n] - highest) / temperature
            ) / total + blind / count
        if 0 <= luck < share:
            chosen = n
        values[n], luck = share, luck - share
    return chosen


@compiled
def _choose(
    parts: np.ndarray,
    values: np.ndarray,
    possible: np.ndarray,
    temperatures: np.ndarray,
    heats: np.ndarray,
    races: np.ndarray,
    seats: np.ndarray,
) -> None:
    for row in range(len(races)):
        seed, tick = heats[races[row]].seed, heats[races[row]].tick
        for order in range(ORDER_COUNT):
            if not possible[row, order]:
                values[row, order] = -math.inf
        luck = uniform(seed, seats[row], ORDER_DRAW, tick)
        parts[row, 0] = _draw(values[row, :ORDER_COUNT], temperatures[row], luck)
        luck = uniform(seed, seats[row], CORNERING_DRAW, tick)
        parts[row, 1] = ORDER_COUNT + _draw(values[row, ORDER_COUNT:], temperatures[row], luck)
