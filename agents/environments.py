"""Gymnasium's single and vector environments, around any scene's batch of races."""

from typing import Any, Protocol

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

Info = dict[str, Any]


class Heats(Protocol):
    observation_space: Box[np.float32]  # of one race
    action_space: Discrete

    def start(self, which: np.ndarray, random: np.random.Generator) -> None: ...

    def step(self, actions: np.ndarray) -> np.ndarray:
        """Each race's reward."""

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        """The observations, which races have ended, and the info of each."""


class SceneEnv(gymnasium.Env):
    def __init__(self, heats: Heats) -> None:
        self.heats = heats
        self.observation_space, self.action_space = heats.observation_space, heats.action_space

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


class SceneVectorEnv(VectorEnv):
    """All the races step in one call of the engine."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, heats: Heats, num_envs: int) -> None:
        self.num_envs, self.heats = num_envs, heats
        self.single_observation_space = heats.observation_space
        self.single_action_space = heats.action_space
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
