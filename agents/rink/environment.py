"""The rink as Gymnasium environments. Importing this module registers them."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from agents.environments import Info, SceneEnv, SceneVectorEnv
from agents.rink.reward import RaceReward
from agents.rink.scripted import ScriptedPilot
from agents.rink.training_races import LAST_SEED, TRAINING_SEEDS
from game.rink.actions import ACTION_COUNT, DIRECTION_OF, EFFORT_OF
from game.rink.observation import FEATURE_COUNT, Observations, choose_actions
from game.rink.race import Races
from game.rink.results import final_places
from game.settings.config_file import load_config

ENVIRONMENT = "InsideLine/Rink-v0"
FEATURE_LIMIT = 20.0

# [wanted, other]: how unlike two actions are. A step of direction counts as three of effort.
_UNLIKE = abs(EFFORT_OF[:, None] - EFFORT_OF) + 3 * abs(DIRECTION_OF[:, None] - DIRECTION_OF)


class _Heats:
    """Races against the best script in the same body, each from a lane drawn by lot."""

    def __init__(
        self,
        count: int,
        distance: int | None = None,
        body: str | None = None,
        skaters: int | None = None,
        shield: bool = True,
        config: str | Path | None = None,
    ) -> None:
        settings = load_config(Path(config) if config else None)
        self.distance, self.shield = distance or settings.race.distance, shield
        self.bodies = settings.same_bodies(body, skaters)
        self.races = Races.at_start(settings.conditions, self.distance, range(count), self.bodies)
        self.own = np.arange(count), np.zeros(count, int)
        self.reward = RaceReward(self.races, self.own[1], settings.training.reward)
        self.script = ScriptedPilot()
        self.observation_space = Box(-FEATURE_LIMIT, FEATURE_LIMIT, (FEATURE_COUNT,), np.float32)
        self.action_space = Discrete(ACTION_COUNT)

    def start(self, which: np.ndarray, random: np.random.Generator) -> None:
        self.own[1][which] = random.integers(len(self.bodies), size=len(which))
        seeds = random.integers(TRAINING_SEEDS, LAST_SEED, len(which))
        self.races.start(which, self.distance, seeds, self.bodies)
        self.reward.start_afresh()

    def step(self, actions: np.ndarray) -> np.ndarray:
        if not ((actions >= 0) & (actions < ACTION_COUNT)).all():
            raise ValueError(f"an action is a number from 0 to {ACTION_COUNT - 1}")
        if self.shield:
            actions = np.where(self.allowed, _UNLIKE[actions], np.inf).argmin(1)
        is_own = self.own[1][:, None] == np.arange(len(self.bodies))
        field_actions = choose_actions(self.races, [self.script], is_own)
        field_actions[self.own] = actions
        self.races.step(field_actions)
        return self.reward.for_step()

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        seen, skaters = Observations(self.races, *self.own), self.races.skaters
        self.allowed = seen.allowed
        ended = ~self.races.racing[self.own] | (skaters["foul"][self.own] != 0)
        places = final_places(skaters)[self.own] if ended.any() else np.zeros(len(ended), int)
        info = {"action_mask": seen.allowed, "place": places, "time": skaters["end_time"][self.own]}
        return seen.features.clip(-FEATURE_LIMIT, FEATURE_LIMIT), ended, info


def single(**choices: Any) -> SceneEnv:
    return SceneEnv(_Heats(1, **choices))


def vector(num_envs: int, **choices: Any) -> SceneVectorEnv:
    return SceneVectorEnv(_Heats(num_envs, **choices), num_envs)


gymnasium.register(ENVIRONMENT, f"{__name__}:single", vector_entry_point=f"{__name__}:vector")
