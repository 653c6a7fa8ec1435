"""Tasks whose races all advance one step at a time, with ε-greedy exploration."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple

import numpy as np
import torch

from agents.ddqn.double_dqn import DoubleDQN
from agents.ddqn.network import Network
from agents.ddqn.replay_buffer import Batch
from agents.ddqn.training import Rollout, Task
from game.settings.learner import SceneTraining

EXPLORING_FOR = 1 / 3  # share of a run over which ε falls to its final value


class Situation(NamedTuple):
    """What the agent faces in each race."""

    features: np.ndarray  # [race, ...]
    allowed: np.ndarray  # [race, action]


class Outcome(NamedTuple):
    """What an action in each race led to."""

    following: Situation
    rewards: np.ndarray
    ended: np.ndarray


def draw_actions(weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """An action for each row, with chances in proportion to `weights` [row, action]."""
    ends = np.cumsum(weights, axis=1)
    return np.asarray((ends > random.random((len(ends), 1)) * ends[:, -1:]).argmax(1))


class StepwiseTask(Task[Rollout], Generic[Network]):
    """The agent makes one update for each step of all the races."""

    validation_adds_rivals = True
    twin_weights: np.ndarray  # [action, other]: the weight with which `other` is drawn as its twin

    def __init__(self, settings: SceneTraining) -> None:
        self.settings, self.checkpoint_every = settings, settings.checkpoint_every

    @abstractmethod
    def network(self) -> Network: ...

    @abstractmethod
    def start_races(self, random: np.random.Generator) -> Situation: ...

    @abstractmethod
    def step(self, actions: np.ndarray) -> Outcome:
        """Races that end are started afresh."""

    @abstractmethod
    def try_out(self, actions: np.ndarray) -> Outcome:
        """What `step` would bring, with the same luck. The races stay as they are."""

    def make_learners(self, device: torch.device) -> dict[str, DoubleDQN[Network]]:
        races = self.settings.races_at_once
        self.agent = DoubleDQN(self.network(), self.settings.learner, device, 1 / races, races)
        return {"agent": self.agent}

    def begin(self, random: np.random.Generator) -> None:
        self._random = random
        self._current = self.start_races(random.spawn(1)[0])

    def next_rollouts(self, share_done: float) -> list[Callable[[], Rollout]]:
        situation, settings = self._current, self.settings.learner
        epsilons = settings.exploration, settings.final_exploration
        epsilon = np.interp(share_done, (0, EXPLORING_FOR), epsilons)
        seen = self.agent.tensors(situation._asdict())
        actions = self.agent.online.best_actions(seen["features"], seen["allowed"]).cpu().numpy()
        exploring = self._random.random(len(actions)) < epsilon
        actions[exploring] = draw_actions(situation.allowed[exploring], self._random)
        return [partial(self.rollout, actions)]

    def rollout(self, actions: np.ndarray) -> Rollout:
        batch: Batch = self._current._asdict() | {"actions": actions}
        if self.settings.learner.twin_weight:
            twins = draw_actions(self.twin_weights[actions] * batch["allowed"], self._random)
            tried = self.try_out(twins)
            batch["twin_features"], batch["twin_allowed"] = tried.following
            batch["twin_actions"], batch["twin_ended"] = twins, tried.ended
            batch["twin_rewards"] = tried.rewards.astype(np.float32)
        self._current, rewards, batch["ended"] = self.step(actions)
        batch["rewards"] = rewards.astype(np.float32)
        return Rollout({"agent": batch}, len(actions), int(batch["ended"].sum()))
