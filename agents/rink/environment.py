"""The rink as Gymnasium environments. Importing this module registers them."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from agents.rink.reward import RaceReward
from agents.rink.scripted import ScriptedPilot
from agents.rink.training_races import LAST_SEED, TRAINING_SEEDS
from game.config_file import load_config
from game.rink.actions import ACTION_COUNT, DIRECTION_OF, EFFORT_OF
from game.rink.observation import FEATURE_COUNT, Observations, choose_actions
from game.rink.race import Races
from game.rink.results import final_places

ENVIRONMENT = "InsideLine/Rink-v0"
FEATURE_LIMIT = 20.0

# [wanted, other]: how unlike two actions are. A step of direction counts as three of effort.
_UNLIKE = abs(EFFORT_OF[:, None] - EFFORT_OF) + 3 * abs(DIRECTION_OF[:, None] - DIRECTION_OF)

Info = dict[str, Any]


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
        """The features, which races have ended, and the info of each."""
        seen, skaters = Observations(self.races, *self.own), self.races.skaters
        self.allowed = seen.allowed
        ended = ~self.races.racing[self.own] | (skaters["foul"][self.own] != 0)
        places = final_places(skaters)[self.own] if ended.any() else np.zeros(len(ended), int)
        info = {"action_mask": seen.allowed, "place": places, "time": skaters["end_time"][self.own]}
        return seen.features.clip(-FEATURE_LIMIT, FEATURE_LIMIT), ended, info


def _features_space() -> Box:
    return Box(-FEATURE_LIMIT, FEATURE_LIMIT, (FEATURE_COUNT,), np.float32)


class RinkEnv(gymnasium.Env):
    def __init__(self, **choices: Any) -> None:
        self.observation_space, self.action_space = _features_space(), Discrete(ACTION_COUNT)
        self.heats = _Heats(1, **choices)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[np.ndarray, Info]:
        super().reset(seed=seed)
        self.heats.start(np.array([0]), self.np_random)
        features, _, info = self._observe()
        return features, info

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, Info]:
        reward = float(self.heats.step(np.array([int(action)]))[0])
        features, ended, info = self._observe()
        return features, reward, ended, False, info

    def _observe(self) -> tuple[np.ndarray, bool, Info]:
        features, ended, info = self.heats.observe()
        return features[0], bool(ended[0]), {name: rows[0] for name, rows in info.items()}


class RinkVectorEnv(VectorEnv):
    """All the races step in one call of the engine."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int, **choices: Any) -> None:
        self.num_envs, self.heats = num_envs, _Heats(num_envs, **choices)
        self.single_observation_space = _features_space()
        self.single_action_space = Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[np.ndarray, Info]:
        super().reset(seed=seed)
        self.heats.start(np.arange(self.num_envs), self.np_random)
        features, self._ended, info = self.heats.observe()
        return features, self._for_all(info)

    def step(
        self, actions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, Info]:
        rewards = np.where(self._ended, 0.0, self.heats.step(np.asarray(actions)))
        if self._ended.any():
            self.heats.start(np.flatnonzero(self._ended), self.np_random)
        features, self._ended, info = self.heats.observe()
        return (
            features,
            rewards,
            self._ended.copy(),
            np.zeros(self.num_envs, bool),
            self._for_all(info),
        )

    def _for_all(self, info: Info) -> Info:
        return info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}


gymnasium.register(
    ENVIRONMENT, f"{__name__}:RinkEnv", vector_entry_point=f"{__name__}:RinkVectorEnv"
)
