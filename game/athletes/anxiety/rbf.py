"""The RBF network: one Gaussian unit for each class, trained by gradient descent."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

MOST_STEPS = 5000
SETTLED, SETTLED_OVER = 0.003, 100  # share by which the error must fall, in so many steps
SMALL_ERROR = 1e-4  # for each row
NARROWEST = 0.05


class Network(NamedTuple):
    centres: np.ndarray  # [unit, input]
    widths: np.ndarray  # [unit]
    weights: np.ndarray  # [unit, output]; one output is the paper's form

    def units(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Activations and squared distances, both [row, unit]."""
        squared = cdist(inputs, self.centres, "sqeuclidean")
        return np.exp(-squared / (2 * self.widths**2)), squared

    def classify(self, inputs: np.ndarray) -> np.ndarray:
        outputs = self.units(inputs)[0] @ self.weights
        if outputs.shape[1] > 1:
            return np.asarray(outputs.argmax(1))
        return np.asarray(outputs[:, 0].round().clip(1, len(self.centres)) - 1, int)

    def error_and_gradient(self, inputs: np.ndarray, wanted: np.ndarray) -> tuple[float, "Network"]:
        """Equations 4, 6, 8 and 10."""
        active, squared = self.units(inputs)
        errors = wanted - active @ self.weights
        pull = errors @ self.weights.T * active / self.widths**2  # [row, unit]
        return float((errors**2).sum() / 2), Network(
            pull.sum(0)[:, None] * self.centres - pull.T @ inputs,
            -(pull * squared).sum(0) / self.widths,
            -active.T @ errors,
        )


def train(
    inputs: np.ndarray, classes: np.ndarray, one_output: bool = False
) -> tuple[Network, bool]:
    """For classes from 0. Also whether it converged."""
    members = [inputs[classes == n] for n in range(classes.max() + 1)]
    centres = np.array([own.mean(0) for own in members])
    widths = np.array([np.linalg.norm(own - own.mean(0), axis=1).mean() for own in members])
    codes = np.arange(1.0, len(members) + 1)[:, None] if one_output else np.eye(len(members))
    network = Network(centres, widths.clip(NARROWEST), codes)
    network = network._replace(weights=np.linalg.lstsq(network.units(centres)[0], codes)[0])

    rate, wanted = 0.5 / len(inputs), codes[classes]
    error, gradient = network.error_and_gradient(inputs, wanted)
    errors = []
    for step in range(MOST_STEPS):
        errors.append(error)
        settled = step >= SETTLED_OVER and error > (1 - SETTLED) * errors[-SETTLED_OVER]
        if settled or error < SMALL_ERROR * len(inputs):
            return network, True
        trial = Network(
            *(part - rate * slope for part, slope in zip(network, gradient, strict=True))
        )
        trial = trial._replace(widths=trial.widths.clip(NARROWEST))
        outcome = trial.error_and_gradient(inputs, wanted)
        if outcome[0] < error:  # the rate grows while it helps, and halves when it overshoots
            network, (error, gradient), rate = trial, outcome, rate * 1.1
        else:
            rate /= 2
    return network, False
