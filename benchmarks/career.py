"""The late key player's careers, and how the rivals' ways of racing differ.

`python -m benchmarks.career [CAREERS]` prints each one's ranks, as far as its first world meet.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from agents.pilots import register_pilots
from benchmarks.key_player import racer, skate
from game.meets.career import LEVELS, YOU, Career, new_career
from game.meets.career_folder import CareerFolder
from game.meets.folder import MeetFolder
from game.meets.start import MeetStart
from game.meets.training import Focus
from game.racing.invented import STYLES
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.rink.bodies import relative
from game.rink.model import BODY
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.results import final_places, running_places
from game.settings.config import Config
from game.settings.config_file import load_config

MOST_MEETS, RESTS_AFTER, RACES = 25, 4, 400


def sensible(career: Career) -> Focus:
    """For the next distance, with a rest when the legs are heavy and little is left to gain."""
    caught_up = career.condition.strength > LEVELS[career.level].strength
    if career.condition.load >= RESTS_AFTER and caught_up:
        return "rest"
    return "starts" if career.distance() == 500 else "endurance"


def play_meet(folder: MeetFolder, config: Config) -> None:
    while waiting := folder.meet.waiting():
        race = LiveRace(MeetStart.of(folder.meet, waiting[0]), config)
        folder.record(waiting[0], skate(race, racer) if race.is_played else race.run())


def career_of(seed: int, config: Config) -> Career:
    with tempfile.TemporaryDirectory() as path:
        folder = CareerFolder.begin(new_career("Key Player", seed, config), Path(path))
        for _ in range(MOST_MEETS):
            last = folder.career.at_the_top
            folder.train(sensible(folder.career))
            play_meet(folder.open_meet(config), config)
            folder.count_finished_meet()
            if last:
                break
        return folder.career


def print_styles(config: Config, distance: int) -> None:
    """One of each and a second all-rounder, in every lane in turn."""
    pilots = [load_pilot(name) for name, _ in STYLES.values()]
    kinds = np.array(
        [relative(config.body(), 1, burst).record() for _, burst in STYLES.values()], BODY
    )
    random = np.random.default_rng(0)
    seating = random.permuted(np.tile([0, 0, 1, 2, 3], (RACES, 1)), axis=1)
    races = Races.at_start(config.conditions, distance, np.arange(RACES), kinds[seating])
    places = [running_places(now) for now in PilotedRaces(races, pilots, seating).ticks()]
    early, middle, won = places[70], places[distance * 5 // 12], final_places(races.skaters) == 1
    for n, style in enumerate(STYLES):
        own = seating == n
        print(
            f"{distance:>4} m  {style:<14} leads after 7 s {np.mean(early[own] == 1):4.0%}, "
            f"about halfway {np.mean(middle[own] == 1):4.0%}, wins {won[own].mean():4.0%}"
        )


def main() -> None:
    register_pilots()
    config = load_config()
    for distance in (500, 1000, 1500):
        print_styles(config, distance)
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 5):
        past = career_of(2000 + 10 * seed, config).past
        levels = (
            f"{level.name} {[meet.showings[YOU].rank for meet in past if meet.level == n]}"
            for n, level in enumerate(LEVELS)
        )
        print(", ".join(levels), flush=True)


if __name__ == "__main__":
    main()
