"""Races with a planted blunder, for the review to find."""

from dataclasses import dataclass

import numpy as np

from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.rink.actions import ALONG, DIRECTION_OF, EFFORT_OF, GLIDE, action
from game.rink.state import TICK

COSTLY = 0.1  # s
WIDE = 2.5  # m from the blocks


def quiet(share):
    pass


class Blunderer:
    """From the first chance after `after` s, coasts for a second or swings wide for two."""

    def __init__(self, pilot, kind, after):
        self.pilot, self.kind, self.after, self.began = pilot, kind, after, None

    def act(self, observations):
        usual, races = int(self.pilot.act(observations)[0]), observations.races
        skater, now = races.skaters[0, observations.seat[0]], races.heats["tick"][0] * TICK
        allowed, wrong = observations.allowed[0], action(GLIDE, DIRECTION_OF[usual])
        ready = EFFORT_OF[usual] >= 3
        if self.kind == "wide":
            wrong = action(EFFORT_OF[usual], ALONG - (skater["offset"] < WIDE))
            ready = 0 < skater["tangent"] % np.pi < 0.6
        if self.began is None and now >= self.after and ready and allowed[wrong]:
            self.began = now
        lasts = 2 if self.kind == "wide" else 1
        blundering = self.began is not None and now < self.began + lasts - TICK / 2
        return np.array([wrong if blundering and allowed[wrong] else usual])


@dataclass(frozen=True, kw_only=True)
class Planted(Lineup):
    blunderer: Blunderer

    def agent(self):
        return self.blunderer


def blundered(config, seed):
    """A race of the agent or the script with one blunder, and its time. That is None if
    the skater was not COSTLY slower than without it: coasting in a draft often does no harm."""
    pilot, kind = ("ddqn", "scripted")[seed // 2 % 2], ("coast", "wide")[seed % 2]
    blunderer = Blunderer(load_pilot(pilot), kind, np.random.default_rng(seed).uniform(5, 30))
    lineup = Planted(500, seed, pilot=pilot, blunderer=blunderer)
    races = [LiveRace(each, config).run() for each in (lineup, Lineup(500, seed, pilot=pilot))]
    with_it, without = (race.states["end_time"][-1, race.header.featured_seat] for race in races)
    return races[0], blunderer.began if with_it - without > COSTLY else None
