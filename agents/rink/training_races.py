"""The mix of races that the agent trains in, and who skates them."""

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from agents.rink.erratic import ErraticPilot
from agents.rink.replayed_fields import ReplayedFields
from agents.rink.scripted import ScriptedPilot
from game.config import Config
from game.rink.model import BODY, SEED_LIMIT
from game.rink.observation import RinkPilot
from game.rink.race import Races
from game.rink.state import Phase

# Users' seeds lie below SEED_LIMIT, so no race that they evaluate was trained or validated on.
VALIDATION_SEEDS, TRAINING_SEEDS, LAST_SEED = SEED_LIMIT, 2 * SEED_LIMIT, 2**62

SCRIPTED, TEMPERAMENTAL, ERRATIC, LEARNER = range(4)
MIXED_FIELDS = 0.35  # share of scripted races that differ from equals, in the ways below
BODY_SPREAD = 0.025  # standard deviation of each trait, as a share
ODD_BODY, ERRATIC_RIVAL, EMPTY_SEAT = 0.1, 0.06, 0.1  # chances for each rival's seat


class TrainingRaces:
    def __init__(self, config: Config, random: np.random.Generator) -> None:
        self.config, self.settings, self.random = config, config.training, random
        self.races = Races(config.conditions, self.settings.races_at_once, config.race.skaters)
        self.bodies = np.array([config.body(name).record() for name in self.settings.bodies], BODY)
        self.pilots: list[RinkPilot] = [
            ScriptedPilot(),
            ScriptedPilot(temperamental=True),
            ErraticPilot(),
        ]
        self.seats = np.zeros(self.settings.races_at_once, int)  # the learner's
        self.seating = np.zeros(self.races.skaters.shape, int)
        first_seed = int(random.integers(TRAINING_SEEDS, LAST_SEED))
        self.replayed = ReplayedFields(config, self.settings.replayed_races, first_seed)
        for race in range(len(self.seats)):
            self.start(race)

    def start(self, race: int) -> None:
        self.seating[race] = SCRIPTED
        if self.replayed.replays and self.random.random() < self.settings.replayed_share:
            self.seats[race] = self.replayed.start(self.races, race, self.random)
        else:
            self.seats[race] = self._start_live(race)
        self.seating[race, self.seats[race]] = LEARNER

    def _start_live(self, race: int) -> int:
        random, seats = self.random, self.config.race.skaters
        seat = int(random.integers(seats))
        bodies, empty = np.full(seats, random.choice(self.bodies), BODY), np.zeros(seats, bool)
        if random.random() < MIXED_FIELDS:
            chances = np.array([[ODD_BODY], [ERRATIC_RIVAL], [EMPTY_SEAT]])
            odd, erratic, empty = (random.random((3, seats)) < chances) & (np.arange(seats) != seat)
            bodies[odd] = random.choice(self.bodies, odd.sum())
            traits = structured_to_unstructured(bodies)  # a view
            traits *= random.normal(1, BODY_SPREAD, traits.shape)
            self.seating[race] = np.where(erratic, ERRATIC, TEMPERAMENTAL)
        seed = random.integers(TRAINING_SEEDS, LAST_SEED)
        self.races.start(np.array([race]), random.choice(self.settings.distances), seed, bodies)
        self.races.skaters["phase"][race, empty] = Phase.ABSENT
        return seat
