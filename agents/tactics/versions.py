"""Brings an agent that was saved with fewer features and ways of cornering up to today's. It then
ignores the new features and never prefers a new way, so its best choices stay the same."""

import numpy as np

EARLIER_FEATURE_SET = "tactics-2"
EARLIER_FEATURES, ADDED_FEATURES = 108, 30
SAFE_OUTPUT, ADDED_OUTPUTS = 16, 4  # the new ways begin as copies of safe cornering
HANDICAP = 0.01  # of a win, by which those copies are worse


def with_added_features(weights: np.ndarray) -> np.ndarray:
    """`weights` are [input, output]."""
    return np.insert(weights, [EARLIER_FEATURES] * ADDED_FEATURES, 0, axis=0)


def with_added_outputs(values: np.ndarray, handicap: float = 0.0) -> np.ndarray:
    """`values` are [..., output]."""
    copies = values[..., [SAFE_OUTPUT] * ADDED_OUTPUTS] - values.dtype.type(handicap)
    return np.concatenate([values, copies], -1)


def updated_policy(arrays: dict[str, np.ndarray], prefix: str = "") -> dict[str, np.ndarray]:
    """Return `arrays` with the policy that they hold under `prefix` brought up to date."""
    last = sum(name.startswith(f"{prefix}weights") for name in arrays) - 1
    first, weights, biases = f"{prefix}weights0", f"{prefix}weights{last}", f"{prefix}biases{last}"
    arrays = arrays | {first: with_added_features(arrays[first])}
    return arrays | {
        weights: with_added_outputs(arrays[weights]),
        biases: with_added_outputs(arrays[biases], HANDICAP),
    }


def updated_model(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    chances = {"chances/weights0": with_added_features(arrays["chances/weights0"])}
    return updated_policy(arrays) | chances
