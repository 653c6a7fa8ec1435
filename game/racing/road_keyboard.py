"""The keyboard as a rider."""

from collections import deque

import numpy as np

from game.road.observation import RoadObservations
from game.road.rules import Move


class KeyboardRider:
    """Makes the pressed moves in order. After them it makes the held move, or rides straight."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.pressed: deque[Move] = deque()
        self.held: Move | None = None

    def act(self, observations: RoadObservations) -> np.ndarray:
        if self.pressed:
            return np.array([self.pressed.popleft()])
        return np.array([Move.STRAIGHT if self.held is None else self.held])
