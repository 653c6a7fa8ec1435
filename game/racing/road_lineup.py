"""Who rides a new road race, and under which rules."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.racing.lineup import fresh_seed
from game.racing.pilots import HUMAN, SHIPPED_AGENT, load_rider
from game.racing.road_keyboard import KeyboardRider
from game.road.observation import RoadPilot
from game.road.rules import RoadRules
from game.settings.config import Config
from game.support.errors import UserError

RANDOM = "random"


@dataclass(frozen=True)
class RoadLineup:
    seed: int
    pilot: str = SHIPPED_AGENT  # a name or a model's path
    rival: str = RANDOM
    duel: bool = False
    by_hand: bool = False  # the keyboard rides instead of `pilot`
    real_time: bool = False  # turns don't wait for a key
    hint: bool = False  # the solver's chances are shown

    def with_new_seed(self) -> Self:
        return replace(self, seed=fresh_seed())

    def line_up(
        self, config: Config
    ) -> tuple[RoadRules, tuple[RoadPilot, RoadPilot], np.random.Generator]:
        """Return the rules, the riders, and a random generator for the start. Each rider has their
        own generator, so a seed gives the same rival's moves whoever rides against them."""
        if self.rival != RANDOM and not self.duel:
            raise UserError("--rival goes with --duel; otherwise the rival rides at random")
        rules = config.road.course.rules(self.duel)
        start, own, rivals = np.random.default_rng(self.seed).spawn(3)
        player = KeyboardRider(HUMAN) if self.by_hand else load_rider(self.pilot, rules, own)
        return rules, (player, load_rider(self.rival, rules, rivals)), start
