"""Opens a trained model for the rink, of any kind, as a pilot."""

from pathlib import Path

from agents.ddqn.layers import checked_layers
from agents.experiment.paper import PAPER_INPUTS
from agents.experiment.tree import PARTS, TreePilot
from agents.model_note import open_model
from agents.tactics.features import FEATURE_SET
from agents.tactics.pilot import TacticalPilot
from agents.tactics.versions import EARLIER_FEATURE_SET, updated_model
from agents.ticks.pilot import RINK_INPUTS, TickPilot
from game.rink.actions import ACTION_COUNT
from game.support.errors import UserError

TICK_INPUTS = {inputs.name: inputs for inputs in (RINK_INPUTS, PAPER_INPUTS)}


def load_model(path: Path, name: str) -> TickPilot | TacticalPilot | TreePilot:
    arrays, note = open_model(path, "rink")
    if note.features == EARLIER_FEATURE_SET:
        try:
            arrays, note.features = updated_model(arrays), FEATURE_SET
        except LookupError:
            raise UserError(f"{path}: its layers are damaged") from None
    if note.features == FEATURE_SET:
        return TacticalPilot.checked(arrays, path, name)
    if note.features not in TICK_INPUTS:
        raise UserError(
            f"{path}: trained on other inputs than this Inside Line has; train it again"
        )
    if arrays.keys() == set(PARTS):
        return TreePilot.checked(arrays, path, name)
    inputs = TICK_INPUTS[note.features]
    layers = checked_layers(arrays, (inputs.size,), ACTION_COUNT, path)
    return TickPilot(layers, name, inputs, note.masked)
