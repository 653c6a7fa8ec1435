"""The keyboard as a rider."""

from collections import deque

import numpy as np

from game.road.observation import RoadObservations
from game.road.rules import Move


class KeyboardRider:
    """Makes the moves that were pressed, in order; after them the one that is held, or straight."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.pressed: deque[Move] = deque()
        self.held: Move | None = None

    def act(self, observations: RoadObservations) -> np.ndarray:
        if self.pressed:
            return np.array([self.pressed.popleft()])
        return np.array([Move.STRAIGHT if self.held is None else self.held])
