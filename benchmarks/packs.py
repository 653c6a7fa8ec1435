"""`python -m benchmarks.packs [SHEET]`: whether packs hold together and come apart as real ones do.

With a sheet of real results, it sets fields of `rival` beside like races of the last season, and of
the earlier ones that their habits were fitted to. Without, it races single pilots among `rival`.
"""

import sys
from pathlib import Path

import numpy as np

from agents.evaluation.fields import InventedRaces, invent_races, racecraft, skated_races
from agents.pilots import register_pilots
from benchmarks.real_seasons import earlier_count, races_in
from game.racing.pilots import RIVAL, load_pilot
from game.rink.bodies import drawn_bodies
from game.season.races import SeasonRace
from game.settings.config import Config
from game.settings.config_file import load_config

SEEDS = np.arange(700_000, 700_500)
FIELDS = {1000: 5, 1500: 6}  # the usual number of starters, by distance
# Real heats mix strengths far more than invented fields do. These rounds are between equals.
EVEN_ROUNDS = "Quarterfinals", "Semifinals", "FinalB"


def watch_bodies(config: Config, seeds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """BODY [race, seat], and which seat is the agent's. That is each in turn, in the usual body.
    The rivals' bodies are drawn, as in Watch."""
    bodies = drawn_bodies(config.body(), config.field.within_a_heat, seeds, config.race.skaters)
    own = np.arange(len(seeds))[:, None] % bodies.shape[1] == np.arange(bodies.shape[1])
    bodies[own] = config.body().record()
    return bodies, own


def among_rivals(config: Config, pilot: str, distance: int, seeds: np.ndarray) -> InventedRaces:
    bodies, own = watch_bodies(config, seeds)
    pilots = [load_pilot(RIVAL), load_pilot(pilot)]
    return skated_races(config, bodies, distance, seeds, pilots, own)


def like_races(season: list[SeasonRace], distance: int, crossings: int) -> InventedRaces:
    """The races of the even rounds and the usual size, in which all finished with every split."""
    splits = np.array(
        [
            [result.splits for result in race.starters]
            for race in (entered.race for entered in season)
            if (race.distance, len(race.starters)) == (distance, FIELDS[distance])
            and race.facts.round in EVEN_ROUNDS
            and all(result.place and len(result.splits) == crossings for result in race.starters)
        ]
    )
    return InventedRaces(splits, *np.zeros((2, *splits.shape[:2]), bool))


def print_figures(label: str, races: InventedRaces) -> None:
    figures = racecraft(races)
    print(f"  {label}: {figures['races']} races, {figures['breakaways']:.1%} with a breakaway")
    print(f"    first to last, s: {figures['first_to_last']}")
    print(f"    the leader wins: {figures['leader_wins']}; {figures['lead_changes']} lead changes")


def main(sheet: str = "") -> None:
    register_pilots()
    config, season = load_config(), races_in(Path(sheet)) if sheet else []
    for distance, seats in FIELDS.items():
        print(f"{distance} m")
        if season:
            crossings, fitted = len(config.track.line_crossings(distance)), earlier_count(season)
            print_figures(RIVAL, invent_races(config, config.body(), distance, SEEDS, seats))
            print_figures("real, fitted", like_races(season[:fitted], distance, crossings))
            print_figures("real, last season", like_races(season[fitted:], distance, crossings))
            continue
        for pilot in ("ddqn", "ddqn_2", "constant"):
            breakaways = racecraft(among_rivals(config, pilot, distance, SEEDS))["breakaways"]
            print(f"  {pilot} among {RIVAL}: {breakaways:.1%} with a breakaway", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
