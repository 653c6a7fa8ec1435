"""A trained network as plain arrays. It needs only numpy, so the window never waits for torch."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.support.errors import UserError

# Weights [input, output], or for a convolution [across, down, input, output]; and biases [output].
Layer = tuple[np.ndarray, np.ndarray]
LARGEST = 1e4  # no trained weight comes near it


def stride_and_padding(kernel: int) -> tuple[int, int]:
    """Both follow from a convolution's size, so that a model need store only its weights."""
    return kernel // 2, kernel // 2 - 1


def apply_layers(layers: list[Layer], features: np.ndarray) -> np.ndarray:
    """With a ReLU between them. Images are [row of the batch, channel, down, across]."""
    for n, (weights, biases) in enumerate(layers):
        if n:
            np.maximum(features, 0, out=features)
        if weights.ndim == 2:
            features = features.reshape(len(features), -1) @ weights
            features += biases
            continue
        stride, padding = stride_and_padding(len(weights))
        padded = np.pad(features, [(0, 0)] * 2 + [(padding, padding)] * 2)
        windows = sliding_window_view(padded, weights.shape[:2], (2, 3))
        sums = np.tensordot(windows[:, :, ::stride, ::stride], weights, ((5, 4, 1), (0, 1, 2)))
        features = np.moveaxis(sums + biases, -1, 1)
    return features


def named_arrays(layers: list[Layer], prefix: str = "") -> dict[str, np.ndarray]:
    arrays: dict[str, np.ndarray] = {}
    for n, (weights, biases) in enumerate(layers):
        arrays |= {f"{prefix}weights{n}": weights, f"{prefix}biases{n}": biases}
    return arrays


def checked_layers(
    arrays: dict[str, np.ndarray],
    inputs: tuple[int, ...],
    outputs: int,
    path: Path,
    prefix: str = "",
) -> list[Layer]:
    """The layers of the model at `path`, if they lead from `inputs` to `outputs`."""
    layers, trial = [], np.zeros((1, *inputs), np.float32)
    names = f"{prefix}weights", f"{prefix}biases"
    for n in range(max((sum(key.startswith(names) for key in arrays) + 1) // 2, 1)):
        weights, biases = (arrays.get(f"{name}{n}", np.empty(0)) for name in names)
        damaged = UserError(f"{path}: layer {n + 1} is damaged")
        fits = weights.ndim == 2 or (weights.ndim == 4 and weights.shape[:2] in ((2, 2), (4, 4)))
        if not (fits and biases.shape == weights.shape[-1:]):
            raise damaged
        if not all((abs(part) < LARGEST).all() for part in (weights, biases)):
            raise damaged
        try:
            trial = apply_layers([(weights, biases)], trial)
        except ValueError:
            raise damaged from None
        layers.append((weights, biases))
    if trial.shape != (1, outputs):
        raise UserError(f"{path}: has {trial.size} outputs instead of {outputs}")
    return layers
