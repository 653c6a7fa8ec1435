"""The starter: a count, "Ready", a wait that cannot be guessed, and the gun."""

import math

import numpy as np

LEAST_WAIT, LONGER_BY = 1.0, 0.6  # s from "Ready" to the gun, and by how much more at most
RECALL = 2.5  # s for which a false start is announced, before the count begins again


class Starter:
    """Times are seconds from the gun, so they are negative."""

    def __init__(self, countdown: int, seed: int) -> None:
        self.countdown, self.false_starts = countdown, 0
        self._random = np.random.default_rng(seed)
        self._draw_wait()

    def _draw_wait(self) -> None:
        self._longer = self._random.uniform(0, LONGER_BY) if self.countdown else 0.0
        self.begins = -self.countdown - self._longer

    def is_ready(self, time: float) -> bool:
        """Whether the skaters must be still."""
        return -LEAST_WAIT - self._longer <= time < 0 and self.false_starts < 2

    def call_back(self) -> float:
        """Note a false start, and return the time to go back to."""
        self.false_starts += 1
        self._draw_wait()
        return self.begins - RECALL

    def is_recalling(self, time: float) -> bool:
        return self.false_starts > 0 and time < self.begins

    def words(self, time: float) -> str:
        if self.is_recalling(time):
            return "False start"
        count = math.ceil(-time - self._longer - 1e-9)
        return str(count) if count > LEAST_WAIT else "Ready"
