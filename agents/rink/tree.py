"""A decision tree as a pilot."""

from pathlib import Path
from typing import Self

import numpy as np

from agents.ddqn.tensor_file import save_tensors
from agents.rink.agent import MODEL_VERSION, ModelNote
from game.errors import UserError
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, FEATURE_SET, Observations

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
        note = ModelNote(
            format="inside-line-model", version=MODEL_VERSION, scene="rink", features=FEATURE_SET
        )
        save_tensors(path, self.nodes, note)

    @classmethod
    def checked(cls, nodes: dict[str, np.ndarray], path: Path, name: str) -> Self:
        left, right, feature, threshold, shares = (nodes[part] for part in PARTS)
        count, links = left.size, (left, right, feature)
        shaped = {part.shape for part in (*links, threshold)} == {(count,)} and count > 0
        if (
            shaped
            and shares.shape == (count, ACTION_COUNT)
            and all(p.dtype.kind == "i" for p in links)
        ):
            # Children come after their parents, so every walk ends.
            onwards = (np.minimum(left, right) > np.arange(count)) & (
                np.maximum(left, right) < count
            )
            if (
                onwards | (left == LEAF)
            ).all() and 0 <= feature.min() <= feature.max() < FEATURE_COUNT:
                return cls(nodes, name)
        raise UserError(f"{path}: the tree is damaged")
