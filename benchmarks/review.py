"""`python -m benchmarks.review`: planted blunders found, and how true the chances are."""

import numpy as np

from agents.pilots import register_pilots
from game.coaching.chances import CONTINUATIONS
from game.coaching.continuations import draw_seeds, has_a_winner, skate_out, with_seeds
from game.coaching.moments import Search
from game.racing.pilots import load_pilot
from game.rink.bodies import drawn_bodies
from game.rink.race import Races, Snapshot
from game.rink.results import final_places, running_places
from game.settings.config import Config
from game.settings.config_file import load_config
from tests.coached import blundered, quiet
from tests.ice import race_out


def blunders(config: Config, count: int, first_seed: int) -> tuple[int, int, int, int]:
    found, helped, seed = list[bool](), list[bool](), first_seed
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


def _moments_of_races(config: Config, seeds: np.ndarray) -> tuple[Snapshot, np.ndarray, np.ndarray]:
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


def calibration(config: Config, count: int) -> tuple[float, float, float]:
    """The mean error over ten bins, and the Brier scores of the chances and of a table."""
    start, seating, won = _moments_of_races(config, np.arange(count))
    many = with_seeds(start, draw_seeds(CONTINUATIONS, np.random.default_rng(0)))
    pilots, seating = [load_pilot("rival"), load_pilot("ddqn")], seating.repeat(CONTINUATIONS, 0)
    finals = skate_out(config.conditions, many, pilots, seating, has_a_winner, quiet)
    stated = (final_places(finals) == 1).reshape(count, CONTINUATIONS, -1).mean(1)
    bins = np.minimum(stated * 10, 9).astype(int)
    errors = [abs(stated[bins == n].mean() - won[bins == n].mean()) for n in np.unique(bins)]

    def cells(snapshot: Snapshot) -> np.ndarray:
        laps = np.searchsorted(config.track.line_crossings(500), snapshot.skaters["progress"])
        return np.asarray(running_places(snapshot.skaters) * 10 + laps)

    others = [_moments_of_races(config, np.arange(count) + n * count) for n in (1, 2, 3)]
    seen, wins = (
        np.ravel(part) for part in zip(*((cells(s), w) for s, _, w in others), strict=True)
    )
    table = np.bincount(seen, wins, 60) / np.bincount(seen, minlength=60).clip(1)
    return np.mean(errors), np.mean((stated - won) ** 2), np.mean((table[cells(start)] - won) ** 2)


def main() -> None:
    register_pilots()
    config = load_config()
    found, planted, helped, advice = blunders(config, 50, 1000)
    print(f"{found} of 50 blunders found, from {planted} races planted")
    print(f"{helped} of {advice} pieces of advice helped again with new seeds")
    error, brier, tables = calibration(config, 1000)
    print(f"chances: mean error {error:.3f}, Brier score {brier:.4f}; the table's {tables:.4f}")


if __name__ == "__main__":
    main()
