"""Opens a trained model of either kind as a pilot."""

from pathlib import Path

from agents.ddqn.tensor_file import load_tensors
from agents.rink.agent import FEATURE_SETS, MODEL_VERSION, AgentPilot, ModelNote
from agents.rink.tree import PARTS, TreePilot
from game.errors import UserError


def load_model(path: Path, name: str) -> AgentPilot | TreePilot:
    arrays, note = load_tensors(path, ModelNote, "a trained model")
    if note.scene != "rink":
        raise UserError(f"{path}: a model for the {note.scene} scene, not for the rink")
    if note.version > MODEL_VERSION:
        raise UserError(f"{path}: made by a newer Inside Line; upgrade to use it")
    if note.features not in FEATURE_SETS.values():
        raise UserError(
            f"{path}: trained on other inputs than this Inside Line has; train it again"
        )
    if arrays.keys() == set(PARTS):
        return TreePilot.checked(arrays, path, name)
    return AgentPilot.checked(arrays, note, path, name)
