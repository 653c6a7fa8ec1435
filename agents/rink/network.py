"""The rink's Q-network."""

import itertools

import numpy as np
import torch
from torch import nn

from agents.rink.agent import AgentPilot
from game.rink.actions import (
    ACTION_COUNT,
    BRAKE,
    DIRECTION_COUNT,
    DIRECTION_OF,
    EFFORT_COUNT,
    EFFORT_OF,
)
from game.rink.observation import FEATURE_COUNT

ADVANTAGE_SCALE = 0.1  # one tick's choice matters far less than the state that it is made in


class RinkNetwork(nn.Module):
    """Dueling, with one advantage for each effort and one for each direction.

    An action's value is the state's plus its two advantages, so what is learned about an effort
    holds for all seven of its actions.
    """

    spread: torch.Tensor  # [head output, action]

    def __init__(self, hidden_layers: tuple[int, ...]) -> None:
        super().__init__()
        sizes = (FEATURE_COUNT, *hidden_layers, 1 + EFFORT_COUNT + DIRECTION_COUNT)
        self.layers = [nn.Linear(inputs, outputs) for inputs, outputs in itertools.pairwise(sizes)]
        rectified = [part for layer in self.layers[:-1] for part in (layer, nn.ReLU())]
        self.stack = nn.Sequential(*rectified, self.layers[-1])
        efforts = np.eye(EFFORT_COUNT)[:, EFFORT_OF - BRAKE] - 1 / EFFORT_COUNT
        directions = np.eye(DIRECTION_COUNT)[:, DIRECTION_OF] - 1 / DIRECTION_COUNT
        spread = np.vstack(
            [np.ones(ACTION_COUNT), ADVANTAGE_SCALE * np.vstack([efforts, directions])]
        )
        self.register_buffer("spread", torch.tensor(spread, dtype=torch.float32), persistent=False)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.matmul(self.stack(features), self.spread)

    @torch.no_grad()
    def as_pilot(self) -> AgentPilot:
        """The same function as plain layers, with the dueling head folded into the last."""
        layers = [(layer.weight.T.clone(), layer.bias.clone()) for layer in self.layers]
        layers[-1] = (layers[-1][0] @ self.spread, layers[-1][1] @ self.spread)
        return AgentPilot([(w.cpu().numpy(), b.cpu().numpy()) for w, b in layers])
