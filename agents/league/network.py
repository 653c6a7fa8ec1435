"""The tactical Q-network, and its Double DQN."""

import numpy as np
import torch
from torch import nn

from agents.ddqn.layers import Layer
from agents.ddqn.learner import Learning
from agents.ddqn.network import perceptron, plain_layers
from agents.league.memory import Decisions, Moments
from agents.tactics.chances import INPUT_COUNT
from agents.tactics.features import FEATURE_COUNT, ORDER_COUNT
from agents.tactics.pilot import PART_COUNT
from game.rink.model import CHANCE_PLACES
from game.settings.league import League

ADVANTAGE_SCALE = 0.03  # one order matters far less than the state that it is given in


class TacticalNetwork(nn.Module):
    """A dueling network, with an advantage for each order and one for each way of cornering."""

    def __init__(self, settings: League) -> None:
        super().__init__()
        width, hidden = settings.shared_layer, settings.hidden_layers
        self.shared = nn.Sequential(nn.Linear(FEATURE_COUNT, width), nn.ReLU(inplace=True))
        self.advantages = perceptron((width, *hidden, PART_COUNT))
        self.state_value = perceptron((width, *hidden, 1))

    def forward(
        self, features: torch.Tensor, shares: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The value of choosing by `shares` [row, part], and each part's advantage. Measured from
        that value, the advantages take up none of its errors, which would drown them."""
        hidden = self.shared(features)
        advantages = ADVANTAGE_SCALE * self.advantages(hidden)
        return self.state_value(hidden)[..., 0] - (shares * advantages).sum(-1), advantages

    def layers(self) -> list[Layer]:
        """To the advantages, which are all that choosing takes."""
        *inner, (weights, biases) = plain_layers(self.shared) + plain_layers(self.advantages)
        return [
            *inner,
            (weights * np.float32(ADVANTAGE_SCALE), biases * np.float32(ADVANTAGE_SCALE)),
        ]


def traced_returns(
    rewards: np.ndarray, ended: np.ndarray, best: np.ndarray, taken: np.ndarray, trace: float
) -> np.ndarray:
    """Targets for all but the last step of [step, run]. Each is the next state's `best` value, and
    a share `trace` of the surprise that followed the choice `taken` there."""
    targets, surprise = np.empty_like(best[1:]), np.zeros_like(best[0])
    for step in reversed(range(len(targets))):
        targets[step] = np.where(ended[step], rewards[step], best[step + 1] + trace * surprise)
        surprise = targets[step] - taken[step]
    return targets


class TacticalDQN(Learning[TacticalNetwork]):
    def __init__(self, settings: League, device: torch.device) -> None:
        super().__init__(TacticalNetwork(settings), settings.learner, device)
        self.trace = settings.trace

    def learn(self, batch: Decisions) -> None:
        """`batch` is [step, run]. The online network picks each later choice, and the target
        network values it."""
        features, shares, possible, parts = self.tensors(
            (batch.features, batch.shares, batch.possible, batch.parts)
        )
        features, shares, parts = features.float(), shares.float(), parts.long()
        values, advantages = self.online(features, shares)
        with torch.no_grad():
            order = advantages[..., :ORDER_COUNT].masked_fill(~possible, -torch.inf).argmax(-1)
            picked = torch.stack(
                [order, ORDER_COUNT + advantages[..., ORDER_COUNT:].argmax(-1)], -1
            )
            later, gains = self.target(features, shares)
            best, taken = (
                (later + gains.gather(-1, p).sum(-1)).cpu().numpy() for p in (picked, parts)
            )
        (targets,) = self.tensors(
            (traced_returns(batch.rewards, batch.ended, best, taken, self.trace),)
        )
        self.descend(
            ((values + advantages.gather(-1, parts).sum(-1))[:-1] - targets).square().mean()
        )


class ChanceLearner(Learning[nn.Sequential]):
    """Learns from how races really ended, so that its chances are calibrated."""

    def __init__(self, settings: League, device: torch.device) -> None:
        network = perceptron((INPUT_COUNT, *settings.chance_layers, CHANCE_PLACES))
        super().__init__(network, settings.learner, device)

    def learn(self, batch: Moments) -> None:
        inputs, placed = (part.float() for part in self.tensors(batch))
        self.descend(nn.functional.binary_cross_entropy_with_logits(self.online(inputs), placed))
