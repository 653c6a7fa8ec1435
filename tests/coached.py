"""Review against known answers. `python -m tests.coached` prints the figures."""

from dataclasses import dataclass

import numpy as np

from game.coaching.chances import CONTINUATIONS
from game.coaching.continuations import draw_seeds, has_a_winner, skate_out, with_seeds
from game.coaching.moments import Search
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.rink.actions import ALONG, DIRECTION_OF, EFFORT_OF, GLIDE, action
from game.rink.bodies import drawn_bodies
from game.rink.race import Races, Snapshot
from game.rink.results import final_places, running_places
from game.rink.state import TICK
from game.settings.config_file import load_config
from tests.ice import race_out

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


def blunders(config, count, first_seed):
    found, helped, seed = [], [], first_seed
    while len(found) < count:
        (replay, began), seed = blundered(config, seed), seed + 1
        if began is None:
            continue
        search = Search(replay, replay.header.featured_seat)
        moments = search.moments(np.random.default_rng(seed), quiet)
        found.append(any(abs(moment.time - began) <= 1 for moment in moments))
        if moments:
            seeds = draw_seeds(200, np.random.default_rng([seed, 1]))
            better, usual = search.compare([moment.choice for moment in moments], seeds, quiet)
            merits, gains = search.merits(better, usual), np.nan_to_num(usual.times - better.times)
            helped += list((merits.mean(1) > 0) & (gains.mean(1) >= 0))
    return sum(found), seed - first_seed, sum(helped), len(helped)


def _moments_of_races(config, seeds):
    """Default races, each at a tick drawn by lot: the snapshot, the seating and who won."""
    spread = config.field.within_a_heat
    bodies, rows = drawn_bodies(config.body(), spread, seeds, 5), np.arange(len(seeds))
    seating = 1 * (np.arange(5) == (seeds % 5)[:, None])
    bodies[seating == 1] = config.body().record()
    races = Races.at_start(config.conditions, 500, seeds, bodies)
    states = race_out(races, [load_pilot("rival"), load_pilot("ddqn")], seating)
    races.heats["tick"] = np.random.default_rng(seeds[0]).integers(400, size=len(seeds))
    start = Snapshot(races.heats, states[races.heats["tick"], rows], bodies, races.paths)
    return start, seating, final_places(states[-1]) == 1


def calibration(config, count):
    """The mean error over ten bins, and the Brier scores of the chances and of a table."""
    start, seating, won = _moments_of_races(config, np.arange(count))
    many = with_seeds(start, draw_seeds(CONTINUATIONS, np.random.default_rng(0)))
    pilots, seating = [load_pilot("rival"), load_pilot("ddqn")], seating.repeat(CONTINUATIONS, 0)
    finals = skate_out(config.conditions, many, pilots, seating, has_a_winner, quiet)
    stated = (final_places(finals) == 1).reshape(count, CONTINUATIONS, -1).mean(1)
    bins = np.minimum(stated * 10, 9).astype(int)
    errors = [abs(stated[bins == n].mean() - won[bins == n].mean()) for n in np.unique(bins)]

    def cells(snapshot):
        laps = np.searchsorted(config.track.line_crossings(500), snapshot.skaters["progress"])
        return running_places(snapshot.skaters) * 10 + laps

    others = [_moments_of_races(config, np.arange(count) + n * count) for n in (1, 2, 3)]
    seen, wins = (
        np.ravel(part) for part in zip(*((cells(s), w) for s, _, w in others), strict=True)
    )
    table = np.bincount(seen, wins, 60) / np.bincount(seen, minlength=60).clip(1)
    return np.mean(errors), np.mean((stated - won) ** 2), np.mean((table[cells(start)] - won) ** 2)


if __name__ == "__main__":
    config = load_config()
    found, planted, helped, advice = blunders(config, 50, 1000)
    print(f"{found} of 50 blunders found, from {planted} races planted")
    print(f"{helped} of {advice} pieces of advice helped again with new seeds")
    error, brier, tables = calibration(config, 1000)
    print(f"chances: mean error {error:.3f}, Brier score {brier:.4f}; the table's {tables:.4f}")
