"""The rink as Gymnasium environments. Importing this module registers them."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from agents.environments import Actions, Info, SceneEnv, SceneVectorEnv
from agents.pilots import register_pilots
from agents.rink.learners_seat import Recording, checked_actions, feature_space, seen_from
from agents.rink.reward import RaceReward
from agents.rink.training_races import LAST_SEED, TRAINING_SEEDS
from game.racing.pilots import RINK, SCRIPTED, load_pilot
from game.recordings.replay import Replay
from game.rink.actions import ACTION_COUNT
from game.rink.observation import choose_actions
from game.rink.race import Races
from game.rink.state import TICK
from game.settings.config_file import load_config
from game.support.errors import UserError

ENVIRONMENT = "InsideLine/Rink-v0"


class _Heats:
    """By default against the best script in the same body, each from a lane drawn by lot."""

    options = ("lane", "rivals")

    def __init__(
        self,
        count: int,
        recorded: bool,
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
        self.observation_space, self.action_space = feature_space(), Actions(ACTION_COUNT)
        self.display, self.steps_a_second = settings.display, 1 / TICK
        self._recorded, self._recordings = recorded, dict[int, Recording]()
        register_pilots()

    def choose(self, options: Info) -> None:
        lane, lanes = options.get("lane"), range(1, len(self.bodies) + 1)
        if lane is not None and lane not in lanes:
            raise ValueError(f"lane is a number from 1 to {lanes[-1]}, not {lane!r}")
        rivals = options.get("rivals", SCRIPTED)
        try:
            self.rivals = load_pilot(RINK.admit(rivals)) if isinstance(rivals, str) else rivals
        except UserError as error:
            raise ValueError(str(error)) from None
        self.lane = lane

    def start(self, which: np.ndarray, random: np.random.Generator) -> None:
        by_lot = random.integers(len(self.bodies), size=len(which))
        self.own[1][which] = by_lot if self.lane is None else self.lane - 1
        seeds = random.integers(TRAINING_SEEDS, LAST_SEED, len(which))
        self.races.start(which, self.distance, seeds, self.bodies)
        self.reward.start_afresh()
        for race in which.tolist() if self._recorded else ():
            self._recordings[race] = Recording(self.races, race, self.distance, self.own[1][race])

    def step(self, actions: np.ndarray) -> np.ndarray:
        is_own = self.own[1][:, None] == np.arange(len(self.bodies))
        field_actions = choose_actions(self.races, [self.rivals], is_own)
        field_actions[self.own] = checked_actions(actions, self.allowed if self.shield else None)
        self.races.step(field_actions)
        for recording in self._recordings.values():
            recording.add_tick()
        return self.reward.for_step()

    def observe(self) -> tuple[np.ndarray, np.ndarray, Info]:
        features, ended, info = seen_from(self.races, *self.own)
        self.allowed = info["action_mask"]
        return features, ended, info

    def so_far(self, race: int) -> Replay:
        return self._recordings[race].replay()


def single(render_mode: str | None = None, **choices: Any) -> SceneEnv:
    return SceneEnv(_Heats(1, recorded=bool(render_mode), **choices), render_mode)


def vector(num_envs: int, render_mode: str | None = None, **choices: Any) -> SceneVectorEnv:
    return SceneVectorEnv(
        _Heats(num_envs, recorded=bool(render_mode), **choices), num_envs, render_mode
    )


# Gymnasium asks an entry point which modes it has before it calls it.
single.metadata = SceneEnv.metadata  # type: ignore[attr-defined]
gymnasium.register(ENVIRONMENT, f"{__name__}:single", vector_entry_point=f"{__name__}:vector")
