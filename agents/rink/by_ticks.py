"""The races of `Rink-v0`, where a step is one tick and an action is an effort and a direction."""

from typing import Any

import numpy as np

from agents.environments import FEATURE_LIMIT, Actions, Info, check_actions, feature_space
from agents.rink.one_seat import OneSeatRaces
from agents.ticks.reward import RaceReward
from game.rink.actions import ACTION_COUNT, DIRECTION_OF, EFFORT_OF
from game.rink.observation import FEATURE_COUNT, Observations
from game.rink.results import final_places
from game.rink.state import TICK, Foul

# [wanted, other]: how unlike two actions are. A step of direction counts as three of effort.
_UNLIKE = abs(EFFORT_OF[:, None] - EFFORT_OF) + 3 * abs(DIRECTION_OF[:, None] - DIRECTION_OF)


def shielded(actions: np.ndarray, allowed: np.ndarray | None) -> np.ndarray:
    """Given `allowed` [row, action], an action outside it becomes the nearest one inside."""
    check_actions(actions, ACTION_COUNT)
    return actions if allowed is None else np.where(allowed, _UNLIKE[actions], np.inf).argmin(1)


def observed(seen: Observations) -> tuple[np.ndarray, np.ndarray, Info]:
    """For each row: the features, whether its episode is over, and the info."""
    skaters, own = seen.races.skaters, (seen.race, seen.seat)
    ended = ~seen.races.racing[own] | (skaters["foul"][own] != Foul.NONE)
    places = final_places(skaters)[own] if ended.any() else np.zeros(len(ended), int)
    info = {"action_mask": seen.allowed, "place": places, "time": skaters["end_time"][own]}
    return seen.features.clip(-FEATURE_LIMIT, FEATURE_LIMIT), ended, info


class TickRaces(OneSeatRaces):
    steps_a_second = 1 / TICK

    def __init__(self, count: int, recorded: bool, shield: bool = True, **choices: Any) -> None:
        super().__init__(count, recorded, **choices)
        self.shield = shield
        self.reward = RaceReward(self.races, self.seats, self.settings.training.reward)
        self.observation_space = feature_space(FEATURE_COUNT)
        self.action_space = Actions(ACTION_COUNT)

    def start(self, which: np.ndarray, randoms: list[np.random.Generator]) -> None:
        super().start(which, randoms)
        self.reward.start_afresh()

    def step(self, actions: np.ndarray) -> np.ndarray:
        own_actions = shielded(actions, self.allowed if self.shield else None)
        field_actions = self.piloted.choose_actions()
        field_actions[self.every_race, self.seats] = own_actions
        self.races.step(field_actions)
        self.record_tick()
        return self.reward.for_step()

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        features, ended, info = observed(self.own_view)
        self.allowed = info["action_mask"]
        return features, ended, info
