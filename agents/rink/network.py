"""The rink's Q-network."""

import itertools

import numpy as np
import torch
from torch import nn

from agents.rink.agent import INPUT_COUNTS, AgentPilot
from game.config import Training
from game.rink.actions import (
    ACTION_COUNT,
    BRAKE,
    DIRECTION_COUNT,
    DIRECTION_OF,
    EFFORT_COUNT,
    EFFORT_OF,
)

ADVANTAGE_SCALE = 0.1  # one tick's choice matters far less than the state that it is made in


def _dueling_head() -> np.ndarray:
    """An action's value is the state's, plus one advantage for its effort and one for its
    direction. So what is learned about an effort holds for all seven of its actions."""
    efforts = np.eye(EFFORT_COUNT)[:, EFFORT_OF - BRAKE] - 1 / EFFORT_COUNT
    directions = np.eye(DIRECTION_COUNT)[:, DIRECTION_OF] - 1 / DIRECTION_COUNT
    return np.vstack([np.ones(ACTION_COUNT), ADVANTAGE_SCALE * np.vstack([efforts, directions])])


class RinkNetwork(nn.Module):
    spread: torch.Tensor  # [head output, action]

    def __init__(self, settings: Training) -> None:
        super().__init__()
        self.settings = settings
        spread = _dueling_head() if settings.dueling else np.eye(ACTION_COUNT)
        self.register_buffer("spread", torch.tensor(spread, dtype=torch.float32), persistent=False)
        sizes = (INPUT_COUNTS[settings.inputs], *settings.hidden_layers, len(spread))
        self.layers = [nn.Linear(inputs, outputs) for inputs, outputs in itertools.pairwise(sizes)]
        rectified = [part for layer in self.layers[:-1] for part in (layer, nn.ReLU(inplace=True))]
        self.stack = nn.Sequential(*rectified, self.layers[-1])

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.matmul(self.stack(features), self.spread)

    @torch.no_grad()
    def as_pilot(self) -> AgentPilot:
        """The same function as plain layers, with the head folded into the last."""
        layers = [(layer.weight.T.clone(), layer.bias.clone()) for layer in self.layers]
        layers[-1] = (layers[-1][0] @ self.spread, layers[-1][1] @ self.spread)
        arrays = [(weights.cpu().numpy(), biases.cpu().numpy()) for weights, biases in layers]
        return AgentPilot(arrays, inputs=self.settings.inputs, masked=self.settings.masked)
