"""Double DQN for any network that maps features to one value for each action."""

import copy

import numpy as np
import torch
from torch import nn

from agents.ddqn.memory import Batch, Situation
from game.config import Learner

GRADIENT_LIMIT = 1.0


def random_allowed(allowed: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return np.asarray(np.argmax(allowed * (1 + random.random(allowed.shape)), axis=1))


class DoubleDQN:
    def __init__(self, network: nn.Module, settings: Learner, device: torch.device) -> None:
        self.settings, self.device = settings, device
        self.online = network.to(device)
        self.target = copy.deepcopy(self.online).requires_grad_(False)
        self.optimiser = torch.optim.Adam(self.online.parameters(), fused=True)
        self.updates = 0
        self.anneal(0.0)

    def anneal(self, share_done: float) -> None:
        """Exploration settles in the first third of a run; the learning rate falls throughout."""
        settings = self.settings
        explorations = settings.exploration, settings.final_exploration
        self.exploration = float(np.interp(share_done, (0, 1 / 3), explorations))
        rates = settings.learning_rate, settings.final_learning_rate
        self.optimiser.param_groups[0]["lr"] = float(np.interp(share_done, (0, 1), rates))

    @torch.no_grad()
    def _best(self, features: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
        values: torch.Tensor = self.online(features)
        return values.masked_fill(~allowed, -torch.inf).argmax(1)

    def explore(self, situation: Situation, random: np.random.Generator) -> np.ndarray:
        actions = self._best(*self._tensors(situation)).cpu().numpy()
        straying = random.random(len(actions)) < self.exploration
        actions[straying] = random_allowed(situation.allowed[straying], random)
        return actions

    @torch.no_grad()
    def targets(self, batch: Batch) -> torch.Tensor:
        """The online network picks the later action, and the target network values it."""
        rewards, features, allowed, weight = self._tensors(
            (batch.rewards, batch.later_features, batch.later_allowed, batch.later_weight)
        )
        chosen = self._best(features, allowed)
        later: torch.Tensor = self.target(features).gather(1, chosen[:, None])[:, 0]
        return rewards + weight * later

    def learn(self, batch: Batch) -> None:
        features, actions = self._tensors((batch.features, batch.actions))
        values = self.online(features).gather(1, actions[:, None])[:, 0]
        error = (
            nn.functional.mse_loss if self.settings.loss == "squared" else nn.functional.huber_loss
        )
        loss = error(values, self.targets(batch))
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.online.parameters(), GRADIENT_LIMIT, foreach=True)
        self.optimiser.step()
        self.updates += 1
        if self.updates % self.settings.target_every == 0:
            self.target.load_state_dict(self.online.state_dict())

    def _tensors(self, arrays: tuple[np.ndarray, ...]) -> list[torch.Tensor]:
        return [torch.from_numpy(array).to(self.device) for array in arrays]

    def state(self) -> dict[str, np.ndarray]:
        """Both networks and the optimiser, as named arrays."""
        parts = {"online": self.online.state_dict(), "target": self.target.state_dict()}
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
        self.online.load_state_dict(parts.pop("online"))
        self.target.load_state_dict(parts.pop("target"))
        moments = {int(n): tensors for n, tensors in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
