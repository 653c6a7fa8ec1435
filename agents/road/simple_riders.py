"""The riders that need no training."""

from collections.abc import Callable

import numpy as np

from game.road.observation import RoadObservations, RoadPilot
from game.road.rules import Move, RoadRules
from game.road.solver import best_play

# Among moves that win equally often, the optimal rider makes the first of these.
_PLAINEST = np.array([Move.STRAIGHT, Move.LEFT, Move.RIGHT, Move.SPRINT])


class RandomRider:
    name = "random"

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random

    def act(self, observations: RoadObservations) -> np.ndarray:
        return self.random.integers(len(Move), size=len(observations.race))


class SteadyRider:
    def __init__(self, move: Move) -> None:
        self.name, self.move = move.label, move

    def act(self, observations: RoadObservations) -> np.ndarray:
        return np.full(len(observations.race), self.move.value)


class OptimalRider:
    name = "optimal"

    def __init__(self, rules: RoadRules) -> None:
        self.solution = best_play(rules)

    def act(self, observations: RoadObservations) -> np.ndarray:
        chances = self.solution.chances(observations.riders)
        return np.asarray(_PLAINEST[chances[:, _PLAINEST].argmax(1)])


SIMPLE_RIDERS: dict[str, Callable[[RoadRules, np.random.Generator], RoadPilot]] = {
    "optimal": lambda rules, _: OptimalRider(rules),
    "random": lambda _, random: RandomRider(random),
    "sprint": lambda *_: SteadyRider(Move.SPRINT),
    "straight": lambda *_: SteadyRider(Move.STRAIGHT),
}
