"""`python -m benchmarks.referee`: whether fouling is punished, and whether it pays."""

import itertools

import numpy as np

from agents.pilots import DIRTY, register_pilots
from game.racing.pilots import RIVAL, SCRIPTED, load_pilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.results import final_places
from game.settings.config import Config
from game.settings.config_file import load_config

RACES = 500


def record(config: Config, pilot: str, rivals: str, distance: int, count: int) -> list[float]:
    """The shares of races in which `pilot` won, was penalised, and had a rival penalised for
    fouling it. It takes each lane in turn, and all have the same body."""
    seats = np.arange(count) % config.race.skaters
    own = seats[:, None] == np.arange(config.race.skaters)
    races = Races.at_start(config.conditions, distance, range(count), config.same_bodies())
    pilots = [load_pilot(rivals), load_pilot(pilot)]
    *_, final = PilotedRaces(races, pilots, own).ticks()
    blamed_for_it = (final["fouled"] == seats[:, None]).any(1)
    counted = final_places(final)[own] == 1, final["foul"][own] != 0, blamed_for_it
    return [float(np.mean(each)) for each in counted]


def main() -> None:
    register_pilots()
    config = load_config()
    for distance, pilot in itertools.product((500, 1000, 1500), (SCRIPTED, *DIRTY)):
        won, penalised, victims = record(config, pilot, RIVAL, distance, RACES)
        print(
            f"{distance:>4} m  {pilot:<14}won {won:.1%}, penalised {penalised:.1%}, "
            f"a rival penalised for fouling it {victims:.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
