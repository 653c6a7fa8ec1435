"""Turns a pilot's name, or a model's path, into a pilot."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from game import paths
from game.errors import UserError
from game.records.lineup import RIVAL, SCRIPTED, SHIPPED_AGENT, pilot_label

if TYPE_CHECKING:
    from game.rink.observation import RinkPilot


def load_pilot(name: str) -> RinkPilot:
    # Imported here, so that --help and the menu don't wait for numba.
    from agents.rink.model_file import load_model
    from agents.rink.scripted import ScriptedPilot

    if name in (SCRIPTED, RIVAL):
        return ScriptedPilot(temperamental=name == RIVAL)
    shipped = {folder.name: folder for folder in sorted(paths.BASELINES.glob("*"))}
    path = ({SHIPPED_AGENT: paths.SHIPPED_MODEL} | shipped).get(name, Path(name))
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        path /= paths.MODEL_FILE
    elif not os.path.lexists(path):
        names = ", ".join((SHIPPED_AGENT, SCRIPTED, RIVAL, *shipped))
        raise UserError(f"pilot '{name}': expected {names} or the path of a trained model")
    return load_model(path, pilot_label(name))
