"""Double DQN, for any network that maps features to one value for each action.

A transition has the columns `features`, `allowed` (the action mask), `actions`, `rewards` and
`ended`. The state that it led to is the next transition's. It may also have a twin: a second action
that was tried from the same state with the same luck. The twin has the same columns under the
prefix `twin_`, where the features and the mask are of the state that it led to.
"""

import torch
from torch import nn

from agents.ddqn.learner import Learner, Tensors
from agents.ddqn.network import Network
from agents.ddqn.replay_buffer import ReplayBuffer
from game.settings.learner import DQNSettings

HUBER_DELTA, TWIN_HUBER_DELTA = 1.0, 0.05  # errors beyond these count linearly


class DoubleDQN(Learner[Network]):
    """`trace` is the λ of its λ-returns, and `stride` is the replay buffer's."""

    settings: DQNSettings

    def __init__(
        self,
        network: Network,
        settings: DQNSettings,
        device: torch.device,
        updates_per_row: float,
        stride: int = 1,
        trace: float = 1.0,
    ) -> None:
        buffer = ReplayBuffer(settings.memory, settings.return_steps + 1, stride)
        sequences = max(settings.batch // settings.return_steps, 1)
        super().__init__(
            network, settings, device, buffer, sequences, updates_per_row, settings.warm_up
        )
        self.trace = trace

    def loss(self, batch: Tensors) -> torch.Tensor:
        """`batch` is [step, sequence]. Its last step only gives the one before a next state."""
        q_values = _q_values(self.online, batch["features"][:-1])
        errors = _of_actions(q_values, batch["actions"][:-1]) - self.targets(batch)
        squared = self.settings.loss == "squared"
        loss = errors.square().mean() if squared else _huber(errors, HUBER_DELTA)
        if not self.settings.twin_weight:
            return loss
        # The luck that two twins share cancels, and leaves the error of one's advantage.
        twin_values = _of_actions(q_values, batch["twin_actions"][:-1])
        twin_errors = twin_values - self._twin_targets(batch)
        return loss + self.settings.twin_weight * _huber(twin_errors - errors, TWIN_HUBER_DELTA)

    @torch.no_grad()
    def targets(self, batch: Tensors) -> torch.Tensor:
        """λ-returns. Each is the Double DQN target, plus a share of the error of the action that
        was really taken next. With one step in a sequence, that share is nothing."""
        best_next, q_next = self._next_values(batch["features"][1:], batch["allowed"][1:])
        taken_next = _of_actions(q_next, batch["actions"][1:])
        discounts = self.settings.discount * ~batch["ended"][:-1]
        targets = batch["rewards"][:-1] + discounts * best_next
        for step in reversed(range(len(targets) - 1)):
            targets[step] += discounts[step] * self.trace * (targets[step + 1] - taken_next[step])
        return targets

    @torch.no_grad()
    def _twin_targets(self, batch: Tensors) -> torch.Tensor:
        best_next, _ = self._next_values(batch["twin_features"][:-1], batch["twin_allowed"][:-1])
        discounts = self.settings.discount * ~batch["twin_ended"][:-1]
        return batch["twin_rewards"][:-1] + discounts * best_next

    def _next_values(
        self, features: torch.Tensor, allowed: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Double DQN: the online network picks the best action, and the target network values it.
        Returns that value, and the target network's value of every action."""
        best = self.online.best_actions(features.flatten(0, 1), allowed.flatten(0, 1))
        q_values = _q_values(self.target, features)
        return _of_actions(q_values, best.view(features.shape[:2])), q_values


def _q_values(network: nn.Module, features: torch.Tensor) -> torch.Tensor:
    """[step, sequence, action]"""
    values: torch.Tensor = network(features.flatten(0, 1))
    return values.view(*features.shape[:2], -1)


def _of_actions(q_values: torch.Tensor, actions: torch.Tensor) -> torch.Tensor:
    return q_values.gather(-1, actions.long()[..., None])[..., 0]


def _huber(errors: torch.Tensor, delta: float) -> torch.Tensor:
    return nn.functional.huber_loss(errors, torch.zeros_like(errors), delta=delta)
