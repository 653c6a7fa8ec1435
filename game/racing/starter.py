"""The starter: a count, "Ready", a wait that cannot be guessed, and the gun."""

import math

import numpy as np

from game.racing.live import AUTO_START_DELAY
from game.recordings.replay import Header

MIN_WAIT = 1.0  # s from "Ready" to the gun
MAX_EXTRA_WAIT = 0.6  # s that are added to it at random
RECALL = 2.5  # s for which a false start is announced, before the count begins again
REACTION_SHOWN = 3.5  # s after the gun until which the players' reactions are told


class Starter:
    """Its times are in seconds from the gun, and so are negative."""

    def __init__(self, countdown: int, seed: int) -> None:
        self.countdown, self.false_starts = countdown, 0
        self._reactions: dict[int, float] = {}  # s from the gun to the first push, by seat
        self._random = np.random.default_rng(seed)
        self._draw_wait()

    def _draw_wait(self) -> None:
        self._extra_wait = self._random.uniform(0, MAX_EXTRA_WAIT) if self.countdown else 0.0
        self.begins = -self.countdown - self._extra_wait

    @property
    def ready_at(self) -> float:
        return -MIN_WAIT - self._extra_wait

    def is_ready(self, time: float) -> bool:
        """Whether the skaters must be still."""
        return self.ready_at <= time < 0 and self.false_starts < 2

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
        count = math.ceil(-time - self._extra_wait - 1e-9)
        return str(count) if count > MIN_WAIT else "Ready"

    def note_reactions(self, pushing: list[int], time: float) -> None:
        if time < AUTO_START_DELAY:
            self._reactions = dict.fromkeys(pushing, time) | self._reactions

    def reaction_words(self, header: Header, time: float) -> str:
        """Tell how each player started, once all have."""
        awaited = len(self._reactions) < len(header.human_seats) and time < AUTO_START_DELAY
        if awaited or time > REACTION_SHOWN:
            return ""
        return " · ".join(
            f"{header.entries[seat].name} reacted in {self._reactions[seat]:.2f} s"
            if seat in self._reactions
            else f"{header.entries[seat].name} missed the start"
            for seat in header.human_seats
        )
