"""Opens a trained model of either kind as a pilot."""

from pathlib import Path

from agents.model_note import open_model
from agents.rink.agent import FEATURE_SETS, AgentPilot
from agents.rink.tree import PARTS, TreePilot
from game.support.errors import UserError


def load_model(path: Path, name: str) -> AgentPilot | TreePilot:
    arrays, note = open_model(path, "rink")
    if note.features not in FEATURE_SETS.values():
        raise UserError(
            f"{path}: trained on other inputs than this Inside Line has; train it again"
        )
    if arrays.keys() == set(PARTS):
        return TreePilot.checked(arrays, path, name)
    return AgentPilot.checked(arrays, note, path, name)
