"""Lets the user's keys steer a rider in the bike race."""

from collections import deque

import numpy as np

from game.road.observation import RoadObservations
from game.road.rules import Move


class KeyboardRider:
    """Each key press is queued, and makes one move on a turn of its own. When the queue is empty,
    the rider makes the move of the key that is held down, or else rides straight."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.pressed: deque[Move] = deque()
        self.held: Move | None = None

    def act(self, observations: RoadObservations) -> np.ndarray:
        if self.pressed:
            return np.array([self.pressed.popleft()])
        return np.array([Move.STRAIGHT if self.held is None else self.held])
