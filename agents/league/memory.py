"""What the league's races leave to learn from."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np


class Decisions(NamedTuple):
    """One skater's choices through a race, and then the next skater's."""

    features: np.ndarray
    possible: np.ndarray
    shares: np.ndarray
    parts: np.ndarray
    rewards: np.ndarray  # of the race, which counts only where it has `ended`
    ended: np.ndarray


class Moments(NamedTuple):
    inputs: np.ndarray
    placed: np.ndarray  # [row, n]: whether the skater ended among the first n + 1


Rows = TypeVar("Rows", Decisions, Moments)


class Recent(Generic[Rows]):
    """The last `capacity` rows, in their order."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.added = capacity, 0
        self._ring: Rows | None = None

    def add(self, rows: Rows) -> None:
        if self._ring is None:
            self._ring = type(rows)(*map(self._room_for, rows))
        count = len(rows[0])
        slots = (self.added + np.arange(count)[-self.capacity :]) % self.capacity
        for kept, new in zip(self._ring, rows, strict=True):
            kept[slots] = new[-self.capacity :]
        self.added += count

    def _room_for(self, column: np.ndarray) -> np.ndarray:
        return np.zeros((self.capacity, *column.shape[1:]), column.dtype)

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def sample(self, runs: int, length: int, random: np.random.Generator) -> Rows:
        """[step, run]: runs of `length` rows that follow each other."""
        assert self._ring is not None
        first = random.integers(self.added - len(self), self.added - length + 1, runs)
        slots = (first + np.arange(length)[:, None]) % self.capacity
        return type(self._ring)(*(column.take(slots, 0) for column in self._ring))
