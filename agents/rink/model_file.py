"""Opens a trained model of any kind as a pilot."""

from pathlib import Path

from agents.model_note import open_model
from agents.rink.agent import FEATURE_SETS, AgentPilot
from agents.rink.tree import PARTS, TreePilot
from agents.tactics.features import FEATURE_SET
from agents.tactics.pilot import TacticalPilot
from game.support.errors import UserError


def load_model(path: Path, name: str) -> AgentPilot | TacticalPilot | TreePilot:
    arrays, note = open_model(path, "rink")
    if note.features == FEATURE_SET:
        return TacticalPilot.checked(arrays, path, name)
    if note.features not in FEATURE_SETS.values():
        raise UserError(
            f"{path}: trained on other inputs than this Inside Line has; train it again"
        )
    if arrays.keys() == set(PARTS):
        return TreePilot.checked(arrays, path, name)
    return AgentPilot.checked(arrays, note, path, name)
