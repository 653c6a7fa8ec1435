"""The registry of pilots. `game` imports no agent, so main.py has `agents` fill it."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Concatenate, Generic, ParamSpec, TypeVar, cast

import numpy as np

from game.racing.agent import Agent, Searcher, TeamAgent
from game.rink.observation import RinkPilot
from game.rink.state import Tactic
from game.road.observation import RoadPilot
from game.road.rules import RoadRules
from game.support import paths
from game.support.errors import UserError
from game.support.pilot import Acting

PilotType = TypeVar("PilotType")
Arguments = ParamSpec("Arguments")

SHIPPED_AGENT = "ddqn"
LOOKAHEAD = "lookahead"  # the shipped agent with its search
FORMER_AGENT = "ddqn_2"  # which the shipped agent was trained on from
SCRIPTED = "scripted"  # the best scripted skater
RIVAL = "rival"  # the ordinary scripted skater
HUMAN = "human"
# The shipped agent with a racing style.
STYLED = QUICK_STARTER, LATE_KICKER, FRONT_RUNNER = "quick_starter", "late_kicker", "front_runner"
REVIEW, PLAN = "review", "plan"  # in a replay, the pilot of a seat that followed advice or a plan
PACED = "paced"  # keeps to a recorded path's timetable, as far as the race allows
CLASS_PATH = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*:(?P<kind>[A-Za-z_]\w*)")


@dataclass
class Registry(Generic[Arguments, PilotType]):
    """The pilots of one scene. Each is made afresh when it is asked for."""

    by_name: dict[str, Callable[Arguments, PilotType]] = field(default_factory=dict)
    # Makes a pilot from a trained model's path and the pilot's name for replays.
    from_model: Callable[Concatenate[Path, str, Arguments], PilotType] | None = None

    def admit(self, name: str) -> str:
        """If `name` is `module:Class`, import it so that `load` knows it. Only the command line and
        Python's callers come here, so no stored file can name code to run."""
        if name in self.by_name or not CLASS_PATH.fullmatch(name) or os.path.lexists(name):
            return name
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            kind = resolve_name(name)
        except (ImportError, AttributeError) as error:
            raise UserError(f"pilot '{name}': {error}") from None
        if not (isinstance(kind, type) and issubclass(kind, Acting)):
            raise UserError(f"pilot '{name}': expected a class with act(observations)")
        self.by_name[name] = cast("Callable[Arguments, PilotType]", kind)
        return name

    def load(self, name: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> PilotType:
        """Make a pilot from its name, or from the path of a trained model or of its folder."""
        if name in self.by_name:
            return self.by_name[name](*args, **kwargs)
        if name.endswith(".py"):
            raise UserError(f"pilot '{name}': name the class too, as {Path(name).stem}:Class")
        # os.path, since Path's own tests raise on a name that is too long.
        if self.from_model is None or not os.path.lexists(name):
            names = ", ".join(self.by_name)
            raise UserError(f"pilot '{name}': expected {names} or the path of a trained model")
        path = Path(name) / paths.MODEL_FILE if os.path.isdir(name) else Path(name)  # noqa: PTH112
        return self.from_model(path, pilot_label(name), *args, **kwargs)


RINK: Registry[[], RinkPilot] = Registry()
ROAD: Registry[[RoadRules, np.random.Generator], RoadPilot] = Registry()
RELAY: Registry[[], RinkPilot] = Registry()  # each of its pilots skates a whole team
load_pilot, load_rider, load_team = RINK.load, ROAD.load, RELAY.load


def shipped_agent() -> Agent:
    agent = load_pilot(SHIPPED_AGENT)
    assert isinstance(agent, Agent)
    return agent


def shipped_searcher() -> Searcher:
    searcher = load_pilot(LOOKAHEAD)
    assert isinstance(searcher, Searcher)
    return searcher


def shipped_team() -> TeamAgent:
    agent = load_team(SHIPPED_AGENT)
    assert isinstance(agent, TeamAgent)
    return agent


def racing_for(pilot: RinkPilot, places: float, temperature: float = 0.0) -> RinkPilot:
    """Only an agent has a goal and a temperature. Any other pilot stays as it is."""
    return pilot.racing_for(places, temperature) if isinstance(pilot, Agent | TeamAgent) else pilot


def load_seating(
    seats: Iterable[tuple[str, float, float]], load: Callable[[str], RinkPilot] = load_pilot
) -> tuple[list[RinkPilot], np.ndarray]:
    """Take each seat's (name, places, temperature). Return the distinct pilots and the seating."""
    seats = list(seats)
    kinds = sorted(set(seats))
    pilots = [racing_for(load(kind[0]), *kind[1:]) for kind in kinds]
    return pilots, np.array([kinds.index(seat) for seat in seats])


def pilot_label(pilot: str) -> str:
    """Return a pilot's name for replays, which are shared and so must hold no paths."""
    if named := CLASS_PATH.fullmatch(pilot):
        return named["kind"]
    path = Path(pilot)
    return (path.absolute().parent.name or path.stem) if path.stem == "model" else path.stem


def pilot_of_tactic(tactic: Tactic) -> str:
    """The name of the pilot that skates one tactic throughout."""
    return tactic.name.lower()
