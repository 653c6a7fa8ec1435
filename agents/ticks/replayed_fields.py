"""Rebuilt races to train in: like real ones, wider in pace and less regular than the scripts."""

from contextlib import suppress

import numpy as np

from agents.evaluation.fields import invent_races
from game.rebuild.rebuild import rebuild
from game.recordings.replay import Replay
from game.rink.race import Races
from game.rink.replayed import paths_of
from game.rink.state import NOBODY, WAYPOINT, Phase
from game.settings.config import Config
from game.sport.athlete import lane_name
from game.sport.race import Race
from game.sport.result import results_from_splits
from game.support.errors import Unusable

SLOWER = (1.0, 1.0, 1.0, 1.03, 1.06, 1.06, 1.1, 1.15, 1.25, 1.45)  # factors on all times
SKATER_SPREAD, LAP_SPREAD = 0.02, 0.02  # greatest standard deviations, as shares
FALL, PULL_UP = 0.03, 0.02  # chances for each skater
FALL_LOSS = 6.0, 18.0  # s
FROM_THE_GUN = 0.7  # share of races; the others are taken over on the way


class ReplayedFields:
    def __init__(self, config: Config, count: int, first_seed: int) -> None:
        random = np.random.default_rng(first_seed)
        self.replays: list[Replay] = []
        distances, counts = np.unique(
            random.choice(config.training.distances, count), return_counts=True
        )
        for distance, races in zip(distances.tolist(), counts, strict=True):
            seeds = first_seed + np.arange(races)
            invented = invent_races(config, config.body(), distance, seeds, config.race.skaters)
            for splits in invented.splits[invented.clean.all(1) & ~invented.fell.any(1)]:
                with suppress(Unusable):
                    self.replays.append(rebuild(_roughened(splits, distance, random), config))
        longest = max((len(replay.states) for replay in self.replays), default=1)
        self.paths = np.zeros((len(self.replays) * config.race.skaters, longest), WAYPOINT)
        for n, replay in enumerate(self.replays):
            ticks, seats = replay.states.shape
            self.paths[n * seats : (n + 1) * seats, :ticks] = paths_of(replay.states)

    def start(self, races: Races, race: int, random: np.random.Generator) -> int:
        """Make `race` one of these, with one seat live among the replayed others; return it."""
        n = int(random.integers(len(self.replays)))
        header, states = self.replays[n].header, self.replays[n].states
        seats = states.shape[1]
        seat = int(random.integers(seats))
        bodies = np.resize(header.bodies, races.skaters.shape[1])
        races.start(np.array([race]), header.distance, random.integers(2**62), bodies)
        field = races.skaters[race]
        reaction = field["reaction"][seat]
        racing = np.count_nonzero(states["phase"][:, seat] == Phase.RACING)
        tick = 0 if random.random() < FROM_THE_GUN else random.integers(racing)
        field[:seats], field["phase"][seats:] = states[tick], Phase.ABSENT
        field["path"][:seats] = n * seats + np.arange(seats)
        field["path"][seat], field["reaction"][seat] = NOBODY, reaction
        races.heats["tick"][race], races.paths = tick, self.paths
        return seat


def _roughened(splits: np.ndarray, distance: int, random: np.random.Generator) -> Race:
    """A scripted race's splits [lane, crossing], made slower and noisier, with some mishaps."""
    laps = np.diff(splits, prepend=0.0) * random.choice(SLOWER)
    laps *= 1 + abs(random.normal(0, random.uniform(0, SKATER_SPREAD), (len(laps), 1)))
    laps *= random.normal(1, random.uniform(0, LAP_SPREAD), laps.shape)
    kept = {}
    for lane, own in enumerate(laps, 1):
        mishap, lap = random.random(), int(random.integers(len(own)))
        own[lap] += random.uniform(*FALL_LOSS) * (mishap < FALL)
        pulls_up = lap and mishap > 1 - PULL_UP
        kept[lane] = tuple((own[:lap] if pulls_up else own).cumsum())
    results = results_from_splits(kept, {lane: lane_name(lane) for lane in kept}, laps.shape[1])
    return Race("training", distance, results, invented=True)
