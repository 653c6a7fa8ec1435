"""The trained agent as a pilot. It needs only numpy, so the window never waits for torch."""

from pathlib import Path
from typing import Self

import numpy as np

from agents.ddqn.layers import Layer, apply_layers, checked_layers, named_arrays
from agents.ddqn.memory import Situation
from agents.ddqn.tensor_file import save_tensors
from agents.model_note import ModelNote
from agents.rink.paper import INPUT_COUNT, paper_inputs
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, FEATURE_SET, Observations

INPUT_COUNTS = {"rink": FEATURE_COUNT, "paper": INPUT_COUNT}
FEATURE_SETS = {"rink": FEATURE_SET, "paper": "paper-1"}


def save_model(path: Path, arrays: dict[str, np.ndarray], inputs: str, masked: bool) -> None:
    save_tensors(
        path, arrays, ModelNote(scene="rink", features=FEATURE_SETS[inputs], masked=masked)
    )


def situation_of(observations: Observations, inputs: str, masked: bool) -> Situation:
    features = paper_inputs(observations) if inputs == "paper" else observations.features
    allowed = observations.allowed if masked else np.ones((len(features), ACTION_COUNT), bool)
    return Situation(features, allowed)


class AgentPilot:
    """Takes the allowed action of highest value. The layers have a ReLU between them."""

    def __init__(
        self, layers: list[Layer], name: str = "ddqn", inputs: str = "rink", masked: bool = True
    ) -> None:
        self.layers, self.name, self.inputs, self.masked = layers, name, inputs, masked

    def values(self, features: np.ndarray) -> np.ndarray:
        return apply_layers(self.layers, features)

    def act(self, observations: Observations) -> np.ndarray:
        features, allowed = situation_of(observations, self.inputs, self.masked)
        return np.asarray(np.where(allowed, self.values(features), -np.inf).argmax(1))

    def save(self, path: Path) -> None:
        save_model(path, named_arrays(self.layers), self.inputs, self.masked)

    @classmethod
    def checked(cls, arrays: dict[str, np.ndarray], note: ModelNote, path: Path, name: str) -> Self:
        kind = next(kind for kind, features in FEATURE_SETS.items() if features == note.features)
        layers = checked_layers(arrays, (INPUT_COUNTS[kind],), ACTION_COUNT, path)
        return cls(layers, name, kind, note.masked)
