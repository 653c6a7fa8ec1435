"""The trained agent as a pilot. It needs only numpy, so the window never waits for torch."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel

from agents.ddqn.memory import Situation
from agents.ddqn.tensor_file import save_tensors
from agents.rink.paper import INPUT_COUNT, paper_inputs
from game.errors import UserError
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, FEATURE_SET, Observations

MODEL_VERSION = 1
INPUT_COUNTS = {"rink": FEATURE_COUNT, "paper": INPUT_COUNT}
FEATURE_SETS = {"rink": FEATURE_SET, "paper": "paper-1"}

Layer = tuple[np.ndarray, np.ndarray]  # weights [input, output] and biases [output]


class ModelNote(BaseModel):
    format: Literal["inside-line-model"]
    version: int
    scene: str
    features: str
    masked: bool = True


def save_model(path: Path, arrays: dict[str, np.ndarray], inputs: str, masked: bool) -> None:
    note = ModelNote(
        format="inside-line-model",
        version=MODEL_VERSION,
        scene="rink",
        features=FEATURE_SETS[inputs],
        masked=masked,
    )
    save_tensors(path, arrays, note)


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
        for weights, biases in self.layers[:-1]:
            features = np.maximum(features @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return np.asarray(features @ weights + biases)

    def act(self, observations: Observations) -> np.ndarray:
        features, allowed = situation_of(observations, self.inputs, self.masked)
        return np.asarray(np.where(allowed, self.values(features), -np.inf).argmax(1))

    def save(self, path: Path) -> None:
        arrays: dict[str, np.ndarray] = {}
        for n, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{n}": weights, f"biases{n}": biases}
        save_model(path, arrays, self.inputs, self.masked)

    @classmethod
    def checked(cls, arrays: dict[str, np.ndarray], note: ModelNote, path: Path, name: str) -> Self:
        kind = next(kind for kind, features in FEATURE_SETS.items() if features == note.features)
        layers, inputs = [], INPUT_COUNTS[kind]
        for n in range(len(arrays) // 2):
            weights, biases = (
                arrays.get(f"{part}{n}", np.empty(0)) for part in ("weights", "biases")
            )
            fits = biases.ndim == 1 and weights.shape == (inputs, len(biases))
            if not (fits and np.isfinite(weights).all() and np.isfinite(biases).all()):
                raise UserError(f"{path}: layer {n + 1} is damaged")
            layers.append((weights, biases))
            inputs = len(biases)
        if inputs != ACTION_COUNT:
            raise UserError(f"{path}: has {inputs} outputs instead of {ACTION_COUNT}")
        return cls(layers, name, kind, note.masked)
