"""The trained agent as a pilot. It needs only numpy, so the window never waits for torch."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel

from agents.ddqn.tensor_file import load_tensors, save_tensors
from game.errors import UserError
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, FEATURE_SET, Observations

MODEL_VERSION = 1

Layer = tuple[np.ndarray, np.ndarray]  # weights [input, output] and biases [output]


class ModelNote(BaseModel):
    format: Literal["inside-line-model"]
    version: int
    scene: str
    features: str


class AgentPilot:
    """Takes the allowed action of highest value. The layers have a ReLU between them."""

    def __init__(self, layers: list[Layer], name: str = "ddqn") -> None:
        self.layers, self.name = layers, name

    def values(self, features: np.ndarray) -> np.ndarray:
        for weights, biases in self.layers[:-1]:
            features = np.maximum(features @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return np.asarray(features @ weights + biases)

    def act(self, observations: Observations) -> np.ndarray:
        values = self.values(observations.features)
        return np.asarray(np.where(observations.allowed, values, -np.inf).argmax(1))

    def save(self, path: Path) -> None:
        arrays: dict[str, np.ndarray] = {}
        for n, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{n}": weights, f"biases{n}": biases}
        note = ModelNote(
            format="inside-line-model", version=MODEL_VERSION, scene="rink", features=FEATURE_SET
        )
        save_tensors(path, arrays, note)

    @classmethod
    def load(cls, path: Path, name: str) -> Self:
        arrays, note = load_tensors(path, ModelNote, "a trained model")
        if note.scene != "rink":
            raise UserError(f"{path}: a model for the {note.scene} scene, not for the rink")
        if note.version > MODEL_VERSION or note.features != FEATURE_SET:
            raise UserError(f"{path}: made by a newer Inside Line; upgrade to use it")
        layers, inputs = [], FEATURE_COUNT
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
        return cls(layers, name)
