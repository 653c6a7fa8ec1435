"""Turns a pilot's name, or a model's path, into a pilot."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

import numpy as np

from game import paths
from game.errors import UserError
from game.records.lineup import RIVAL, SCRIPTED, SHIPPED_AGENT, order_name, pilot_label
from game.rink.state import Tactic
from game.road.observation import RoadPilot
from game.road.rules import RoadRules

if TYPE_CHECKING:
    from game.rink.observation import RinkPilot

# Each class and its arguments. They are named, so that --help and the menu don't wait for numba.
PILOTS: dict[str, tuple[str, dict[str, object]]] = {
    SCRIPTED: ("agents.rink.scripted:ScriptedPilot", {}),
    RIVAL: ("agents.rink.scripted:ScriptedPilot", {"temperamental": True}),
    **{order_name(t): ("agents.rink.scripted:ScriptedPilot", {"order": t}) for t in Tactic},
}


def load_pilot(name: str) -> RinkPilot:
    from agents.rink.model_file import load_model

    if name in PILOTS:
        kind, arguments = PILOTS[name]
        return cast("RinkPilot", resolve_name(kind)(**arguments))
    shipped = {SHIPPED_AGENT: paths.SHIPPED_MODEL}
    shipped |= {folder.name: folder for folder in sorted(paths.BASELINES.glob("*"))}
    return load_model(_model_path(name, shipped, PILOTS), pilot_label(name))


def load_rider(name: str, rules: RoadRules, random: np.random.Generator) -> RoadPilot:
    from agents.road.rider import TrainedRider
    from agents.road.simple_riders import SIMPLE_RIDERS

    if name in SIMPLE_RIDERS:
        return SIMPLE_RIDERS[name](rules, random)
    shipped = {SHIPPED_AGENT: paths.ROAD_MODELS / ("duel" if rules.duel else "default")}
    shipped["post"] = paths.ROAD_MODELS / "post"
    return TrainedRider.load(_model_path(name, shipped, SIMPLE_RIDERS), pilot_label(name), rules)


def _model_path(name: str, shipped: dict[str, Path], others: Iterable[str]) -> Path:
    path = shipped.get(name, Path(name))
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return path / paths.MODEL_FILE
    if not os.path.lexists(path):
        names = ", ".join((*shipped, *others))
        raise UserError(f"pilot '{name}': expected {names} or the path of a trained model")
    return path
