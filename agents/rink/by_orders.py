"""The races of `Orders-v0`, which is the shipped agent's own task. A step is one order: it has the
agent's features, its reward, and the same lower level to carry the order out."""

from typing import Any

import numpy as np

from agents.environments import FEATURE_LIMIT, Actions, Info, check_actions, feature_space
from agents.league.reward import rewards_of
from agents.rink.one_seat import OneSeatRaces
from agents.tactics.features import FEATURE_COUNT, features_of, possible_orders
from agents.tactics.ordered import (
    ACTION_COUNT,
    action_mask,
    enter_stretches,
    give_orders,
    orders_of,
)
from agents.tactics.skating import carry_out
from game.rink.goal import Goal
from game.rink.pacing import solo_estimates
from game.rink.race_kind import kind_of
from game.rink.results import final_places, is_down


class OrderRaces(OneSeatRaces):
    steps_a_second = 1.0  # about, since an order lasts an eighth of a lap

    def __init__(self, count: int, recorded: bool, goal: str = Goal.WIN, **choices: Any) -> None:
        super().__init__(count, recorded, **choices)
        if goal not in list(Goal):
            raise ValueError(f"goal is {' or '.join(Goal)}, not {goal!r}")
        settings = self.settings
        self.places = np.full(count, Goal(goal).places(settings.rules, len(self.bodies)))
        self.solo_times = solo_estimates(self.races.bodies, self.distance, settings.conditions)
        self.fell = np.zeros(self.races.skaters.shape, bool)
        self.observation_space = feature_space(FEATURE_COUNT)
        self.action_space = Actions(ACTION_COUNT)

    def start(self, which: np.ndarray, randoms: list[np.random.Generator]) -> None:
        super().start(which, randoms)
        self.fell[which] = False

    def step(self, actions: np.ndarray) -> np.ndarray:
        """Skate each race until its learner needs another order. Once the learner has finished,
        the others are skated to the line too, since the reward counts the margin."""
        check_actions(actions, ACTION_COUNT)
        races, own = self.races, (self.every_race, self.seats)
        give_orders(self.own_view, *orders_of(actions))
        enter_stretches(self.own_view)
        was_racing, going = races.racing[own], np.asarray(races.racing.any(1))
        while going.any():
            self._tick(going)
            going &= races.racing.any(1)
            racing = self.own_view.subset(going & races.racing[own])
            going[racing.race] = ~enter_stretches(racing)
        ended = was_racing & ~races.racing[own]
        return np.where(ended, self._rewards()[own], 0.0) if ended.any() else np.zeros(len(ended))

    def _tick(self, going: np.ndarray) -> None:
        races = self.races
        actions = self.piloted.choose_actions(skipped=~going)
        learners = self.own_view.subset(going & races.racing[self.every_race, self.seats])
        actions[learners.race, learners.seat] = carry_out(learners)
        races.step(actions, only=going)
        self.fell |= is_down(races.skaters)
        self.record_tick()

    def _rewards(self) -> np.ndarray:
        sprint, weights = kind_of(self.distance).against_the_clock, self.settings.league.reward
        skaters = self.races.skaters
        return rewards_of(skaters, self.fell, self.places, self.solo_times, sprint, weights)

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        seen, skaters, own = self.own_view, self.races.skaters, (self.every_race, self.seats)
        info = {
            "action_mask": action_mask(possible_orders(seen)),
            "place": final_places(skaters)[own],
            "time": skaters["end_time"][own],
        }
        features = features_of(seen, self.places).clip(-FEATURE_LIMIT, FEATURE_LIMIT)
        return features, ~self.races.racing[own], info
