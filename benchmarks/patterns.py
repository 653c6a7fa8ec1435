"""How often planted habits are named, and how often a pattern is named where there is none.

`python -m benchmarks.patterns [SEED]`: a skater has twenty races, in a close field of ordinary
scripts. Their habit is added to their splits afterwards, and their places follow from those.
"""

import datetime
import sys

import numpy as np

from agents.rink.fields import invent_races
from benchmarks.invented_seasons import FIELD, results_from
from game.season.patterns import patterns_of
from game.season.races import SeasonRace
from game.settings.config_file import load_config
from game.sport.race import Race

SKATERS, RACES, OWN = 150, 20, 1
# Seconds added to the first lap, shared among the middle ones, and added to each of the last two.
HABITS = (
    ("slow opener", (0.15, -0.15, 0.0)),
    ("slow opener", (0.3, -0.3, 0.0)),
    ("fades", (0.0, -0.2, 0.1)),
    ("attacks late", (0.0, 0.2, -0.1)),
)


def with_habit(splits: np.ndarray, seat: int, habit: tuple[float, float, float]) -> np.ndarray:
    middle, splits = splits.shape[1] - 3, splits.copy()
    splits[seat] += np.cumsum([habit[0], *[habit[1] / middle] * middle, habit[2], habit[2]])
    return splits


def main() -> None:
    config, seed = load_config(), int(sys.argv[1]) if sys.argv[1:] else 100
    random = np.random.default_rng(seed)
    pools = {
        distance: invent_races(
            config, config.body(), distance, random.integers(2**31, size=1000), FIELD
        )
        for distance in (500, 1000, 1500)
    }

    def season(distances: tuple[int, ...], habit: tuple[float, float, float]) -> list[SeasonRace]:
        races = []
        for n, index in enumerate(random.permutation(1000)[:RACES]):
            distance, seat = distances[n % len(distances)], int(random.integers(FIELD))
            splits = with_habit(pools[distance].splits[index], seat, habit)
            numbers = np.where(np.arange(FIELD) == seat, OWN, 2 + np.arange(FIELD))
            race = Race(
                "", distance, results_from(splits, pools[distance].penalised[index], numbers)
            )
            athletes = tuple(int(numbers[result.lane - 1]) for result in race.results)
            races.append(SeasonRace(n, "", datetime.date.min, race, athletes))
        return races

    for distances in ((500,), (1000,), (1500,), (500, 1000, 1500)):
        shares = []
        for name, habit in HABITS:
            found = (patterns_of(season(distances, habit), OWN) for _ in range(SKATERS))
            shares.append(f"{name} {np.mean([name in [p.name for p in own] for own in found]):.0%}")
        none = np.mean(
            [bool(patterns_of(season(distances, (0, 0, 0)), OWN)) for _ in range(3 * SKATERS)]
        )
        print(
            f"{distances} m: named: {', '.join(shares)}; any pattern in shuffled races {none:.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
