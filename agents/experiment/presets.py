"""The training task that each preset of the rink stands for. All but the default are tick-level
learners, which may take the paper's inputs or its reward in place of ours."""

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
