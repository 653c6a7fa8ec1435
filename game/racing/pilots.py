"""The registry of pilots. `game` knows no agent, so main.py has `agents` fill it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Concatenate, Generic, ParamSpec, TypeVar, cast

import numpy as np

from game.racing.agent import Agent
from game.rink.state import Tactic
from game.road.observation import RoadPilot
from game.road.rules import RoadRules
from game.support import paths
from game.support.errors import UserError
from game.support.pilot import Acting

if TYPE_CHECKING:
    from game.rink.observation import RinkPilot

Made = TypeVar("Made")
Needs = ParamSpec("Needs")

SHIPPED_AGENT, SCRIPTED, RIVAL, HUMAN = "ddqn", "scripted", "rival", "human"
# The shipped agent with a habit.
STYLED = QUICK_STARTER, LATE_KICKER, FRONT_RUNNER = "quick_starter", "late_kicker", "front_runner"
REVIEW, PLAN = "review", "plan"  # in a replay, for a seat that was skated to advice
PACED = "paced"  # keeps to a recorded path's timetable, as far as the race allows
CLASS_NAME = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*:(?P<kind>[A-Za-z_]\w*)")


@dataclass
class Registry(Generic[Needs, Made]):
    """The pilots of one scene. Each is made afresh when it is asked for."""

    by_name: dict[str, Callable[Needs, Made]] = field(default_factory=dict)
    from_model: Callable[Concatenate[Path, str, Needs], Made] | None = None  # and its label

    def admit(self, name: str) -> str:
        """If `name` is `module:Class`, import it so that `load` knows it. Only the command line and
        Python's callers come here, so no stored file can name code to run."""
        if name in self.by_name or not CLASS_NAME.fullmatch(name) or os.path.lexists(name):
            return name
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            kind = resolve_name(name)
        except (ImportError, AttributeError) as error:
            raise UserError(f"pilot '{name}': {error}") from None
        if not (isinstance(kind, type) and issubclass(kind, Acting)):
            raise UserError(f"pilot '{name}': expected a class with act(observations)")
        self.by_name[name] = cast("Callable[Needs, Made]", kind)
        return name

    def load(self, name: str, /, *needs: Needs.args, **more: Needs.kwargs) -> Made:
        """By its name, or by the path of a trained model or of its folder."""
        if name in self.by_name:
            return self.by_name[name](*needs, **more)
        if name.endswith(".py"):
            raise UserError(f"pilot '{name}': name the class too, as {Path(name).stem}:Class")
        # os.path, since Path's own tests raise on a name that is too long.
        if self.from_model is None or not os.path.lexists(name):
            names = ", ".join(self.by_name)
            raise UserError(f"pilot '{name}': expected {names} or the path of a trained model")
        path = Path(name) / paths.MODEL_FILE if os.path.isdir(name) else Path(name)  # noqa: PTH112
        return self.from_model(path, pilot_label(name), *needs, **more)


RINK: Registry[[], RinkPilot] = Registry()
ROAD: Registry[[RoadRules, np.random.Generator], RoadPilot] = Registry()
load_pilot, load_rider = RINK.load, ROAD.load


def shipped_agent() -> Agent:
    agent = load_pilot(SHIPPED_AGENT)
    assert isinstance(agent, Agent)
    return agent


def racing_for(pilot: RinkPilot, places: int, temperature: float = 0.0) -> RinkPilot:
    """Only an agent has a goal and a temperature. Any other pilot stays as it is."""
    return pilot.racing_for(places, temperature) if isinstance(pilot, Agent) else pilot


def seated(seats: Iterable[tuple[str, int, float]]) -> tuple[list[RinkPilot], np.ndarray]:
    """The different pilots and each seat's index, from each seat's name, places and temperature."""
    seats = list(seats)
    kinds = sorted(set(seats))
    pilots = [racing_for(load_pilot(kind[0]), *kind[1:]) for kind in kinds]
    return pilots, np.array([kinds.index(seat) for seat in seats])


def pilot_label(pilot: str) -> str:
    """A pilot's name for replays, which are passed around and so hold no paths."""
    if named := CLASS_NAME.fullmatch(pilot):
        return named["kind"]
    path = Path(pilot)
    return (path.absolute().parent.name or path.stem) if path.stem == "model" else path.stem


def pilot_of_tactic(tactic: Tactic) -> str:
    """The name of the pilot that skates one tactic throughout."""
    return tactic.name.lower()
