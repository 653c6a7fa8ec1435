"""One pilot against a field of another in the same body, lane after lane."""

from collections.abc import Callable
from typing import Any

import numpy as np

from agents.scripts.scripted import ScriptedPilot
from game.rink.observation import RinkPilot
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.results import clean_finish, final_places, is_down
from game.rink.state import Foul
from game.settings.config import Config

RACES_AT_ONCE = 500


def evaluate(
    pilot: RinkPilot,
    config: Config,
    distance: float,
    seeds: np.ndarray,
    bodies: np.ndarray | None = None,
    rivals: RinkPilot | None = None,
    on_races_done: Callable[[int], None] = lambda _: None,
) -> dict[str, Any]:
    """`bodies` is BODY [seat]; by default the usual field in the usual body. `rivals` skates the
    other seats; by default the best script."""
    field = config.same_bodies() if bodies is None else bodies

    def start(seeds: np.ndarray) -> Races:
        return Races.at_start(config.conditions, distance, seeds, field)

    pilots = [rivals or ScriptedPilot(), pilot]
    return lane_after_lane(pilots, start, len(field), seeds, config, on_races_done)


def lane_after_lane(
    pilots: list[RinkPilot],
    start: Callable[[np.ndarray], Races],
    lanes: int,
    seeds: np.ndarray,
    config: Config,
    on_races_done: Callable[[int], None],
) -> dict[str, Any]:
    """The record of the second pilot among the first. `start` lines up races with given seeds."""
    seats = np.arange(len(seeds)) % lanes
    own = seats[:, None] == np.arange(lanes)
    batches, fell = [], np.zeros(own.shape, bool)
    for first in range(0, len(seeds), RACES_AT_ONCE):
        batch = slice(first, first + RACES_AT_ONCE)
        races = start(seeds[batch])
        for skaters in PilotedRaces(races, pilots, own[batch]).ticks():
            fell[batch] |= is_down(skaters)
        batches.append(races.skaters)
        on_races_done(len(races.skaters))
    skaters = np.concatenate(batches)

    clean = clean_finish(skaters)
    places = np.where(clean, final_places(skaters), lanes)[own]
    times = np.where(clean, skaters["end_time"], np.nan)[own]
    return summary(seats + 1, places, times) | {
        "advance_rate": mean_of(clean[own] & (places <= config.rules.qualifying_places)),
        "penalty_rate": mean_of(skaters["foul"][own] != Foul.NONE),
        "fall_rate": mean_of(fell[own]),
        "rivals_penalty_rate": mean_of(skaters["foul"][~own] != Foul.NONE),
        "rivals_clean_finish_rate": mean_of(clean[~own]),
    }


def summary(lanes: np.ndarray, places: np.ndarray, times: np.ndarray) -> dict[str, Any]:
    """A race that wasn't finished cleanly has a time of NaN, and the last place."""
    clean = np.isfinite(times)
    wins = clean & (places == 1)
    return {
        "races": len(lanes),
        "clean_finish_rate": mean_of(clean),
        "win_rate": mean_of(wins),
        "win_rate_by_lane": [mean_of(wins[lanes == lane]) for lane in range(1, lanes.max() + 1)],
        "best_time": round(float(times[clean].min()), 3) if clean.any() else None,
        "mean_time": mean_of(times[clean]),
        "mean_place": mean_of(places),
    }


def mean_of(values: np.ndarray) -> float | None:
    return round(float(values.mean()), 4) if len(values) else None
