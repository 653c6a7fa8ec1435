"""`python -m benchmarks.heat_strength SHEET`: how far apart a planned heat's bodies should be.

For real heats from before the sheet's last season, one starter's simulated share of the first two
places is set beside the forecast's, at several values of STRENGTH_PER_SCORE.
"""

import sys
from pathlib import Path

import numpy as np

from agents.pilots import register_pilots
from benchmarks.real_seasons import earlier_count, races_in
from game.coaching.next_race import NextRace
from game.coaching.plans import compare_plans
from game.coaching.season_heat import MOST_APART
from game.racing.pilots import SHIPPED_AGENT
from game.rink.bodies import relative
from game.rink.model import MAX_SEATS
from game.season.forecast import Learning, drawn_chances
from game.season.form import starters_of
from game.settings.config import Config
from game.settings.config_file import load_config

TRIED, HEATS, RACES = (0.005, 0.01, 0.02, 0.035), 30, 10  # the last for each plan


def simulated(
    form: np.ndarray, lane: int, distance: int, per_score: float, config: Config
) -> float:
    """`form` is by lane."""
    apart = np.clip(per_score * (form - form.mean()), -MOST_APART, MOST_APART)
    seated = {
        n: (f"Lane {n}", relative(config.body(), 1 + own, 1.0)) for n, own in enumerate(apart, 1)
    }
    pilots = dict.fromkeys(seated, SHIPPED_AGENT)
    heat = NextRace(distance, lane, seated[lane], len(form), (), seated, pilots)
    return float(np.mean([each.top_two.value for each in compare_plans(heat, config, count=RACES)]))


def main() -> None:
    register_pilots()
    races, config, learning, gaps = races_in(Path(sys.argv[1])), load_config(), Learning(), []
    random, count = np.random.default_rng(0), earlier_count(races)
    fitting = [n for n in range(count // 2, count) if 4 <= len(starters_of(races[n])) <= MAX_SEATS]
    drawn = random.choice(fitting, HEATS, replace=False)
    for n, entered in enumerate(races[:count]):
        if n in drawn and (distance := entered.race.distance):
            starters = sorted(starters_of(entered), key=lambda starter: starter.lane or 0)
            known = learning.forecaster.prospects(starters, distance)
            seat = int(random.integers(len(starters)))
            forecast = drawn_chances(known.scores, known.doubts, known.risks, 2).advance[seat]
            gaps.append(
                [simulated(known.form, seat + 1, distance, own, config) - forecast for own in TRIED]
            )
        learning.learn(entered)
    for value, own in zip(TRIED, np.transpose(gaps), strict=True):
        print(
            f"{value}: {100 * abs(own).mean():.1f} points from the forecast, "
            f"{100 * own.mean():+.1f} on average"
        )


if __name__ == "__main__":
    main()
