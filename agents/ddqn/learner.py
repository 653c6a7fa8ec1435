"""A network with all that fitting it takes: a replay buffer, an optimiser and a running average."""

import copy
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import nn

from agents.ddqn.replay_buffer import Batch, ReplayBuffer
from game.settings.learner import LearnerSettings

Network = TypeVar("Network", bound=nn.Module)
Tensors = dict[str, torch.Tensor]

NETWORKS = ("online", "target", "average")


class Learner(ABC, Generic[Network]):
    """It makes `updates_per_row` updates for each row that is added to its buffer, once that holds
    more than `warm_up` rows. An update is on a sample of so many `sequences`."""

    def __init__(
        self,
        network: Network,
        settings: LearnerSettings,
        device: torch.device,
        replay_buffer: ReplayBuffer,
        sequences: int,
        updates_per_row: float,
        warm_up: int = 0,
    ) -> None:
        self.settings, self.device, self.replay_buffer = settings, device, replay_buffer
        self.sequences, self.updates_per_row = sequences, updates_per_row
        self.warm_up = max(min(warm_up, replay_buffer.capacity // 2), replay_buffer.rows_needed - 1)
        self.online = network.to(device)
        self.target = copy.deepcopy(self.online).requires_grad_(False)
        self.average = copy.deepcopy(self.target)  # steadier than either, so it is the model
        self.optimiser = torch.optim.Adam(self.online.parameters(), fused=True)
        self.updates, self._updates_due = 0, 0.0

    @property
    def networks(self) -> tuple[Network, Network, Network]:
        return self.online, self.target, self.average

    @abstractmethod
    def loss(self, batch: Tensors) -> torch.Tensor: ...

    def learn(self, new: Batch, share_done: float, random: np.random.Generator) -> None:
        """Add the `new` rows and make their updates. The learning rate falls through the run."""
        self.replay_buffer.add(new)
        if len(self.replay_buffer) <= self.warm_up:
            return
        rates = self.settings.learning_rate, self.settings.final_learning_rate
        self.optimiser.param_groups[0]["lr"] = float(np.interp(share_done, (0, 1), rates))
        self._updates_due += self.updates_per_row * len(new["features"])
        for _ in range(round(self._updates_due)):
            self._update(self.replay_buffer.sample(self.sequences, random))
            self._updates_due -= 1

    def tensors(self, batch: Batch) -> Tensors:
        return {name: torch.from_numpy(column).to(self.device) for name, column in batch.items()}

    def _update(self, batch: Batch) -> None:
        self.optimiser.zero_grad()
        torch.autograd.backward(self.loss(self.tensors(batch)))
        self.optimiser.step()
        self.updates += 1
        if self.updates % self.settings.target_every == 0:
            self._copy_online()

    @torch.no_grad()
    def _copy_online(self) -> None:
        """Into the target network, and by a share into the average. The first copies count in
        full, so that the average soon forgets its random start."""
        share = max(self.settings.averaging, self.settings.target_every / self.updates)
        for online, target, average in zip(*(n.parameters() for n in self.networks), strict=True):
            target.copy_(online)
            average.lerp_(online, share)

    def state(self) -> dict[str, np.ndarray]:
        """The networks and the optimiser, as named arrays."""
        parts = {name: getattr(self, name).state_dict() for name in NETWORKS}
        parts |= {str(n): moments for n, moments in self.optimiser.state_dict()["state"].items()}
        return {"updates": np.array([self.updates])} | {
            f"{part}/{name}": tensor.cpu().numpy()
            for part, tensors in parts.items()
            for name, tensor in tensors.items()
        }

    def load_state(self, state: dict[str, np.ndarray]) -> None:
        parts: dict[str, Tensors] = {}
        for key, array in state.items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = torch.tensor(array)
        self.updates = int(parts.pop("updates")[""])
        for name in NETWORKS:
            getattr(self, name).load_state_dict(parts.pop(name))
        moments = {int(n): tensors for n, tensors in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
