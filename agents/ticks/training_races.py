"""The mix of races that the tick-level learner trains in, and who skates them."""

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from agents.evaluation.seeds import LAST_SEED, TRAINING_SEEDS
from agents.scripts.erratic import ErraticPilot
from agents.scripts.scripted import ScriptedPilot
from agents.ticks.replayed_fields import ReplayedFields
from game.rink.model import BODY, MAX_SKATERS
from game.rink.observation import RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.state import TICK, Phase
from game.settings.config import Config

SCRIPTED, ORDINARY, ERRATIC, EARLIER_SELF, LEARNER = range(5)
MIXED_FIELDS = 0.35  # share of scripted races that differ from the usual equals, in the ways below
FIELD_SIZES = (1, 1, 1, 1, 1, 2, 4, 5, 5, 5, 6, 7, 8)  # the largest crowd the first corner
BODY_SPREAD = 0.025  # standard deviation of each trait, as a share
OTHER_LEVEL = 0.1  # chance that a skater has the body of another level
RIVALS = {ORDINARY: 0.62, EARLIER_SELF: 0.3, ERRATIC: 0.08}  # chances for each rival
BOXED_IN = 0.4  # share of mixed races of five that begin in a later lap, with the learner shut in
BOX = ((0, 0), (1.2, 0), (0.1, 0.95), (1.3, 0.95), (-1.2, 0))  # m ahead and outside of it


class TrainingRaces:
    def __init__(self, config: Config, random: np.random.Generator) -> None:
        self.config, self.settings, self.random = config, config.training, random
        self.races = Races(config.conditions, self.settings.races_at_once, MAX_SKATERS)
        self.bodies = np.array([config.body(name).record() for name in self.settings.bodies], BODY)
        self.pilots: list[RinkPilot] = [
            ScriptedPilot(),
            ScriptedPilot(ordinary=True),
            ErraticPilot(),
            ScriptedPilot(),  # until there is an earlier self
        ]
        self.earlier_selves: list[RinkPilot] = []
        self.seats = np.zeros(self.settings.races_at_once, int)  # the learner's
        self.seating = np.zeros(self.races.skaters.shape, int)
        self.piloted = PilotedRaces(self.races, self.pilots, self.seating)
        first_seed = int(random.integers(TRAINING_SEEDS, LAST_SEED))
        self.replayed = ReplayedFields(config, self.settings.replayed_races, first_seed)
        for race in range(len(self.seats)):
            self.start(race)

    def add_earlier_self(self, pilot: RinkPilot) -> None:
        """Add an earlier self, and draw which one races from now on; the later are likelier."""
        self.earlier_selves.append(pilot)
        count = len(self.earlier_selves)
        self.pilots[EARLIER_SELF] = self.earlier_selves[self.random.integers(count, size=2).max()]

    def start(self, race: int) -> None:
        self.seating[race] = SCRIPTED
        if self.replayed.replays and self.random.random() < self.settings.replayed_share:
            self.seats[race] = self.replayed.start(self.races, race, self.random)
        else:
            self.seats[race] = self._start_live(race)
        self.seating[race, self.seats[race]] = LEARNER

    def _start_live(self, race: int) -> int:
        random = self.random
        mixed = random.random() < MIXED_FIELDS
        size = int(random.choice(FIELD_SIZES)) if mixed else self.config.race.skaters
        seat = int(random.integers(size))
        bodies = np.full(MAX_SKATERS, random.choice(self.bodies), BODY)
        if mixed:
            odd = random.random(MAX_SKATERS) < OTHER_LEVEL
            bodies[odd] = random.choice(self.bodies, odd.sum())
            traits = structured_to_unstructured(bodies)  # a view
            traits *= random.normal(1, BODY_SPREAD, traits.shape)
            self.seating[race] = random.choice(list(RIVALS), MAX_SKATERS, p=list(RIVALS.values()))
        seed = random.integers(TRAINING_SEEDS, LAST_SEED)
        self.races.start(np.array([race]), random.choice(self.settings.distances), seed, bodies)
        self.races.skaters["phase"][race, size:] = Phase.ABSENT
        if mixed and size == len(BOX) and random.random() < BOXED_IN:
            self._box_in(race, seat)
        return seat

    def _box_in(self, race: int, seat: int) -> None:
        """Move the field to the finishing straight of a later lap, with `seat` shut in."""
        track, heat = self.config.track, self.races.heats[race]
        field = self.races.skaters[race, : len(BOX)]
        laps_left = self.random.integers(1, max(round(heat["length"] / track.lap), 2))
        ahead, outside = np.roll(BOX, seat, axis=0).T
        field["x"], field["offset"] = ahead - track.straight / 3, outside + 0.6
        field["y"], field["heading"], field["tangent"] = -track.block_radius - field["offset"], 0, 0
        field["progress"] = heat["length"] - laps_left * track.lap + field["x"]
        speed = 0.72 * self.races.bodies["top_speed"][race, : len(BOX)].min()
        field["speed"], field["fitness"] = speed, self.random.uniform(0.4, 0.7, len(BOX))
        heat["tick"] = max(field["progress"][seat] / speed / TICK, 10)
