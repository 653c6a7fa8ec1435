"""The relay's side of training: self-play, and races among ordinary teams."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from agents.ddqn.double_dqn import DoubleDQN
from agents.ddqn.learner import Learner, Tensors
from agents.ddqn.network import DuelingNetwork, perceptron, plain_layers
from agents.ddqn.replay_buffer import ReplayBuffer
from agents.ddqn.training import Rollout, Task
from agents.evaluation.seeds import LAST_SEED, TRAINING_SEEDS, VALIDATION_SEEDS
from agents.relay.agent import ADVANTAGE_SCALE, RelayAgent
from agents.relay.choices import PARTS, SHAPE, SUMS
from agents.relay.evaluation import evaluate_team
from agents.relay.features import CHANCE_INPUTS, FEATURE_COUNT
from agents.relay.rollouts import collect_rollout
from game.racing.relay_lineup import usual_team
from game.rink.bodies import relative
from game.rink.race import Races
from game.rink.relay.bodies import drawn_teams
from game.settings.config import Config
from game.settings.relay import RelayTraining
from game.sport.relay import CHAMPIONSHIP_RELAYS, PRACTICE_DISTANCE, USUAL_TEAMS, Relay

# The relays in the turn in which they are trained on, each with its distance [m].
ROUND = (
    *((relay, relay.distance) for relay in (Relay.WOMEN, Relay.MIXED, Relay.MEN, Relay.MIXED)),
    (Relay.MEN, PRACTICE_DISTANCE),
)
WEAKER_SHARE, WEAKEST = 0.25, 0.6  # of batches in weaker bodies, such as a club's; and their least
CHANCE_LAYERS = 64, 32
CHANCE_MEMORY, CHANCE_REUSE = 3, 1.5  # times the agent's memory; times that a moment is used


class _SummedParts(nn.Module):
    """The advantages of the choices, from those of their parts. Each kind of part averages 0."""

    def __init__(self, hidden: tuple[int, ...]) -> None:
        super().__init__()
        self.parts = perceptron((FEATURE_COUNT, *hidden, PARTS))
        self.sums: torch.Tensor
        centred = SUMS - np.repeat(1 / np.array(SHAPE, np.float32), SHAPE)[:, None]
        self.register_buffer("sums", torch.tensor(ADVANTAGE_SCALE * centred), persistent=False)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        advantages: torch.Tensor = self.parts(features) @ self.sums
        return advantages


class _ChanceLearner(Learner[nn.Sequential]):
    def __init__(self, settings: RelayTraining, device: torch.device) -> None:
        learner, network = settings.learner, perceptron((CHANCE_INPUTS, *CHANCE_LAYERS, 1))
        buffer = ReplayBuffer(CHANCE_MEMORY * learner.memory, sequence_length=1)
        super().__init__(
            network, learner, device, buffer, learner.batch, CHANCE_REUSE / learner.batch
        )

    def loss(self, batch: Tensors) -> torch.Tensor:
        logits = self.online(batch["features"].float())[..., 0]
        return nn.functional.binary_cross_entropy_with_logits(logits, batch["won"].float())


class RelayTask(Task[Rollout]):
    validation_adds_rivals = False

    def __init__(self, config: Config) -> None:
        self.config, self.settings = config, config.relay.training
        self.checkpoint_every = self.settings.checkpoint_every

    def make_learners(self, device: torch.device) -> dict[str, Learner[Any]]:
        settings, hidden = self.settings, self.settings.hidden_layers
        network = DuelingNetwork(_SummedParts(hidden), perceptron((FEATURE_COUNT, *hidden, 1)))
        updates_per_row = settings.reuse / settings.learner.batch
        self.agent = DoubleDQN(
            network, settings.learner, device, updates_per_row, 1, settings.trace
        )
        self.chances = _ChanceLearner(settings, device)
        return {"agent": self.agent, "chances": self.chances}

    def begin(self, random: np.random.Generator) -> None:
        self._random, self._relays = random, cycle(ROUND)

    def pilot(self) -> RelayAgent:
        networks = self.agent.average.advantages, self.chances.average
        return RelayAgent(plain_layers(networks[0]), plain_layers(networks[1]))

    def next_rollouts(self, share_done: float) -> list[Callable[[], Rollout]]:
        config, settings, random = self.config, self.settings, self._random
        (relay, distance), count = next(self._relays), settings.races_at_once
        seeds = random.integers(TRAINING_SEEDS, LAST_SEED, count)
        strength = random.uniform(WEAKEST, 1) if random.random() < WEAKER_SHARE else 1
        usual = [relative(body, strength) for body in usual_team(config, relay)]
        bodies = drawn_teams(usual, config.relay.spread, seeds, USUAL_TEAMS)
        mixed = relay == Relay.MIXED
        races = Races.relays_at_start(config.conditions, distance, seeds, bodies, mixed=mixed)
        agents = random.choice((1, 1, 2), count)
        agents[random.random(count) < settings.self_play_share] = USUAL_TEAMS
        own = random.permuted(np.arange(USUAL_TEAMS) < agents[:, None], axis=1)
        ends = np.log((settings.temperature, settings.final_temperature))
        agent = replace(self.pilot(), temperature=np.exp(np.interp(share_done, (0, 1), ends)))
        return [partial(collect_rollout, races, own, agent, settings.reward)]

    def validate(self) -> dict[str, float]:
        """Among ordinary teams. There is no score, so the latest model is kept."""
        pilot, seeds = self.pilot(), VALIDATION_SEEDS + np.arange(self.settings.validation_races)
        return {
            f"win_rate_{relay}": evaluate_team(pilot, self.config, relay, seeds)["win_rate"]
            for relay in CHAMPIONSHIP_RELAYS
        }

    def save_model(self, path: Path) -> None:
        self.pilot().save(path)
