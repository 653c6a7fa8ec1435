"""The races that the rink's agent trains on, and those that choose its checkpoint."""

from pathlib import Path
from typing import cast

import numpy as np
import torch
from numpy.lib.recfunctions import structured_to_unstructured

from agents.ddqn.memory import Situation
from agents.rink.erratic import ErraticPilot
from agents.rink.evaluation import evaluate
from agents.rink.network import RinkNetwork
from agents.rink.replayed_fields import ReplayedFields
from agents.rink.reward import running_scores
from agents.rink.scripted import ScriptedPilot
from game.config import Config
from game.rink.actions import DIRECTION_OF, EFFORT_OF
from game.rink.model import BODY, SEED_LIMIT
from game.rink.observation import Observations, RinkPilot, choose_actions
from game.rink.race import Races
from game.rink.state import Phase

# Users' seeds lie below SEED_LIMIT, so no race that they evaluate was trained or validated on.
VALIDATION_SEEDS, TRAINING_SEEDS = SEED_LIMIT, 2 * SEED_LIMIT

SCRIPTED, TEMPERAMENTAL, ERRATIC, LEARNER = range(4)
MIXED_FIELDS = 0.35  # share of scripted races that differ from five equals, in the ways below
BODY_SPREAD = 0.025  # standard deviation of each trait, as a share
ODD_BODY, ERRATIC_RIVAL, EMPTY_SEAT = 0.1, 0.06, 0.1  # chances for each rival's seat


class RinkTask:
    def __init__(self, config: Config) -> None:
        self.config, self.settings = config, config.training
        for distance in self.settings.distances:
            config.track.laps(distance)
        self.races = Races(config.conditions, self.settings.races_at_once, config.race.skaters)
        self.bodies = np.array(
            [config.bodies[name].record() for name in self.settings.bodies], BODY
        )
        self.rivals: list[RinkPilot] = [
            ScriptedPilot(),
            ScriptedPilot(temperamental=True),
            ErraticPilot(),
        ]
        self.weights = self.settings.reward.record()
        self.every_race = np.arange(self.settings.races_at_once)
        self.seats = np.zeros_like(self.every_race)
        self.seating = np.zeros(self.races.skaters.shape, int)

    def network(self) -> RinkNetwork:
        return RinkNetwork(self.settings.hidden_layers)

    def begin(self, random: np.random.Generator) -> Situation:
        self.random = random
        first_seed = int(random.integers(TRAINING_SEEDS, 2**62))
        self.replayed = ReplayedFields(self.config, self.settings.replayed_races, first_seed)
        for race in self.every_race.tolist():
            self._start(race)
        self.scores = self._scores()
        return self._situation()

    def step(self, actions: np.ndarray) -> tuple[Situation, np.ndarray, np.ndarray]:
        own = self.every_race, self.seats
        before = self.races.skaters["action"][own]
        field_actions = choose_actions(self.races, self.rivals, self.seating)
        field_actions[own] = actions
        self.races.step(field_actions)

        twitch = abs(DIRECTION_OF[actions] - DIRECTION_OF[before])
        twitch = twitch + abs(EFFORT_OF[actions] - EFFORT_OF[before]) / 4
        scores = self._scores()
        rewards = scores - self.scores - self.settings.reward.twitch * twitch
        ended = ~self.races.racing[own] | (self.races.skaters["foul"][own] != 0)
        for race in np.flatnonzero(ended).tolist():
            self._start(race)
        self.scores = self._scores() if ended.any() else scores
        return self._situation(), rewards, ended

    def validate(self, network: torch.nn.Module) -> dict[str, float]:
        seeds = VALIDATION_SEEDS + np.arange(self.settings.validation_races)
        pilot = cast(RinkNetwork, network).as_pilot()
        result = evaluate(pilot, self.config, self.config.race.distance, seeds)
        # Place tells checkpoints apart with less noise than wins alone.
        figures = {name: result[name] for name in ("win_rate", "clean_finish_rate", "mean_place")}
        score = result["win_rate"] + 2 * result["clean_finish_rate"] - result["mean_place"] / 5
        return {"score": round(score, 4)} | figures

    def save_model(self, network: torch.nn.Module, path: Path) -> None:
        cast(RinkNetwork, network).as_pilot().save(path)

    def _start(self, race: int) -> None:
        random, seats = self.random, self.config.race.skaters
        seat = self.seats[race] = int(random.integers(seats))
        if self.replayed.replays and random.random() < self.settings.replayed_share:
            self.replayed.start(self.races, race, seat, random)
            self.seating[race] = np.where(np.arange(seats) == seat, LEARNER, SCRIPTED)
            return
        bodies = np.full(seats, random.choice(self.bodies), BODY)
        odd, erratic, empty = np.zeros((3, seats), bool)
        mixed = random.random() < MIXED_FIELDS
        if mixed:
            chances = np.array([[ODD_BODY], [ERRATIC_RIVAL], [EMPTY_SEAT]])
            odd, erratic, empty = (random.random((3, seats)) < chances) & (np.arange(seats) != seat)
            bodies[odd] = random.choice(self.bodies, odd.sum())
            traits = structured_to_unstructured(bodies)  # a view
            traits *= random.normal(1, BODY_SPREAD, traits.shape)
        seed = random.integers(TRAINING_SEEDS, 2**62)
        self.races.start(np.array([race]), random.choice(self.settings.distances), seed, bodies)
        self.races.skaters["phase"][race, empty] = Phase.ABSENT
        self.seating[race] = np.where(erratic, ERRATIC, TEMPERAMENTAL if mixed else SCRIPTED)
        self.seating[race, seat] = LEARNER

    def _scores(self) -> np.ndarray:
        races = self.races
        return running_scores(
            races.heats,
            races.skaters,
            races.bodies,
            self.seats,
            self.weights,
            races.track,
            races.physics,
        )

    def _situation(self) -> Situation:
        observations = Observations(self.races, self.every_race, self.seats)
        return Situation(observations.features, observations.allowed)
