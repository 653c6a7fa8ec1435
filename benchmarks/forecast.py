"""The forecast beside a plain Plackett-Luce rating with a lane term, on invented seasons.

`python -m benchmarks.forecast [SEED]`. Both go forward in time. The plain rating gets the best of
several learning rates for each season, with hindsight.
"""

import sys
from collections import defaultdict

import numpy as np

from benchmarks.invented_seasons import KINDS, season_of
from game.season.back_test import back_test_of, go_through, points_off
from game.season.estimates import order_surprises
from game.season.races import SeasonRace
from game.settings.config_file import load_config

RATES, LANE_RATE = (0.1, 0.2, 0.3, 0.45, 0.7, 1.0), 0.02


def plain_brier(races: list[SeasonRace], rate: float) -> float:
    ratings, scores = defaultdict[object, float](float), []
    for race in races:
        results, distance = race.race.results, race.race.distance
        terms = [
            (a, ("lane", distance, r.lane)) for a, r in zip(race.athletes, results, strict=True)
        ]
        strengths = np.array([ratings[athlete] + ratings[lane] for athlete, lane in terms])
        won, odds = np.array([result.place == 1 for result in results]), np.exp(strengths)
        if won.any():
            scores.append(((odds / odds.sum() - won) ** 2).sum())
        placed = sum(result.place is not None for result in results)
        if placed > 1:
            for (athlete, lane), (slope, _) in zip(
                terms, order_surprises(strengths[:placed].tolist()), strict=False
            ):
                ratings[athlete] += rate * slope
                ratings[lane] += LANE_RATE * slope
    return float(np.mean(scores))


def main() -> None:
    config, seed = load_config(), int(sys.argv[1]) if sys.argv[1:] else 100
    for name, kind in KINDS.items():
        races = season_of(kind, config, seed)
        test = back_test_of(go_through(races, len(races)))
        worst = max(abs(b.stated - b.happened) for b in test.win_bins if b.starts >= 100)
        print(
            f"{name}: {test.races} races, Brier {test.brier:.3f}, plain rating "
            f"{min(plain_brier(races, rate) for rate in RATES):.3f}, equal chances "
            f"{test.brier_of_equal_chances:.3f}; points off: "
            f"to win {points_off(test.win_bins):.1f} "
            f"({100 * worst:.1f} at worst), to advance {points_off(test.advance_bins):.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
