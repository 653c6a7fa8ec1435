"""One pilot against a scripted field in the same body, lane after lane."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from agents.rink.scripted import ScriptedPilot
from game.config import Config
from game.rink.observation import RinkPilot, choose_actions
from game.rink.race import Races
from game.rink.results import clean_finish, final_places

RACES_AT_ONCE = 500


@dataclass(frozen=True)
class Evaluation:
    races: int
    clean_finish_rate: float
    win_rate: float
    win_rate_by_lane: list[float | None]  # None for a lane that had no race
    best_time: float | None  # s, over clean finishes
    mean_time: float | None
    mean_place: float  # a race that isn't finished cleanly counts as last
    rivals_clean_finish_rate: float | None


def evaluate(
    pilot: RinkPilot,
    config: Config,
    distance: float,
    seeds: np.ndarray,
    on_races_done: Callable[[int], None] = lambda _: None,
) -> Evaluation:
    bodies = config.same_bodies()
    seats = np.arange(len(seeds)) % len(bodies)
    own = seats[:, None] == np.arange(len(bodies))
    batches = []
    for first in range(0, len(seeds), RACES_AT_ONCE):
        batch = slice(first, first + RACES_AT_ONCE)
        races = Races.at_start(config.conditions, distance, seeds[batch], bodies)
        while races.racing.any():
            races.step(choose_actions(races, [ScriptedPilot(), pilot], own[batch]))
        batches.append(races.skaters)
        on_races_done(len(races.skaters))
    skaters = np.concatenate(batches)

    clean = clean_finish(skaters)
    places = final_places(skaters)[own]
    times = skaters["end_time"][own & clean]
    return Evaluation(
        races=len(seeds),
        clean_finish_rate=float(clean[own].mean()),
        win_rate=float((places == 1).mean()),
        win_rate_by_lane=[_mean(places[seats == seat] == 1) for seat in range(len(bodies))],
        best_time=round(float(times.min()), 3) if len(times) else None,
        mean_time=_mean(times),
        mean_place=float(np.where(clean[own], places, len(bodies)).mean()),
        rivals_clean_finish_rate=_mean(clean[~own]),
    )


def _mean(values: np.ndarray) -> float | None:
    return round(float(values.mean()), 4) if len(values) else None
