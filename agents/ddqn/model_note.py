"""What a model's file says of itself, for either scene."""

from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel

from agents.ddqn.tensor_file import load_tensors
from game.errors import UserError
from game.road.rules import RoadRules

MODEL_VERSION = 1


class ModelNote(BaseModel):
    format: Literal["inside-line-model"]
    version: int
    scene: str
    features: str
    masked: bool = True
    rules: RoadRules | None = None  # that a rider was trained for

    @classmethod
    def new(cls, scene: str, features: str, **more: Any) -> Self:
        return cls(
            format="inside-line-model",
            version=MODEL_VERSION,
            scene=scene,
            features=features,
            **more,
        )


def open_model(path: Path, scene: str) -> tuple[dict[str, np.ndarray], ModelNote]:
    arrays, note = load_tensors(path, ModelNote, "a trained model")
    if note.scene != scene:
        raise UserError(f"{path}: a model for the {note.scene} scene, not for the {scene}")
    if note.version > MODEL_VERSION:
        raise UserError(f"{path}: made by a newer Inside Line; upgrade to use it")
    return arrays, note
