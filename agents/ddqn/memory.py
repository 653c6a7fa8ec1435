"""Experience from many races stepped together, sampled as n-step transitions."""

from typing import NamedTuple

import numpy as np


class Situation(NamedTuple):
    """What the learner faces in each race."""

    features: np.ndarray  # [race, ...]
    allowed: np.ndarray  # [race, action]


class Batch(NamedTuple):
    features: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray  # discounted sum over the n steps
    later_features: np.ndarray
    later_allowed: np.ndarray
    later_weight: np.ndarray  # discount on the later value; 0 if the race ended first


class Memory:
    """A ring of steps [step, race]. A race that ends is followed by the next one's start."""

    def __init__(self, capacity: int, example: Situation, steps: int, discount: float) -> None:
        self.steps, self.discount = steps, discount
        self.races = len(example.features)
        self.length = max(capacity // self.races, steps + 1)
        self.features = np.zeros((self.length, *example.features.shape), example.features.dtype)
        self.allowed = np.zeros((self.length, *example.allowed.shape), bool)
        self.actions = np.zeros((self.length, self.races), np.int64)
        self.rewards = np.zeros((self.length, self.races), np.float32)
        self.ended = np.zeros((self.length, self.races), bool)
        self.added = 0

    def __len__(self) -> int:
        """Transitions whose later situation is known."""
        return max(min(self.added, self.length) - self.steps, 0) * self.races

    def add(
        self, situation: Situation, actions: np.ndarray, rewards: np.ndarray, ended: np.ndarray
    ) -> None:
        slot = self.added % self.length
        self.features[slot], self.allowed[slot] = situation
        self.actions[slot], self.rewards[slot], self.ended[slot] = actions, rewards, ended
        self.added += 1

    def sample(self, size: int, random: np.random.Generator) -> Batch:
        first = random.integers(max(self.added - self.length, 0), self.added - self.steps, size)
        race = random.integers(self.races, size=size)
        slots = (first + np.arange(self.steps + 1)[:, None]) % self.length
        weights = np.ones(slots.shape, np.float32)
        np.cumprod(np.where(self.ended[slots[:-1], race], 0, self.discount), 0, out=weights[1:])
        return Batch(
            self.features[slots[0], race],
            self.actions[slots[0], race],
            (weights[:-1] * self.rewards[slots[:-1], race]).sum(0),
            self.features[slots[-1], race],
            self.allowed[slots[-1], race],
            weights[-1],
        )
