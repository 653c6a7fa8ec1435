"""Builds the training task for a preset of `train rink`. The default trains the league's agent,
which chooses orders. Every other preset trains a network that chooses an action at each tick, with
our inputs and reward or with those of the paper that docs/experiment.md reproduces."""

from agents.experiment.paper import PAPER_INPUTS, PaperReward
from agents.league.task import LeagueTask
from agents.ticks.pilot import RINK_INPUTS
from agents.ticks.reward import RaceReward
from agents.ticks.task import TickTask
from game.settings.config import Config


def rink_task(config: Config, preset: str) -> LeagueTask | TickTask:
    if preset == "default":
        return LeagueTask(config)
    config = config.with_preset(preset)
    inputs = PAPER_INPUTS if config.training.inputs == "paper" else RINK_INPUTS
    reward = PaperReward if config.training.reward_kind == "paper" else RaceReward
    return TickTask(config, inputs, reward)
