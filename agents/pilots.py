"""Turns a pilot's name, or a model's path, into a pilot."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from game import paths
from game.errors import UserError
from game.records.lineup import RIVAL, SCRIPTED, SHIPPED_AGENT, pilot_label

if TYPE_CHECKING:
    from game.rink.observation import RinkPilot


def load_pilot(name: str) -> RinkPilot:
    # Imported here, so that --help and the menu don't wait for numba.
    from agents.rink.agent import AgentPilot
    from agents.rink.scripted import ScriptedPilot

    if name in (SCRIPTED, RIVAL):
        return ScriptedPilot(temperamental=name == RIVAL)
    path = paths.SHIPPED_MODEL if name == SHIPPED_AGENT else Path(name)
    if path.is_dir():
        path /= paths.MODEL_FILE
    elif not path.exists():
        raise UserError(
            f"pilot '{name}': expected {SHIPPED_AGENT}, {SCRIPTED}, {RIVAL} or a model's path"
        )
    return AgentPilot.load(path, pilot_label(name))
