"""Pilots alone on the ice, beside the optimiser. `python -m benchmarks.solo` prints the figures."""

import numpy as np

from agents.pilots import register_pilots
from game.racing.pilots import load_pilot
from game.rink.actions import DIRECTION_OF, EFFORT_OF
from game.rink.optimiser import best_solo
from game.rink.state import TICK
from game.settings.config import Config
from game.settings.config_file import load_config
from tests.ice import race_out

BODIES = ("junior", "elite", "world_class")


def alone(config: Config, pilot: str, body: str, distance: int) -> tuple[float, ...]:
    """The % by which `pilot` is slower than the optimiser, and its changes of direction and of
    effort in a second. The pilot "optimiser" is that itself."""
    solo = best_solo(config.conditions, config.body(body), distance)
    actions, time = solo.actions, solo.time
    if pilot != "optimiser":
        states = race_out(solo.start, [load_pilot(pilot)])[:, 0, 0]
        actions, time = states["action"], np.inf if states["foul"][-1] else states["end_time"][-1]
    changes = (np.mean(np.diff(part[actions]) != 0) / TICK for part in (DIRECTION_OF, EFFORT_OF))
    return 100 * (time / solo.time - 1), *changes


def main() -> None:
    register_pilots()
    config = load_config()
    for pilot in ("ddqn", "scripted", "optimiser"):
        for distance in (500, 1000, 1500):
            slower, turns, efforts = np.transpose(
                [alone(config, pilot, b, distance) for b in BODIES]
            )
            print(
                f"{pilot:<10}{distance:>5} m: {slower.round(2)} % slower for {', '.join(BODIES)}; "
                f"{turns.mean():.1f} turns and {efforts.mean():.1f} changes of effort a second"
            )


if __name__ == "__main__":
    main()
