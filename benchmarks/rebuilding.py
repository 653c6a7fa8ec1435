"""`python -m benchmarks.rebuilding`: how well races are rebuilt, and bodies fitted."""

from functools import partial

import numpy as np

from agents.pilots import register_pilots
from game.racing.pilots import load_pilot
from game.rebuild.rebuild import rebuild
from game.settings.config_file import load_config
from game.support.parallel import in_parallel
from tests.rebuilt import faults, invented, ordinary_error, planted_error, take_overs


def main() -> None:
    register_pilots()
    config, random = load_config(), np.random.default_rng(0)
    for distance, seats, count in ((500, 5, 200), (1000, 5, 40), (1500, 7, 40)):
        races = invented(config, count, distance, seats)
        replays = [rebuild(race, config) for race in races]
        worst = np.array([faults(*pair) for pair in zip(races, replays, strict=True)])
        clean = np.concatenate([take_overs(r, load_pilot("ddqn"), 35, random) for r in replays])
        print(
            f"{len(races)} races of {distance} m: splits within {worst[:, 0].max():.4f} s, "
            f"top speed {worst[:, 1].max():.2f} m/s, changing by {worst[:, 2].max():.2f} a tick, "
            f"{worst[:, 3].min():.2f} m apart; {clean.mean():.2%} of {len(clean)} take-overs clean"
        )
    for fit, error in (("weakest", planted_error), ("ordinary", ordinary_error)):
        errors = np.array(list(in_parallel(partial(error, config, n) for n in range(1000, 1200))))
        errors = errors[np.isfinite(errors)]
        print(
            f"{len(errors)} planted bodies, by the {fit} fit: {(abs(errors) < 0.5).sum()} within "
            f"0.5%, mean {errors.mean():+.2f}%, median {np.median(errors):+.2f}%, "
            f"standard deviation {errors.std():.2f}%"
        )


if __name__ == "__main__":
    main()
