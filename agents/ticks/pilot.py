"""A trained tick-level network as a pilot: it picks one of the 56 actions on every tick."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.ddqn.layers import Layer, apply_layers, named_arrays
from agents.ddqn.tensor_file import save_tensors
from agents.model_note import ModelNote
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, FEATURE_SET, Observations


class Inputs(NamedTuple):
    """What a network sees."""

    name: str  # in a model's file
    size: int
    of: Callable[[Observations], np.ndarray]


RINK_INPUTS = Inputs(FEATURE_SET, FEATURE_COUNT, attrgetter("features"))


def allowed_actions(observations: Observations, masked: bool) -> np.ndarray:
    return observations.allowed if masked else np.ones((len(observations.race), ACTION_COUNT), bool)


@dataclass(frozen=True)
class TickPilot:
    """Takes the allowed action of highest value."""

    layers: list[Layer]
    name: str = "ddqn"
    inputs: Inputs = RINK_INPUTS
    masked: bool = True

    def values(self, features: np.ndarray) -> np.ndarray:
        return apply_layers(self.layers, features)

    def act(self, observations: Observations) -> np.ndarray:
        values = self.values(self.inputs.of(observations))
        allowed = allowed_actions(observations, self.masked)
        return np.asarray(np.where(allowed, values, -np.inf).argmax(1))

    def save(self, path: Path) -> None:
        note = ModelNote(scene="rink", features=self.inputs.name, masked=self.masked)
        save_tensors(path, named_arrays(self.layers), note)
