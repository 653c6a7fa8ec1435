"""What a model's file says of itself, for any scene."""

from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from agents.ddqn.tensor_file import load_tensors
from game.settings.stored import StoredRoadRules
from game.support.errors import UserError


class ModelNote(BaseModel):
    format: Literal["inside-line-model"] = "inside-line-model"
    version: int = 1
    scene: str
    features: str
    masked: bool = True
    rules: StoredRoadRules | None = None  # that a rider was trained for


def open_model(path: Path, scene: str) -> tuple[dict[str, np.ndarray], ModelNote]:
    arrays, note = load_tensors(path, ModelNote, "a trained model")
    if note.scene != scene:
        raise UserError(f"{path}: a model for the {note.scene} scene, not for the {scene}")
    return arrays, note
