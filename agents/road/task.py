"""The road's side of training: against the random rival, or in a duel against earlier selves."""

import copy
from pathlib import Path

import numpy as np

from agents.ddqn.stepwise import Outcome, Situation, StepwiseTask
from agents.ddqn.training import Rollout
from agents.road.evaluation import ride
from agents.road.network import RoadNetwork
from agents.road.ramp import RewardRamp
from agents.road.simple_riders import SIMPLE_RIDERS, RandomRider
from game.rink.model import SEED_LIMIT
from game.road.observation import RoadObservations, RoadPilot
from game.road.race import RoadRaces
from game.road.rules import PLAYER, RIVAL, Course, Move
from game.settings.training import RoadTraining

VALIDATION_SEED = SEED_LIMIT  # users' seeds lie below it
RIVALS_AT_ONCE = 8
# An earlier self's chance of a random move, drawn for each race.
RANDOM_MOVE_CHANCES = 0.0, 0.0, 0.05, 0.2, 0.6


class RoadTask(StepwiseTask[RoadNetwork]):
    settings: RoadTraining
    twin_weights = 1 - np.eye(len(Move))

    def __init__(self, course: Course, settings: RoadTraining) -> None:
        super().__init__(settings)
        self.rules = course.rules(settings.duel)
        self._ramp = RewardRamp(settings.races_at_once)
        self.races = RoadRaces(self.rules, settings.races_at_once)
        self.random_move_chances = np.zeros(settings.races_at_once)

    def network(self) -> RoadNetwork:
        return RoadNetwork(self.rules, self.settings)

    def start_races(self, random: np.random.Generator) -> Situation:
        self.random = random
        self.selves: list[RoadPilot] = []
        self.rivals: list[RoadPilot] = [RandomRider(random)]
        if self.rules.duel:
            for _ in range(RIVALS_AT_ONCE):  # untrained, and each with random weights of its own
                self._add_earlier_self(self.network().as_rider())
        self._start(self.races.every_race)
        return self._next_situation()

    def rollout(self, actions: np.ndarray) -> Rollout:
        rollout = super().rollout(actions)
        if self.settings.ramped:
            rollout.batches["agent"] = self._ramp.settled(rollout.batches["agent"])
        return rollout

    def try_out(self, actions: np.ndarray) -> Outcome:
        trial = copy.deepcopy(self.races)
        trial.step(np.stack([actions, self._rival_moves], axis=1))
        return Outcome(self._situation(trial), trial.results, trial.over)

    def step(self, actions: np.ndarray) -> Outcome:
        self.races.step(np.stack([actions, self._rival_moves], axis=1))
        results, ended = self.races.results, self.races.over
        self._start(np.flatnonzero(ended))
        return Outcome(self._next_situation(), results, ended)

    def validate(self) -> dict[str, float]:
        """In a duel, the network also joins the rivals."""
        rider, rules = self.agent.average.as_rider(), self.rules
        random, count = np.random.default_rng(VALIDATION_SEED), self.settings.validation_races
        rivals = {"win_rate": "random"}
        if rules.duel:
            self._add_earlier_self(rider)
            rivals["win_rate_against_sprint"] = "sprint"
        figures = {}
        for figure, name in rivals.items():
            races = ride(rules, (rider, SIMPLE_RIDERS[name](rules, random)), count, random)
            figures[figure] = round(float(np.mean(races.results > 0)), 4)
        return {"score": min(figures.values())} | figures

    def save_model(self, path: Path) -> None:
        self.agent.average.as_rider().save(path)

    def _add_earlier_self(self, rider: RoadPilot) -> None:
        """Two of the rivals from now on are the newest self, and the rest are drawn from all."""
        self.selves.append(rider)
        drawn = self.random.integers(len(self.selves), size=RIVALS_AT_ONCE - 2)
        self.rivals = [rider, rider, *(self.selves[n] for n in drawn)]

    def _start(self, which: np.ndarray) -> None:
        self.races.start(which, self.random)
        if self.rules.duel:
            self.random_move_chances[which] = self.random.choice(RANDOM_MOVE_CHANCES, len(which))

    def _next_situation(self) -> Situation:
        races, random = self.races, self.random
        moves = random.integers(len(Move), size=len(self.random_move_chances))
        attentive = np.flatnonzero(random.random(len(moves)) >= self.random_move_chances)
        for n, rival in enumerate(self.rivals):
            if len(own := attentive[attentive % len(self.rivals) == n]):
                moves[own] = rival.act(RoadObservations(races, own, RIVAL))
        self._rival_moves = moves
        return self._situation(races)

    def _situation(self, races: RoadRaces) -> Situation:
        images = RoadObservations(races, races.every_race, PLAYER).image(self.settings.image)
        return Situation(images, np.ones((len(images), len(Move)), bool))
