"""A pilot in the place of each skater of a sheet in turn."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from agents.rink.evaluation import mean_of, summary
from game.config import Config
from game.records.importing import Found, in_parallel
from game.records.replay import Header, Replay
from game.records.rerun import athlete_body, races_in_place, replaceable
from game.records.timed import Skipped
from game.rink.model import SEED_LIMIT, SPRINT
from game.rink.observation import RinkPilot, choose_actions
from game.rink.optimiser import best_solo
from game.rink.results import clean_finish, final_places

_Known = dict[str, list[tuple[Header, Callable[[], Replay]]]]  # each athlete's races, by name


@dataclass(frozen=True)
class Replacement:
    race: str
    lane: int
    name: str
    real_time: float  # s
    real_place: int | None
    best_solo_time: float  # s, of the fitted body from the athlete's lane
    time: float | None  # s, of the pilot's clean finish
    place: int  # a race that isn't finished cleanly counts as last
    remark: str | None


def replace_skaters(
    pilot: RinkPilot, races: list[Found], config: Config, seed: int
) -> Iterator[list[Replacement] | Skipped]:
    """Race after race."""
    known: _Known = defaultdict(list)
    for race, replay in zip(races, in_parallel(race.replay for race in races), strict=True):
        if isinstance(replay, Replay):
            for athlete in replaceable(replay.header):
                known[athlete.name.casefold()].append((replay.header, race.build))
    seeds = np.random.default_rng(seed).integers(SEED_LIMIT - 8, size=len(races)).tolist()
    return in_parallel(
        partial(_one_race, pilot, race, known, config, own)
        for race, own in zip(races, seeds, strict=True)
    )


def _one_race(
    pilot: RinkPilot, race: Found, known: _Known, config: Config, seed: int
) -> list[Replacement] | Skipped:
    real = race.replay()
    if isinstance(real, Skipped):
        return real
    header, athletes = real.header, replaceable(real.header)
    if not athletes:
        return Skipped(race.id, "nobody finished without a fall")
    fits = [
        athlete_body(
            real, a, config.body(), known[a.name.casefold()] if header.distance >= SPRINT else []
        )
        for a in athletes
    ]
    seats = [header.lanes.index(athlete.lane) for athlete in athletes]
    races = races_in_place(real, seats, [body for body, _ in fits], [seed + n for n in seats])
    own = np.arange(len(seats)), seats
    while races.racing.any():
        races.step(choose_actions(races, [pilot], np.zeros(races.skaters.shape, int)))
    clean, places = clean_finish(races.skaters)[own], final_places(races.skaters)[own]
    reaction = config.rules.mean_reaction
    return [
        Replacement(
            race=race.id,
            lane=athlete.lane,
            name=athlete.name,
            real_time=athlete.splits[-1],
            real_place=athlete.place,
            best_solo_time=round(
                best_solo(config.conditions, body, header.distance, athlete.lane, reaction).time, 3
            ),
            time=round(float(races.skaters["end_time"][own][n]), 3) if clean[n] else None,
            place=int(places[n]) if clean[n] else max(len(header.entries), 2),
            remark=remark,
        )
        for n, (athlete, (body, remark)) in enumerate(zip(athletes, fits, strict=True))
    ]


def figures_of(replacements: Iterable[Replacement]) -> dict[str, Any]:
    rows = list(replacements)
    times = np.array([row.time or np.nan for row in rows])
    real = np.array([row.real_time for row in rows])
    lanes, places = np.array([[row.lane, row.place] for row in rows]).T
    return summary(lanes, places, times) | {
        "mean_gain": mean_of((real - times)[np.isfinite(times)]),
        "replaced_win_rate": mean_of(np.array([row.real_place == 1 for row in rows])),
        "mean_best_solo_gain": mean_of(real - [row.best_solo_time for row in rows]),
    }
