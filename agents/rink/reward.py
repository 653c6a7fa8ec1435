"""The agent's reward: the change in a running score that, at the finish, is the result itself.

The score is the estimated finishing time, which prices speed against fitness, plus the rivals
headed. Changes in it add up to the same total however the race was skated.
"""

import math
from typing import Protocol

import numpy as np

from game.compiler import compiled
from game.config import Reward
from game.rink.actions import DIRECTION_OF, EFFORT_OF
from game.rink.model import Physics, Track
from game.rink.neighbours import rivals_ahead
from game.rink.pacing import time_to_go
from game.rink.race import Races
from game.rink.state import TICK, Phase

LEVEL = 0.8  # m of lead over which a place changes hands in the score


class Rewarder(Protocol):
    def start_afresh(self) -> None:
        """Some races have been replaced by new ones."""

    def for_step(self) -> np.ndarray:
        """Each race's reward for the step just made."""


class RaceReward:
    def __init__(self, races: Races, seats: np.ndarray, weights: Reward) -> None:
        self.races, self.seats, self.weights = races, seats, weights
        self._record = weights.record()
        self.start_afresh()

    def start_afresh(self) -> None:
        races = self.races
        self.actions = races.skaters["action"][np.arange(len(self.seats)), self.seats]
        self.scores = running_scores(
            races.heats,
            races.skaters,
            races.bodies,
            self.seats,
            self._record,
            races.track,
            races.physics,
        )

    def for_step(self) -> np.ndarray:
        scores, actions = self.scores, self.actions
        self.start_afresh()
        twitch = abs(DIRECTION_OF[self.actions] - DIRECTION_OF[actions])
        twitch = twitch + abs(EFFORT_OF[self.actions] - EFFORT_OF[actions]) / 4
        return np.asarray(self.scores - scores - self.weights.twitch * twitch)


@compiled
def _share_headed(field: np.ndarray, seat: int) -> tuple[float, float]:
    """How many rivals are behind, and whether all are, both counted softly."""
    headed, first = 0.0, 1.0
    for other in range(len(field)):
        if other != seat and field[other].phase != Phase.ABSENT:
            behind = 1 / (1 + math.exp((field[other].progress - field[seat].progress) / LEVEL))
            headed, first = headed + behind, first * behind
    return headed, first


@compiled
def running_scores(
    heats: np.ndarray,
    skaters: np.ndarray,
    bodies: np.ndarray,
    seats: np.ndarray,
    weights: Reward,
    track: Track,
    physics: Physics,
) -> np.ndarray:
    scores = np.empty(len(heats))
    for race in range(len(heats)):
        field, seat = skaters[race], seats[race]
        skater = field[seat]
        if skater.phase == Phase.FINISHED:
            rivals, ahead = -1, rivals_ahead(field, seat)
            for other in range(len(field)):
                rivals += field[other].phase != Phase.ABSENT
            time, headed, first = skater.end_time, float(rivals - ahead), 1.0 * (ahead == 0)
        else:
            to_go = heats[race].length - skater.progress
            time = heats[race].tick * TICK
            time += time_to_go(skater, bodies[race, seat], to_go, track, physics)
            headed, first = _share_headed(field, seat)
        scores[race] = weights.place * headed + weights.win * first - weights.time * time
        if skater.foul or skater.phase in (Phase.FALLEN, Phase.STOPPED):
            scores[race] -= weights.foul
    return scores
