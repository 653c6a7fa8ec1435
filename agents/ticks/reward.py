"""The agent's reward: the change in a running score that, at the finish, is the result itself.

The score is the estimated finishing time, which prices speed against fitness, plus the rivals
headed, who count for more as the finish nears. Its changes add up to the same total however the
race was skated. A long race is won on the margin and not on the clock: there, most of what the
best rival gains is taken off, or the agent would tow the pack to a fast time and lose.
"""

import math
from typing import NamedTuple, Protocol

import numpy as np

from game.rink.actions import DIRECTION_OF, EFFORT_OF
from game.rink.model import Body, Physics, Track
from game.rink.neighbours import rivals_ahead
from game.rink.observation import Observations, Rows
from game.rink.pacing import race_kind, time_to_go
from game.rink.race import Races
from game.rink.state import TICK, Heat, Phase, Skater
from game.settings.training import Reward
from game.support.compiler import compiled

LEVEL = 0.8  # m of lead over which a place changes hands in the score
# [action, next]: steps of direction, and a quarter for each step of effort
TWITCH = abs(DIRECTION_OF[:, None] - DIRECTION_OF) + abs(EFFORT_OF[:, None] - EFFORT_OF) / 4


class Rewarder(Protocol):
    def __init__(self, races: Races, seats: np.ndarray, weights: Reward) -> None: ...

    def start_afresh(self) -> None:
        """Some races have been replaced by new ones."""

    def for_step(self) -> np.ndarray:
        """Each race's reward for the step just made."""

    def for_trial(self, stepped: Races) -> np.ndarray:
        """The same for a copy of the races that has made a step of its own."""


class _Standing(NamedTuple):
    scores: np.ndarray
    rival_times: np.ndarray  # s, the best rival's estimate; NaN in a sprint, or with no rival
    actions: np.ndarray


class RaceReward:
    def __init__(self, races: Races, seats: np.ndarray, weights: Reward) -> None:
        self.races, self.seats, self.weights = races, seats, weights
        self._record = weights.record()
        self.start_afresh()

    def start_afresh(self) -> None:
        self.standing = self._standing(self.races)

    def for_step(self) -> np.ndarray:
        before = self.standing
        self.start_afresh()
        return self._change(before, self.standing)

    def for_trial(self, stepped: Races) -> np.ndarray:
        return self._change(self.standing, self._standing(stepped))

    def _standing(self, races: Races) -> _Standing:
        own = Observations(races, np.arange(len(self.seats)), self.seats)
        scores, rival_times = running_scores(own.rows, self._record)
        return _Standing(scores, rival_times, races.skaters["action"][own.race, own.seat])

    def _change(self, before: _Standing, after: _Standing) -> np.ndarray:
        weights, rival_lost = self.weights, after.rival_times - before.rival_times
        margin = weights.time * weights.margin * np.where(np.isnan(rival_lost), 0, rival_lost)
        twitch = weights.twitch * TWITCH[before.actions, after.actions]
        return np.asarray(after.scores - before.scores + margin - twitch)


@compiled
def _finishing_time(
    skater: Skater, body: Body, heat: Heat, track: Track, physics: Physics
) -> float:
    if skater.phase == Phase.FINISHED:
        return skater.end_time
    return (
        heat.tick * TICK
        + skater.down
        + time_to_go(skater, body, heat.length - skater.progress, track, physics)
    )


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
def running_scores(rows: Rows, weights: Reward) -> tuple[np.ndarray, np.ndarray]:
    """Each race's score and its best rival's estimated time. There is one row for each race."""
    heats, bodies, track, physics = rows.heats, rows.bodies, rows.track, rows.physics
    scores, rival_times = np.empty(len(heats)), np.full(len(heats), np.nan)
    for race in range(len(heats)):
        heat, field, seat = heats[race], rows.skaters[race], rows.seat[race]
        skater = field[seat]
        if skater.phase == Phase.FINISHED:
            rivals, ahead = -1, rivals_ahead(field, seat)
            for other in range(len(field)):
                rivals += field[other].phase != Phase.ABSENT
            placing = weights.place * (rivals - ahead) + weights.win * (ahead == 0)
        else:
            headed, first = _share_headed(field, seat)
            far = (heat.length - skater.progress) / weights.place_reach
            placing = (weights.place * headed + weights.win * first) / (1 + far * far)
        time = _finishing_time(skater, bodies[race, seat], heat, track, physics)
        scores[race] = placing - weights.time * time
        if skater.foul or skater.phase == Phase.STOPPED:
            scores[race] -= weights.foul
        if race_kind(heat.length).against_the_clock:
            continue
        for other in range(len(field)):
            if other != seat and field[other].phase in (Phase.RACING, Phase.FINISHED):
                time = _finishing_time(field[other], bodies[race, other], heat, track, physics)
                rival_times[race] = np.fmin(rival_times[race], time)
    return scores, rival_times
