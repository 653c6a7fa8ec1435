"""The rink as a PettingZoo parallel environment, in which every seat is an agent."""

from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from pettingzoo import ParallelEnv

from agents.environments import (
    RENDER_MODES,
    Actions,
    Info,
    Pictures,
    check_render_mode,
    feature_space,
)
from agents.evaluation.seeds import LAST_SEED, TRAINING_SEEDS
from agents.rink.by_ticks import observed, shielded
from agents.rink.recording import Recording
from agents.scripts.scripted import ScriptedPilot
from agents.ticks.reward import RaceReward
from game.rink.actions import ACTION_COUNT
from game.rink.observation import FEATURE_COUNT, Observations
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.state import TICK
from game.settings.config_file import load_config

ByAgent = dict[str, Any]


class RinkParallelEnv(ParallelEnv):  # type: ignore[misc]
    metadata = {"name": "inside_line_rink_v0", "render_modes": RENDER_MODES, "render_fps": 1 / TICK}  # noqa: RUF012

    def __init__(
        self,
        distance: int | None = None,
        body: str | None = None,
        skaters: int | None = None,
        shield: bool = True,
        config: str | Path | None = None,
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        settings = load_config(Path(config) if config else None)
        self.distance, self.shield = distance or settings.race.distance, shield
        self.bodies = settings.same_bodies(body, skaters)
        self.races = Races.at_start(settings.conditions, self.distance, [0], self.bodies)
        self.possible_agents = [f"lane_{seat + 1}" for seat in range(len(self.bodies))]
        self.agents: list[str] = []
        self.observation_spaces = {
            agent: feature_space(FEATURE_COUNT) for agent in self.possible_agents
        }
        self.action_spaces = {agent: Actions(ACTION_COUNT) for agent in self.possible_agents}
        self.render_mode, self._pictures = render_mode, Pictures(settings.display)
        self._rewards = {
            agent: RaceReward(self.races, np.array([seat]), settings.training.reward)
            for seat, agent in enumerate(self.possible_agents)
        }
        self._random = np.random.default_rng()
        self._piloted = PilotedRaces(self.races, [ScriptedPilot()])  # for a penalised skater

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Actions:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """PettingZoo's own test passes made-up `options`, so they cannot be refused."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        luck = self._random.integers(TRAINING_SEEDS, LAST_SEED)
        self.races.start(np.array([0]), self.distance, luck, self.bodies)
        for reward in self._rewards.values():
            reward.start_afresh()
        self.agents = self.possible_agents.copy()
        self._recording = Recording(self._piloted, 0, self.distance)
        features, _, infos = self._observe()
        return features, infos

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            return {}, {}, {}, {}, {}
        seats = self._seats()
        wanted = np.array([actions[agent] for agent in self.agents], np.int64)
        self._piloted.seating = np.isin(np.arange(len(self.bodies)), seats)
        field_actions = self._piloted.choose_actions()
        field_actions[0, seats] = shielded(wanted, self._allowed if self.shield else None)
        self.races.step(field_actions)
        self._recording.catch_up()
        rewards = {agent: float(self._rewards[agent].for_step()[0]) for agent in self.agents}
        features, ended, infos = self._observe()
        self.agents = [agent for agent in self.agents if not ended[agent]]
        return features, rewards, ended, dict.fromkeys(ended, False), infos

    def render(self) -> np.ndarray | None:
        return self._pictures.of(self._recording.replay()) if self.render_mode else None

    def _seats(self) -> np.ndarray:
        return np.array([self.possible_agents.index(agent) for agent in self.agents])

    def _observe(self) -> tuple[ByAgent, ByAgent, ByAgent]:
        seats = self._seats()
        features, ended, info = observed(Observations(self.races, np.zeros_like(seats), seats))
        self._allowed = info["action_mask"][~ended]
        info["action_mask"] = info["action_mask"].astype(np.int8)
        infos = [{name: rows[n] for name, rows in info.items()} for n in range(len(seats))]
        return (
            dict(zip(self.agents, features, strict=True)),
            dict(zip(self.agents, ended.tolist(), strict=True)),
            dict(zip(self.agents, infos, strict=True)),
        )


parallel_env = RinkParallelEnv
