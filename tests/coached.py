"""Races with a planted blunder, for the review to find."""

from dataclasses import dataclass

import numpy as np

from game.coaching.continuations import is_over_for, skate_out, with_seeds
from game.racing.branch import snapshot_at
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot, load_seating
from game.rink.actions import ALONG, BRAKE, DIRECTION_OF, EFFORT_OF, FLAT_OUT, GLIDE, HOLD, action
from game.rink.results import final_places
from game.rink.state import TICK

COSTLY, CONTINUATIONS = 0.1, 120  # of the chance of winning, and the races that measure it
WIDE = 2.5  # m from the blocks
# s that each lasts, the distance, and the s from the gun between which it begins
KINDS = {
    "coast": (1, 500, (5, 33)),
    "wide": (2, 500, (5, 33)),
    "brake": (0.5, 500, (5, 33)),
    "burn": (12, 1000, (8, 35)),
    # The review was not tried on these two while it was designed.
    "asleep": (0.6, 500, (0, 0)),
    "sit up": (3, 1500, (105, 125)),
}


def quiet(share):
    pass


class Blunderer:
    """Blunders from the first chance after `after` s."""

    def __init__(self, pilot, kind, after):
        self.pilot, self.kind, self.after, self.began = pilot, kind, after, None

    def _wrong(self, usual, skater):
        """The wrong action, and whether it is the moment for it."""
        effort, direction = EFFORT_OF[usual], DIRECTION_OF[usual]
        if self.kind == "wide":
            in_a_corner = 0 < skater["tangent"] % np.pi < 0.6
            return action(effort, ALONG - (skater["offset"] < WIDE)), in_a_corner
        if self.kind in ("asleep", "sit up"):
            return action(
                GLIDE if self.kind == "asleep" else min(effort, HOLD - 1), direction
            ), True
        if self.kind == "burn":
            return action(FLAT_OUT, ALONG - (skater["offset"] < WIDE / 2)), True
        return action({"coast": GLIDE, "brake": BRAKE}[self.kind], direction), effort >= 3

    def act(self, observations):
        usual, races = int(self.pilot.act(observations)[0]), observations.races
        skater, now = races.skaters[0, observations.seat[0]], races.heats["tick"][0] * TICK
        allowed, (wrong, ready) = observations.allowed[0], self._wrong(usual, skater)
        if self.began is None and now >= self.after and ready and allowed[wrong]:
            self.began = now
        blundering = self.began is not None and now < self.began + KINDS[self.kind][0] - TICK / 2
        return np.array([wrong if blundering and allowed[wrong] else usual])


@dataclass(frozen=True, kw_only=True)
class Planted(Lineup):
    blunderer: Blunderer

    def agent(self):
        return self.blunderer


def _chance_from(replay, tick):
    """Of winning, counted in races that are skated out: the review's own estimates play no part."""
    header, seat = replay.header, replay.header.featured_seat
    pilots, seating = load_seating(
        (entry.pilot, entry.places, entry.temperature) for entry in header.entries
    )
    many = with_seeds(snapshot_at(replay, [tick]), np.arange(CONTINUATIONS))
    ends = skate_out(many, pilots, seating, is_over_for(seat), quiet)
    return np.mean(final_places(ends.skaters)[:, seat] == 1)


def blundered(config, kind, seed):
    """A race of the agent with one blunder, and its time. That is None unless it was COSTLY."""
    lasts, distance, between = KINDS[kind]
    after = np.random.default_rng(seed).uniform(*between)
    blunderer = Blunderer(load_pilot("ddqn"), kind, after)
    lineups = Planted(distance, seed, blunderer=blunderer), Lineup(distance, seed)
    races = [LiveRace(each, config).run() for each in lineups]
    if blunderer.began is None:
        return races[0], None
    tick = min(round((blunderer.began + lasts) / TICK), *(len(race.states) - 1 for race in races))
    without = _chance_from(races[1], tick)
    costly = without >= COSTLY and without - _chance_from(races[0], tick) >= COSTLY
    return races[0], blunderer.began if costly else None
