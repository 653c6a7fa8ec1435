"""A decision tree as a pilot."""

from pathlib import Path
from typing import Self

import numpy as np

from agents.ddqn.tensor_file import save_tensors
from agents.model_note import ModelNote
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, FEATURE_SET, Observations
from game.support.errors import UserError

LEAF = -1
PARTS = ("left", "right", "feature", "threshold", "shares")


class TreePilot:
    """Takes the allowed action that was most often recorded in its leaf."""

    def __init__(self, nodes: dict[str, np.ndarray], name: str = "tree") -> None:
        self.nodes, self.name = nodes, name

    def act(self, observations: Observations) -> np.ndarray:
        left, right, feature, threshold, shares = (self.nodes[part] for part in PARTS)
        rows = np.arange(len(observations.seat))
        node = np.zeros_like(rows)
        while (inner := left[node] != LEAF).any():
            below = observations.features[rows, feature[node]] <= threshold[node]
            node = np.where(inner, np.where(below, left[node], right[node]), node)
        # The root's shares break ties where nothing that the leaf knows is allowed.
        liking = shares[node] + shares[0] / 256
        return np.asarray(np.where(observations.allowed, liking, -1).argmax(1))

    def save(self, path: Path) -> None:
        save_tensors(path, self.nodes, ModelNote(scene="rink", features=FEATURE_SET))

    @classmethod
    def checked(cls, nodes: dict[str, np.ndarray], path: Path, name: str) -> Self:
        if not _is_sound(nodes):
            raise UserError(f"{path}: the tree is damaged")
        return cls(nodes, name)


def _is_sound(nodes: dict[str, np.ndarray]) -> bool:
    left, right, feature, threshold, shares = (nodes[part] for part in PARTS)
    count, links = left.size, (left, right, feature)
    if count == 0 or shares.shape != (count, ACTION_COUNT):
        return False
    if any(part.shape != (count,) for part in (*links, threshold)):
        return False
    if any(part.dtype.kind != "i" for part in links):
        return False
    # Children come after their parents, so every walk ends.
    onwards = (np.minimum(left, right) > np.arange(count)) & (np.maximum(left, right) < count)
    known_features = 0 <= feature.min() <= feature.max() < FEATURE_COUNT
    return bool((onwards | (left == LEAF)).all() and known_features)
