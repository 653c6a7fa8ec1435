"""Which trainer a preset of the rink stands for."""

from pathlib import Path

import torch

from agents.ddqn.run import Run, Trains
from agents.ddqn.training import Trainer
from agents.league.training import LeagueTrainer
from agents.rink.task import RinkTask
from game.settings.config import Config


def rink_trainer(
    config: Config,
    preset: str,
    run: Run,
    folder: Path,
    device: torch.device,
    one_core: bool = False,
) -> Trains:
    if preset == "default":
        return LeagueTrainer(config, run, folder, device, one_core)
    config = config.with_preset(preset)
    learning = config.training.learner, config.training.checkpoint_every
    return Trainer(RinkTask(config), *learning, run, folder, device, one_core)
