"""The road's Q-networks: plain layers on the bars, or the source's convolutions on its stack."""

import torch
from torch import nn

from agents.ddqn.layers import stride_and_padding
from agents.ddqn.network import DuelingNetwork, perceptron, plain_layers
from agents.road.rider import BRIGHTEST, TrainedRider
from game.road.observation import image_shape
from game.road.rules import Move, RoadRules
from game.settings.training import RoadTraining

CONVOLUTIONS = ((16, 4), (32, 2), (32, 2))  # filters, and their size


class _Brightness(nn.Module):
    """Scales images to 0 to 1. The replay buffer holds them as bytes."""

    def __init__(self, image: str) -> None:
        super().__init__()
        self.brightest = BRIGHTEST[image]

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return images.float() / self.brightest


def _stream(rules: RoadRules, image: str, sizes: tuple[int, ...]) -> nn.Sequential:
    shape, encoder = image_shape(rules, image), nn.Sequential(_Brightness(image))
    channels = shape[0]
    for filters, size in CONVOLUTIONS if image == "stacked" else ():
        encoder.append(nn.Conv2d(channels, filters, size, *stride_and_padding(size)))
        encoder.append(nn.ReLU())
        channels = filters
    encoder.append(nn.Flatten())
    return encoder + perceptron((encoder(torch.zeros(1, *shape)).numel(), *sizes))


class RoadNetwork(DuelingNetwork):
    def __init__(self, rules: RoadRules, settings: RoadTraining) -> None:
        image = settings.image
        super().__init__(
            _stream(rules, image, (*settings.hidden_layers, len(Move))),
            _stream(rules, image, (*settings.value_layers, 1)) if settings.dueling else None,
        )
        self.rules, self.image = rules, image

    def as_rider(self) -> TrainedRider:
        return TrainedRider(plain_layers(self.advantages), self.image, self.rules)
