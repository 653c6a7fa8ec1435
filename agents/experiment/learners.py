"""Trains each learner of the experiment for the same time, on one core."""

import time
from pathlib import Path

from agents.ddqn.run import Run
from agents.experiment.imitation import imitating_network, imitating_tree, recorded_skating
from game.settings.config import Config
from game.support.paths import MODEL_FILE

IMITATORS = ("tree", "network")
LEARNERS = (*IMITATORS, "plain", "paper", "paper_repaired", "default")
CHECKPOINTS, VALIDATION_RACES = 10, 50


def train_learner(config: Config, minutes: float, learner: str, seed: int, folder: Path) -> None:
    """Leaves a model and run.json in `folder`. Invented races are all that it sees."""
    import torch

    from agents.ddqn.training import Trainer
    from agents.experiment.presets import rink_task

    command = f"experiment --minutes {minutes:g}"
    run = Run(scene="rink", seed=seed, minutes=minutes, preset=learner, command=command)
    if learner not in IMITATORS:
        checks = {
            "validation_races": VALIDATION_RACES,
            "checkpoint_every": 60 * minutes / CHECKPOINTS,
        }
        parts = {"training": config.training, "league": config.league}
        config = config.model_copy(
            update={n: p.model_copy(update=checks) for n, p in parts.items()}
        )
        trainer = Trainer(
            rink_task(config, learner), run, folder, torch.device("cpu"), one_core=True
        )
        for _ in trainer.train():
            pass
        trainer.checkpoint()
        return
    features, actions = recorded_skating(config, seed)
    began = time.monotonic()
    if learner == "tree":
        imitating_tree(features, actions, seed).save(folder / MODEL_FILE)
    else:
        imitating_network(features, actions, seed, 60 * minutes, config).save(folder / MODEL_FILE)
    run.seconds, run.steps = time.monotonic() - began, len(actions)
    run.write_log(folder)
