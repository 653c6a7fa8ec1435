"""The rink's side of training: its races, rewards and network, and what chooses a checkpoint."""

from pathlib import Path
from typing import cast

import numpy as np
import torch

from agents.ddqn.memory import Situation
from agents.rink.agent import situation_of
from agents.rink.evaluation import evaluate
from agents.rink.network import RinkNetwork
from agents.rink.paper import PaperReward
from agents.rink.reward import RaceReward, Rewarder
from agents.rink.training_races import VALIDATION_SEEDS, TrainingRaces
from game.config import Config
from game.rink.observation import Observations, choose_actions


class RinkTask:
    def __init__(self, config: Config) -> None:
        self.config, self.settings = config, config.training
        for distance in self.settings.distances:
            config.track.laps(distance)
        self.every_race = np.arange(self.settings.races_at_once)
        self._returns = np.zeros(len(self.every_race))
        self._ended: list[tuple[float, float]] = []  # each race's reward and fitness left

    def network(self) -> RinkNetwork:
        return RinkNetwork(self.settings)

    def begin(self, random: np.random.Generator) -> Situation:
        self.mix = TrainingRaces(self.config, random)
        kind = PaperReward if self.settings.reward_kind == "paper" else RaceReward
        self.reward: Rewarder = kind(self.mix.races, self.mix.seats, self.settings.reward)
        return self._situation()

    def step(self, actions: np.ndarray) -> tuple[Situation, np.ndarray, np.ndarray]:
        mix, races, own = self.mix, self.mix.races, (self.every_race, self.mix.seats)
        field_actions = choose_actions(races, mix.pilots, mix.seating)
        field_actions[own] = actions
        races.step(field_actions)
        rewards = self.reward.for_step()
        self._returns += rewards
        ended = ~races.racing[own] | (races.skaters["foul"][own] != 0)
        for race in np.flatnonzero(ended).tolist():
            self._ended.append((self._returns[race], races.skaters["fitness"][race, own[1][race]]))
            self._returns[race] = 0
            mix.start(race)
        if ended.any():
            self.reward.start_afresh()
        return self._situation(), rewards, ended

    def validate(self, network: torch.nn.Module) -> dict[str, float]:
        """With the mean reward and fitness left of the training races since the last time."""
        seeds = VALIDATION_SEEDS + np.arange(self.settings.validation_races)
        pilot = cast(RinkNetwork, network).as_pilot()
        result = evaluate(pilot, self.config, self.config.race.distance, seeds)
        # Place tells checkpoints apart with less noise than wins alone.
        score = result["win_rate"] + 2 * result["clean_finish_rate"] - result["mean_place"] / 5
        figures = {name: result[name] for name in ("win_rate", "clean_finish_rate", "mean_place")}
        if self._ended:
            reward, fitness = np.mean(self._ended, axis=0).round(3).tolist()
            figures |= {"reward": reward, "fitness_left": fitness}
            self._ended.clear()
        return {"score": round(score, 4)} | figures

    def save_model(self, network: torch.nn.Module, path: Path) -> None:
        cast(RinkNetwork, network).as_pilot().save(path)

    def _situation(self) -> Situation:
        observations = Observations(self.mix.races, self.every_race, self.mix.seats)
        return situation_of(observations, self.settings.inputs, self.settings.masked)
