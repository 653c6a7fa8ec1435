"""A radial basis function network with a Gaussian unit per class, trained by gradient descent."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

MAX_STEPS = 5000
MIN_IMPROVEMENT, WINDOW_STEPS = 0.003, 100  # converged once the error falls by a smaller fraction
SMALL_ERROR = 1e-4  # per row; training also stops below this
MIN_WIDTH = 0.05


class Network(NamedTuple):
    centres: np.ndarray  # [unit, input]
    widths: np.ndarray  # [unit]
    weights: np.ndarray  # [unit, output]; the source paper has one output: the class number

    def activations(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the units' activations and their squared distances, both [row, unit]."""
        squared = cdist(inputs, self.centres, "sqeuclidean")
        return np.exp(-squared / (2 * self.widths**2)), squared

    def classify(self, inputs: np.ndarray) -> np.ndarray:
        outputs = self.activations(inputs)[0] @ self.weights
        if outputs.shape[1] > 1:
            return np.asarray(outputs.argmax(1))
        return np.asarray(outputs[:, 0].round().clip(1, len(self.centres)) - 1, int)

    def error_and_gradient(self, inputs: np.ndarray, wanted: np.ndarray) -> tuple[float, "Network"]:
        """Return the squared error and its gradient: equations 4, 6, 8 and 10 of the paper."""
        active, squared = self.activations(inputs)
        errors = wanted - active @ self.weights
        unit_errors = errors @ self.weights.T * active / self.widths**2  # [row, unit]
        return float((errors**2).sum() / 2), Network(
            unit_errors.sum(0)[:, None] * self.centres - unit_errors.T @ inputs,
            -(unit_errors * squared).sum(0) / self.widths,
            -active.T @ errors,
        )


def train(
    inputs: np.ndarray, classes: np.ndarray, one_output: bool = False
) -> tuple[Network, bool]:
    """Fit a network to classes numbered from 0. Return it, and whether training converged."""
    members = [inputs[classes == n] for n in range(classes.max() + 1)]
    centres = np.array([rows.mean(0) for rows in members])
    widths = np.array([np.linalg.norm(rows - rows.mean(0), axis=1).mean() for rows in members])
    codes = np.arange(1.0, len(members) + 1)[:, None] if one_output else np.eye(len(members))
    network = Network(centres, widths.clip(MIN_WIDTH), codes)
    network = network._replace(weights=np.linalg.lstsq(network.activations(centres)[0], codes)[0])

    rate, wanted = 0.5 / len(inputs), codes[classes]
    error, gradient = network.error_and_gradient(inputs, wanted)
    errors = []
    for step in range(MAX_STEPS):
        errors.append(error)
        converged = step >= WINDOW_STEPS and error > (1 - MIN_IMPROVEMENT) * errors[-WINDOW_STEPS]
        if converged or error < SMALL_ERROR * len(inputs):
            return network, True
        trial = Network(
            *(part - rate * slope for part, slope in zip(network, gradient, strict=True))
        )
        trial = trial._replace(widths=trial.widths.clip(MIN_WIDTH))
        outcome = trial.error_and_gradient(inputs, wanted)
        if outcome[0] < error:  # the rate grows while it helps, and halves when it overshoots
            network, (error, gradient), rate = trial, outcome, rate * 1.1
        else:
            rate /= 2
    return network, False
