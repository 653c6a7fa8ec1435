"""The road race as Gymnasium environments. Importing this module registers them."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from agents.environments import Info, SceneEnv, SceneVectorEnv
from agents.pilots import register_pilots
from agents.road.rider import BRIGHTEST
from game.racing.pilots import load_rider
from game.road.observation import RoadObservations, image_shape
from game.road.race import RoadRaces
from game.road.rules import PLAYER, RIVAL, Move
from game.settings.config_file import load_config

ENVIRONMENT = "InsideLine/Road-v0"


class _Heats:
    def __init__(
        self,
        count: int,
        image: str = "bars",
        duel: bool = False,
        rival: str = "random",
        config: str | Path | None = None,
    ) -> None:
        if image not in BRIGHTEST:
            raise ValueError(f"image is {' or '.join(BRIGHTEST)}, not {image!r}")
        rules = load_config(Path(config) if config else None).road.course.rules(duel)
        self.races, self.image, self.random = (
            RoadRaces(rules, count),
            image,
            np.random.default_rng(),
        )
        register_pilots()
        self.rival = load_rider(rival, rules, self.random)
        self.observation_space = Box(0, 1, image_shape(rules, image), np.float32)
        self.action_space = Discrete(len(Move))

    def start(self, which: np.ndarray, random: np.random.Generator) -> None:
        self.races.start(which, random)
        # The rival's luck follows from the environment's seed too.
        self.random.bit_generator.state = np.random.PCG64(random.integers(2**62)).state

    def step(self, actions: np.ndarray) -> np.ndarray:
        self.races.step(np.stack([actions, self.rival.act(self._view(RIVAL))], axis=1))
        return self.races.results.astype(float)

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        image = self._view(PLAYER).image(self.image) / np.float32(BRIGHTEST[self.image])
        return image, self.races.over, {"regained": self.races.riders["regained"][:, PLAYER].copy()}

    def _view(self, seat: int) -> RoadObservations:
        return RoadObservations(self.races, self.races.every_race, seat)


def single(**choices: Any) -> SceneEnv:
    return SceneEnv(_Heats(1, **choices))


def vector(num_envs: int, **choices: Any) -> SceneVectorEnv:
    return SceneVectorEnv(_Heats(num_envs, **choices), num_envs)


gymnasium.register(ENVIRONMENT, f"{__name__}:single", vector_entry_point=f"{__name__}:vector")
