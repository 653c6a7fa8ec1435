"""Training the tick-level learner: its races, rewards and network, and its validation."""

from pathlib import Path

import numpy as np

from agents.ddqn.stepwise import Outcome, Situation, StepwiseTask
from agents.evaluation.seeds import VALIDATION_SEEDS
from agents.evaluation.win_rates import evaluate
from agents.ticks.network import TickNetwork
from agents.ticks.pilot import RINK_INPUTS, Inputs, TickPilot, allowed_actions
from agents.ticks.reward import RaceReward, Rewarder
from agents.ticks.training_races import TrainingRaces
from game.rink.actions import DIRECTION_OF, EFFORT_OF
from game.rink.model import BODY
from game.rink.observation import Observations
from game.rink.pacing import solo_estimate
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.results import clean_finish
from game.rink.state import TICK
from game.settings.config import Config
from game.settings.training import Training

OTHER_DISTANCES = 6  # each has this many times fewer validation races, and less weight by as much
SOLO_RACES = 40  # time trials in each body, in a validation
SOLO_WEIGHT = 100  # in the score, for each share of the time that is saved in them
SLOWEST_SOLO = 1.0  # times the estimate; a slower time trial counts as this


def _twin_weights() -> np.ndarray:
    """A twin mostly differs in effort or in direction alone, and more often by little."""
    efforts, directions = (abs(part[:, None] - part) for part in (EFFORT_OF, DIRECTION_OF))
    weights = np.where(efforts * directions, 0.02, 1) / np.maximum(efforts / 2 + directions, 0.5)
    np.fill_diagonal(weights, 1e-9)  # where nothing else is allowed
    return np.asarray(weights)


class TickTask(StepwiseTask[TickNetwork]):
    settings: Training
    twin_weights = _twin_weights()

    def __init__(
        self, config: Config, inputs: Inputs = RINK_INPUTS, reward_kind: type[Rewarder] = RaceReward
    ) -> None:
        super().__init__(config.training)
        self.config, self.inputs, self.reward_kind = config, inputs, reward_kind
        for distance in self.settings.distances:
            config.track.laps(distance)
        self.every_race = np.arange(self.settings.races_at_once)
        self._returns = np.zeros(len(self.every_race))
        self._ended: list[tuple[float, float]] = []  # each race's reward and fitness left

    def network(self) -> TickNetwork:
        return TickNetwork(self.settings, self.inputs)

    def start_races(self, random: np.random.Generator) -> Situation:
        self.training = TrainingRaces(self.config, random)
        self.reward = self.reward_kind(
            self.training.races, self.training.seats, self.settings.reward
        )
        self.trial = Races.from_snapshot(self.training.races.snapshot())
        return self._next_situation()

    def try_out(self, actions: np.ndarray) -> Outcome:
        trial = self.trial
        trial.copy_from(self.training.races)
        ended = self._skate(trial, actions)
        return Outcome(self._situation(trial), self.reward.for_trial(trial), ended)

    def step(self, actions: np.ndarray) -> Outcome:
        training, races = self.training, self.training.races
        ended, rewards = self._skate(races, actions), self.reward.for_step()
        self._returns += rewards
        for race in np.flatnonzero(ended).tolist():
            self._ended.append(
                (self._returns[race], races.skaters["fitness"][race, training.seats[race]])
            )
            self._returns[race] = 0
            training.start(race)
        if ended.any():
            self.reward.start_afresh()
        return Outcome(self._next_situation(), rewards, ended)

    def validate(self) -> dict[str, float]:
        """Race the network and add it to the opponents. The figures also have the mean reward and
        fitness left in the training races since the last validation."""
        pilot, usual = self.agent.average.as_pilot(), self.config.race.distance
        self.training.add_earlier_self(pilot)
        score, figures = self._validation(pilot, usual, self.settings.validation_races)
        for distance in sorted(set(self.settings.distances) - {usual}):
            count = max(self.settings.validation_races // OTHER_DISTANCES, 1)
            other_score, other = self._validation(pilot, distance, count)
            score += other_score / OTHER_DISTANCES
            figures[f"win_rate_{distance}"] = other["win_rate"]
        figures["solo_time"] = self._solo_time(pilot, usual)
        score += SOLO_WEIGHT * (1 - figures["solo_time"])
        if self._ended:
            reward, fitness = np.mean(self._ended, axis=0).round(3).tolist()
            figures |= {"reward": reward, "fitness_left": fitness}
            self._ended.clear()
        return {"score": round(score, 4)} | figures

    def save_model(self, path: Path) -> None:
        self.agent.average.as_pilot().save(path)

    def _validation(
        self, pilot: TickPilot, distance: int, count: int
    ) -> tuple[float, dict[str, float]]:
        result = evaluate(pilot, self.config, distance, VALIDATION_SEEDS + np.arange(count))
        figures = {name: result[name] for name in ("win_rate", "clean_finish_rate", "mean_place")}
        wins, clean, place = figures.values()
        # Place tells checkpoints apart with less noise than wins alone.
        return wins + 2 * clean - place / 5, figures

    def _solo_time(self, pilot: TickPilot, distance: int) -> float:
        """The mean time trial, as a share of an estimate. Wins hardly show how good a line is."""
        config, bodies = self.config, self.config.bodies.values()
        estimates = np.repeat(
            [solo_estimate(b, distance, config.conditions) for b in bodies], SOLO_RACES
        )
        alone = np.array([[body.record()] for body in bodies], BODY).repeat(SOLO_RACES, 0)
        seeds = np.tile(VALIDATION_SEEDS + np.arange(SOLO_RACES), len(bodies))
        races = Races.at_start(config.conditions, distance, seeds, alone)
        for _ in PilotedRaces(races, [pilot]).ticks():
            if races.heats["tick"][0] * TICK >= estimates.max():
                break
        times = np.where(clean_finish(races.skaters), races.skaters["end_time"], np.inf)[:, 0]
        return round(float(np.minimum(times / estimates, SLOWEST_SOLO).mean()), 4)

    def _skate(self, races: Races, actions: np.ndarray) -> np.ndarray:
        """Step `races`, and return which have ended for the learner."""
        own = self.every_race, self.training.seats
        self._field_actions[own] = actions
        races.step(self._field_actions)
        return np.asarray(~races.racing[own] | (races.skaters["foul"][own] != 0))

    def _next_situation(self) -> Situation:
        self._field_actions = self.training.piloted.choose_actions()
        return self._situation(self.training.races)

    def _situation(self, races: Races) -> Situation:
        observations = Observations(races, self.every_race, self.training.seats)
        allowed = allowed_actions(observations, self.settings.masked)
        return Situation(self.inputs.of(observations), allowed)
