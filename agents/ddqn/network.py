"""What the learner needs of a network, and the parts that the scenes build theirs from."""

import itertools
from collections.abc import Sequence
from typing import TypeVar

import torch
from torch import nn

from agents.ddqn.layers import Layer


class QNetwork(nn.Module):
    """Its `forward` maps features [row, ...] to a value for each action."""

    def action_advantages(self, features: torch.Tensor, /) -> torch.Tensor:
        """The values but for a constant in each row, which saves computing the state's value."""
        raise NotImplementedError

    @torch.no_grad()
    def best_actions(self, features: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
        return self.action_advantages(features).masked_fill(~allowed, -torch.inf).argmax(1)


Network = TypeVar("Network", bound=QNetwork)


class DuelingNetwork(QNetwork):
    """Its two halves share no layer: the state value's errors are far larger than most advantages,
    and would drown them. With no `state_value` it is a plain network."""

    def __init__(self, advantages: nn.Module, state_value: nn.Module | None = None) -> None:
        super().__init__()
        self.advantages, self.state_value = advantages, state_value

    def action_advantages(self, features: torch.Tensor) -> torch.Tensor:
        advantages: torch.Tensor = self.advantages(features)
        return advantages

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        values = self.action_advantages(features)
        return values if self.state_value is None else values + self.state_value(features)


def perceptron(sizes: Sequence[int]) -> nn.Sequential:
    layers = [nn.Linear(inputs, outputs) for inputs, outputs in itertools.pairwise(sizes)]
    rectified = [part for layer in layers[:-1] for part in (layer, nn.ReLU(inplace=True))]
    return nn.Sequential(*rectified, layers[-1])


def plain_layers(network: nn.Module) -> list[Layer]:
    """Copies of the weights and biases, in the order in which they are applied."""
    return [
        (layer.weight.detach().cpu().numpy().T.copy(), layer.bias.detach().cpu().numpy().copy())
        for layer in network.modules()
        if isinstance(layer, nn.Linear | nn.Conv2d) and layer.bias is not None
    ]


@torch.no_grad()
def set_layers(network: nn.Module, layers: Sequence[Layer]) -> None:
    """The reverse of `plain_layers`, for linear layers. The network may be wider: its further units
    then feed none of these, until they learn to. Any other sizes raise a ValueError."""
    linear = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    for layer, (weights, biases) in zip(linear, layers, strict=True):
        inputs, outputs = weights.shape
        if inputs > layer.in_features or outputs > layer.out_features:
            raise ValueError("the layers differ in size")
        layer.weight[:outputs] = 0
        layer.weight[:outputs, :inputs] = torch.tensor(weights.T)
        layer.bias[:outputs] = torch.tensor(biases)


def use_one_core_well() -> None:
    """The networks are too small to gain from threads. Allowing bf16 hands matrix products to
    oneDNN, which is twice as fast on AMD; but a chip that really computes in bf16 is too coarse."""
    torch.set_num_threads(1)
    torch.backends.mkldnn.matmul.fp32_precision = "bf16"  # type: ignore[attr-defined]
    fine = torch.full((128, 128), 1 + 2**-12)
    if not torch.equal(fine @ torch.eye(128), fine):
        torch.backends.mkldnn.matmul.fp32_precision = "ieee"  # type: ignore[attr-defined]
