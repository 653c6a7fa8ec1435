"""The pilots that come with Inside Line."""

from collections.abc import Callable
from functools import partial

from agents.lookahead.pilot import LookaheadPilot
from agents.relay.agent import RelayAgent
from agents.relay.ordinary import OrdinaryTeams
from agents.rink_models import load_model
from agents.road.registry import register_riders
from agents.scripts.dirty import DirtyPilot
from agents.scripts.erratic import ErraticPilot
from agents.scripts.paced import PacedPilot
from agents.scripts.scripted import ScriptedPilot
from agents.tactics.pilot import TacticalPilot
from agents.tactics.simple import ConstantPilot, SitAndSprintPilot, TimeTrialPilot
from agents.tactics.styles import HABITS
from game.racing.agent import Agent
from game.racing.pilots import (
    LOOKAHEAD,
    PACED,
    RELAY,
    RINK,
    RIVAL,
    SCRIPTED,
    SHIPPED_AGENT,
    pilot_of_tactic,
)
from game.rink.observation import RinkPilot
from game.rink.state import Tactic
from game.support import paths

FIRST_AGENT = "ddqn_1"  # among the baselines: the tick-level agent of 0.1.0
SIMPLE = "constant", pilot_of_tactic(Tactic.FULL_SPEED), "time_trial", "sit_and_sprint"
DIRTY = "brake_checker", "weaver", "shover"

PILOTS: dict[str, Callable[[], RinkPilot]] = {
    SCRIPTED: ScriptedPilot,
    RIVAL: partial(ScriptedPilot, ordinary=True),
    PACED: PacedPilot,
    **{pilot_of_tactic(tactic): partial(ScriptedPilot, tactic) for tactic in Tactic},
    "constant": ConstantPilot,
    "time_trial": TimeTrialPilot,
    "sit_and_sprint": SitAndSprintPilot,
    "erratic": ErraticPilot,
    **{name: partial(DirtyPilot, name) for name in DIRTY},
}


def register_pilots() -> None:
    RINK.by_name[SHIPPED_AGENT] = partial(load_model, paths.SHIPPED_MODEL, SHIPPED_AGENT)
    RINK.by_name[LOOKAHEAD] = _agent_that_looks_ahead
    for folder in sorted(paths.BASELINES.glob("*")):
        RINK.by_name[folder.name] = partial(load_model, folder / paths.MODEL_FILE, folder.name)
    RINK.by_name |= PILOTS
    RINK.by_name |= {name: partial(_agent_with_habit, name) for name in HABITS}
    RINK.from_model = load_model
    agent = partial(RelayAgent.load, paths.SHIPPED_TEAM, SHIPPED_AGENT)
    RELAY.by_name |= {SHIPPED_AGENT: agent, RIVAL: OrdinaryTeams}
    RELAY.from_model = RelayAgent.load
    register_riders()


def _shipped_agent(name: str) -> TacticalPilot:
    agent = load_model(paths.SHIPPED_MODEL, name)
    assert isinstance(agent, TacticalPilot)
    return agent


def _agent_that_looks_ahead() -> Agent:
    return LookaheadPilot(_shipped_agent(SHIPPED_AGENT))


def _agent_with_habit(name: str) -> Agent:
    return _shipped_agent(name).with_order_bias(HABITS[name])
