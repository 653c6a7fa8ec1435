"""Double DQN for any network that maps features to one value for each action."""

import copy
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import nn

from agents.ddqn.memory import Batch, Situation
from agents.ddqn.network import QNetwork
from game.settings.learner import Descent, Learner

Network = TypeVar("Network", bound=nn.Module)

NETWORKS = ("online", "target", "average")
VALUE_ERROR, TWIN_ERROR = 1.0, 0.05  # beyond which the Huber loss is no longer squared


def draw_actions(weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """An action for each row, with chances in proportion to `weights` [row, action]."""
    ends = np.cumsum(weights, axis=1)
    return np.asarray((ends > random.random((len(ends), 1)) * ends[:, -1:]).argmax(1))


def _huber(errors: torch.Tensor, limit: float) -> torch.Tensor:
    return nn.functional.huber_loss(errors, torch.zeros_like(errors), delta=limit)


class Learning(Generic[Network]):
    """A network that is being fitted, with its target network and its running average."""

    def __init__(self, network: Network, descent: Descent, device: torch.device) -> None:
        self.descent, self.device = descent, device
        self.online = network.to(device)
        self.target = copy.deepcopy(self.online).requires_grad_(False)
        self.average = copy.deepcopy(self.target)  # steadier than either, so it is the model
        self.optimiser = torch.optim.Adam(self.online.parameters(), fused=True)
        self.updates = 0
        self.anneal(0.0)

    def anneal(self, share_done: float) -> None:
        rates = self.descent.learning_rate, self.descent.final_learning_rate
        self.optimiser.param_groups[0]["lr"] = float(np.interp(share_done, (0, 1), rates))

    def descend(self, loss: torch.Tensor) -> None:
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        self.optimiser.step()
        self.updates += 1
        if self.updates % self.descent.target_every == 0:
            self._copy_online()

    @torch.no_grad()
    def _copy_online(self) -> None:
        networks = self.online, self.target, self.average
        share = max(self.descent.averaging, self.descent.target_every / self.updates)
        for online, target, average in zip(*(n.parameters() for n in networks), strict=True):
            target.copy_(online)
            average.lerp_(online, share)

    def tensors(self, arrays: tuple[np.ndarray, ...]) -> list[torch.Tensor]:
        return [torch.from_numpy(array).to(self.device) for array in arrays]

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
        parts: dict[str, dict[str, torch.Tensor]] = {}
        for key, array in state.items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = torch.tensor(array)
        self.updates = int(parts.pop("updates")[""])
        for name in NETWORKS:
            getattr(self, name).load_state_dict(parts.pop(name))
        moments = {int(n): tensors for n, tensors in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})


class DoubleDQN(Learning[QNetwork]):
    def __init__(self, network: QNetwork, settings: Learner, device: torch.device) -> None:
        self.settings = settings
        super().__init__(network, settings, device)

    def anneal(self, share_done: float) -> None:
        """Exploration settles in the first third of a run; the learning rate falls throughout."""
        super().anneal(share_done)
        explorations = self.settings.exploration, self.settings.final_exploration
        self.exploration = float(np.interp(share_done, (0, 1 / 3), explorations))

    @torch.no_grad()
    def _best(self, features: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
        values: torch.Tensor = self.online.advantages(features)
        return values.masked_fill(~allowed, -torch.inf).argmax(1)

    def explore(self, situation: Situation, random: np.random.Generator) -> np.ndarray:
        actions = self._best(*self.tensors(situation)).cpu().numpy()
        straying = random.random(len(actions)) < self.exploration
        actions[straying] = draw_actions(situation.allowed[straying], random)
        return actions

    @torch.no_grad()
    def targets(self, batch: Batch) -> torch.Tensor:
        """The online network picks the later action, and the target network values it."""
        rewards, features, allowed, weight = self.tensors(
            (batch.rewards, batch.later_features, batch.later_allowed, batch.later_weight)
        )
        chosen = self._best(features, allowed)
        later: torch.Tensor = self.target(features).gather(1, chosen[:, None])[:, 0]
        return rewards + weight * later

    def learn(self, batch: Batch) -> None:
        features, actions = self.tensors((batch.features, batch.actions))
        values = self.online(features).gather(1, actions.view(-1, len(features)).T)
        taken, *twins = (values - self.targets(batch).view(-1, len(features)).T).unbind(1)
        squared = self.settings.loss == "squared"
        loss = taken.square().mean() if squared else _huber(taken, VALUE_ERROR)
        for twin in twins:  # an error that both share cancels, and leaves that of the advantage
            loss = loss + self.settings.twin_weight * _huber(twin - taken, TWIN_ERROR)
        self.descend(loss)
