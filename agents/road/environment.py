"""The road race as Gymnasium environments. Importing this module registers them."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box

from agents.environments import Actions, Info, SceneEnv, SceneVectorEnv
from agents.pilots import register_pilots
from agents.road.rider import BRIGHTEST
from game.racing.pilots import ROAD, load_rider
from game.recordings.header import timestamp
from game.recordings.road_replay import RoadEntry, RoadHeader, RoadReplay
from game.road.observation import RoadObservations, image_shape
from game.road.race import RoadRaces
from game.road.rules import PLAYER, RIVAL, Move
from game.settings.config_file import load_config

ENVIRONMENT = "InsideLine/Road-v0"


class _Heats:
    options = ("rivals",)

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
        settings = load_config(Path(config) if config else None)
        rules, self.display = settings.road.course.rules(duel), settings.display
        self.steps_a_second, self.usual_rival = 1 / settings.road.turn_time, rival
        self._ids = np.zeros(count, int)  # of each race, for its pictures
        self.races, self.image, self.random = (
            RoadRaces(rules, count),
            image,
            np.random.default_rng(),
        )
        register_pilots()
        self.choose({})
        self.observation_space = Box(0, 1, image_shape(rules, image), np.float32)
        self.action_space = Actions(len(Move))

    def choose(self, options: Info) -> None:
        name = options.get("rivals", self.usual_rival)
        self.rival = load_rider(ROAD.admit(name), self.races.rules, self.random)

    def start(self, which: np.ndarray, random: np.random.Generator) -> None:
        self.races.start(which, random)
        self._ids[which] += 1
        # The rival's luck follows from the environment's seed too.
        self.random.bit_generator.state = np.random.PCG64(random.integers(2**62)).state

    def step(self, actions: np.ndarray) -> np.ndarray:
        self.races.step(np.stack([actions, self.rival.act(self._view(RIVAL))], axis=1))
        return self.races.results.astype(float)

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        image = self._view(PLAYER).image(self.image) / np.float32(BRIGHTEST[self.image])
        return image, self.races.over, {"regained": self.races.riders["regained"][:, PLAYER].copy()}

    def so_far(self, race: int) -> RoadReplay:
        races = self.races
        own, rivals = races.riders["row"][race].tolist()
        header = RoadHeader(
            id=str(self._ids[race]),
            created=timestamp(),
            seed=0,
            rules=races.rules,
            turn_time=1 / self.steps_a_second,
            entries=(
                RoadEntry(name="Learner", pilot="learner"),
                RoadEntry(name="Rival", pilot="rival"),
            ),
            complete=bool(races.over[race]),
            lead=own - rivals,
        )
        return RoadReplay(header, races.history[race, : races.turns[race] + 1])

    def _view(self, seat: int) -> RoadObservations:
        return RoadObservations(self.races, self.races.every_race, seat)


def single(render_mode: str | None = None, **choices: Any) -> SceneEnv:
    return SceneEnv(_Heats(1, **choices), render_mode)


def vector(num_envs: int, render_mode: str | None = None, **choices: Any) -> SceneVectorEnv:
    return SceneVectorEnv(_Heats(num_envs, **choices), num_envs, render_mode)


# Gymnasium asks an entry point which modes it has before it calls it.
single.metadata = SceneEnv.metadata  # type: ignore[attr-defined]
gymnasium.register(ENVIRONMENT, f"{__name__}:single", vector_entry_point=f"{__name__}:vector")
