"""The pilots that come with Inside Line."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from agents.road.registry import register_riders
from game.racing.agent import Agent
from game.racing.pilots import (
    PACED,
    RINK,
    RIVAL,
    SCRIPTED,
    SHIPPED_AGENT,
    STYLED,
    pilot_of_tactic,
)
from game.rink.state import Tactic
from game.support import paths

if TYPE_CHECKING:
    from game.rink.observation import RinkPilot

FIRST_AGENT = "ddqn_1"  # among the baselines: the agent of 0.1.0, which has one level
SIMPLE = "constant", pilot_of_tactic(Tactic.FULL_SPEED), "time_trial", "sit_and_sprint"
DIRTY = "brake_checker", "weaver", "shover"

# Each class and its arguments. They are named, so that --help and the menu don't wait for numba.
PILOTS: dict[str, tuple[str, dict[str, object]]] = {
    SCRIPTED: ("agents.rink.scripted:ScriptedPilot", {}),
    RIVAL: ("agents.rink.scripted:ScriptedPilot", {"ordinary": True}),
    PACED: ("agents.rink.paced:PacedPilot", {}),
    **{pilot_of_tactic(t): ("agents.rink.scripted:ScriptedPilot", {"held": t}) for t in Tactic},
    "constant": ("agents.tactics.simple:ConstantPilot", {}),
    "time_trial": ("agents.tactics.simple:TimeTrialPilot", {}),
    "sit_and_sprint": ("agents.tactics.simple:SitAndSprintPilot", {}),
    "erratic": ("agents.rink.erratic:ErraticPilot", {}),
    **{name: ("agents.rink.dirty:DirtyPilot", {"name": name}) for name in DIRTY},
}


def register_pilots() -> None:
    models = {SHIPPED_AGENT: paths.SHIPPED_MODEL}
    models |= {
        folder.name: folder / paths.MODEL_FILE for folder in sorted(paths.BASELINES.glob("*"))
    }
    RINK.by_name |= {name: partial(_trained_pilot, path, name) for name, path in models.items()}
    RINK.by_name |= {name: partial(_named_pilot, *made_of) for name, made_of in PILOTS.items()}
    RINK.by_name |= {name: partial(_styled_pilot, name) for name in STYLED}
    RINK.from_model = _trained_pilot
    register_riders()


def _named_pilot(kind: str, arguments: dict[str, object]) -> RinkPilot:
    return cast("RinkPilot", resolve_name(kind)(**arguments))


def _trained_pilot(path: Path, label: str) -> RinkPilot:
    from agents.rink_models import load_model

    return load_model(path, label)


def _styled_pilot(name: str) -> RinkPilot:
    from agents.tactics.styles import HABITS

    agent = _trained_pilot(paths.SHIPPED_MODEL, name)
    assert isinstance(agent, Agent)
    return agent.with_order_bias(HABITS[name])
