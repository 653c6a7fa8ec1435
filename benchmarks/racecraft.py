"""`python -m benchmarks.racecraft [PILOT]`: a whole field of one pilot beside real races."""

import sys

import numpy as np

from agents.evaluation.fields import invent_races, racecraft, real_racecraft, statistics
from agents.pilots import register_pilots
from game.racing.pilots import SHIPPED_AGENT, load_pilot
from game.settings.config_file import load_config

SEEDS = np.arange(5000, 5300)


def main(name: str = SHIPPED_AGENT) -> None:
    register_pilots()
    config, pilot = load_config(), load_pilot(name)
    for distance, seats in ((500, 5), (1000, 5), (1500, 6)):
        races = invent_races(config, config.body(), distance, SEEDS, seats, pilot)
        own, real = racecraft(races), real_racecraft()[str(distance)]
        gaps = 100 * np.subtract(own["leader_wins"], real["leader_wins"])
        print(f"{distance} m: median laps {np.round(statistics(races)['split_median_s'], 2)}")
        print(f"  leader wins, points over the real: {gaps.round()}")
        print(f"  lead changes {own['lead_changes']}, real {real['lead_changes']}")
        print(f"  fell {own['fell']:.1%}, penalised {own['penalised']:.1%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
