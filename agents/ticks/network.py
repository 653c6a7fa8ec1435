"""The Q-network of the tick-level learner."""

import numpy as np
import torch
from torch import nn

from agents.ddqn.network import DuelingNetwork, perceptron, plain_layers
from agents.ticks.pilot import RINK_INPUTS, Inputs, TickPilot
from game.rink.actions import (
    ACTION_COUNT,
    BRAKE,
    DIRECTION_COUNT,
    DIRECTION_OF,
    EFFORT_COUNT,
    EFFORT_OF,
)
from game.settings.training import Training

ADVANTAGE_SCALE = 0.1  # one tick's choice matters far less than the state that it is made in

# [part, action]. An action's advantage is one for its effort plus one for its direction, so what
# is learned about an effort holds for all seven of its actions.
_PARTS = ADVANTAGE_SCALE * np.vstack(
    [
        np.eye(EFFORT_COUNT)[:, EFFORT_OF - BRAKE] - 1 / EFFORT_COUNT,
        np.eye(DIRECTION_COUNT)[:, DIRECTION_OF] - 1 / DIRECTION_COUNT,
    ]
).astype(np.float32)


class _SumOfParts(nn.Module):
    parts: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("parts", torch.tensor(_PARTS), persistent=False)

    def forward(self, advantages: torch.Tensor) -> torch.Tensor:
        return advantages @ self.parts


class TickNetwork(DuelingNetwork):
    def __init__(self, settings: Training, inputs: Inputs = RINK_INPUTS) -> None:
        size, hidden = inputs.size, settings.hidden_layers
        if settings.dueling:
            advantages = perceptron((size, *hidden, len(_PARTS))).append(_SumOfParts())
            super().__init__(advantages, perceptron((size, *settings.value_layers, 1)))
        else:
            super().__init__(perceptron((size, *hidden, ACTION_COUNT)))
        self.settings, self.inputs = settings, inputs

    def as_pilot(self) -> TickPilot:
        """The advantages, which are all that choosing takes, as plain layers."""
        layers = plain_layers(self.advantages)
        if self.settings.dueling:
            layers[-1] = (layers[-1][0] @ _PARTS, layers[-1][1] @ _PARTS)
        return TickPilot(layers, inputs=self.inputs, masked=self.settings.masked)
