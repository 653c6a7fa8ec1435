"""The forecast on real results, beside a plain Plackett-Luce rating with a lane term.

`python -m benchmarks.forecast SHEET`. Both go forward in time, and are scored on the sheet's last
season. The plain rating gets the best of several learning rates, with hindsight.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.real_seasons import earlier_count, races_in
from game.season.back_test import back_test_of, calibration_error, run_trials
from game.season.estimates import order_derivatives
from game.season.races import SeasonRace

RATES, LANE_RATE = (0.1, 0.2, 0.3, 0.45, 0.7, 1.0), 0.02


def plain_brier(races: list[SeasonRace], rate: float, first: int = 0) -> float:
    """Of the races from the `first` on."""
    ratings, scores = defaultdict[object, float](float), []
    for n, race in enumerate(races):
        results, distance = [r for r in race.race.results if r.status != "DNS"], race.race.distance
        terms = [
            (a, ("lane", distance, r.lane)) for a, r in zip(race.athletes, results, strict=False)
        ]
        strengths = np.array([ratings[athlete] + ratings[lane] for athlete, lane in terms])
        won, odds = np.array([result.place == 1 for result in results]), np.exp(strengths)
        if won.any() and len(won) > 2 and n >= first:
            scores.append(((odds / odds.sum() - won) ** 2).sum())
        placed = sum(result.place is not None for result in results)
        if placed > 1:
            for (athlete, lane), (slope, _) in zip(
                terms, order_derivatives(strengths[:placed].tolist()), strict=False
            ):
                ratings[athlete] += rate * slope
                ratings[lane] += LANE_RATE * slope
    return float(np.mean(scores))


def main() -> None:
    races = races_in(Path(sys.argv[1]))
    first = earlier_count(races)
    tried = run_trials(races, len(races), tested=len(races) - first)
    for distance in (0, 500, 1000, 1500):
        test = back_test_of([each for each in tried if distance in (0, each.distance)])
        worst = max(abs(b.stated - b.happened) for b in test.advance_bins)
        print(
            f"{distance or 'all'}: to win, {test.races} races: favourite {test.picked:.1%}, Brier "
            f"{test.brier:.4f}, equal chances {test.brier_of_equal_chances:.3f}, "
            f"{calibration_error(test.win_bins):.1f} points off\n"
            f"  to go through, {test.qualifying_races} races: Brier {test.advance_brier:.4f}, "
            f"the first two {test.advance_brier_of_first_two:.4f} "
            f"({1 - test.advance_brier / test.advance_brier_of_first_two:.1%} better), "
            f"{calibration_error(test.advance_bins):.1f} points off ({100 * worst:.1f} at worst)"
        )
    print(f"the plain rating: Brier {min(plain_brier(races, rate, first) for rate in RATES):.3f}")


if __name__ == "__main__":
    main()
