"""The source paper's inputs and rewards, on our physics."""

import numpy as np

from agents.ticks.pilot import Inputs
from game.rink.observation import Observations
from game.rink.race import Races
from game.rink.results import clean_finish, running_places, stage_of
from game.rink.state import TICK, Phase
from game.settings.training import Reward

FULL_FITNESS = 1700.0
STAGE_REWARD = 1.0  # the paper's r₀


def paper_inputs(observations: Observations) -> np.ndarray:
    """x, y, rank, fitness, speed and stage, each scaled to about ±1."""
    fields, rows = observations.races.skaters[observations.race], np.arange(len(observations.seat))
    own, rank = fields[rows, observations.seat], running_places(fields)[rows, observations.seat]
    inputs = (
        own["x"] / 30,
        own["y"] / 15,
        rank / 5,
        own["fitness"],
        own["speed"] / 14,
        stage_of(own) / 5,
    )
    return np.stack(inputs, axis=1).astype(np.float32)


PAPER_INPUTS = Inputs("paper-1", 6, paper_inputs)


class PaperReward:
    """Equations 12 to 15: for each stage reached, for fitness on every tick, and for the time."""

    def __init__(self, races: Races, seats: np.ndarray, weights: Reward) -> None:
        self.races, self.own = races, (np.arange(len(seats)), seats)
        self.start_afresh()

    def start_afresh(self) -> None:
        self.stages = stage_of(self.races.skaters[self.own])

    def for_step(self) -> np.ndarray:
        rewards = self.for_trial(self.races)
        self.start_afresh()
        return rewards

    def for_trial(self, races: Races) -> np.ndarray:
        own = races.skaters[self.own]
        stages, lap = stage_of(own), 1 + own["progress"].clip(0) // races.conditions.track.lap
        rewards = np.where(stages == (self.stages + 1) % 6, lap + STAGE_REWARD, 0.0)
        rewards += 1 / (1 + np.exp(-lap * FULL_FITNESS * own["fitness"]))
        for race in np.flatnonzero(clean_finish(own)).tolist():
            ahead_by = self._mean_time(races, race) - own["end_time"][race]
            rewards[race] += ahead_by * abs(ahead_by)
        return rewards

    @staticmethod
    def _mean_time(races: Races, race: int) -> float:
        """Of the field. Those still racing are taken to hold their speed to the line."""
        heat, field = races.heats[race], races.skaters[race]
        field = field[np.isin(field["phase"], (Phase.RACING, Phase.FINISHED))]
        now = heat["tick"] * TICK
        still_to_go = (heat["length"] - field["progress"]) / field["speed"].clip(5)
        return float(
            np.where(field["phase"] == Phase.RACING, now + still_to_go, field["end_time"]).mean()
        )
