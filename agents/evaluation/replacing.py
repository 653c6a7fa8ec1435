"""A pilot in the place of each skater of a sheet in turn."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from agents.evaluation.win_rates import mean_of, summary
from game.racing.athlete_body import athlete_body
from game.racing.in_place import races_in_place, replaceable, skate_in_place
from game.readers.skipped import Skipped
from game.rebuild.importing import RebuildableRace
from game.recordings.facts import Result
from game.recordings.replay import Header, Replay
from game.rink.model import Body
from game.rink.observation import RinkPilot
from game.rink.optimiser import best_solo
from game.rink.race_kind import kind_of
from game.rink.results import clean_finish, final_places, is_down
from game.rink.state import Phase
from game.settings.config import Config
from game.sport.remarks import sentence
from game.support.parallel import in_parallel

# Each athlete's races by the key of their name, so a namesake's races are among them.
_RacesByName = dict[str, list[tuple[Header, Callable[[], Replay]]]]


@dataclass(frozen=True)
class Replacement:
    """How the pilot did in one athlete's place."""

    race: str
    lane: int
    name: str
    real_time: float  # s
    real_place: int | None
    best_solo_time: float  # s, of the fitted body from the athlete's lane
    time: float | None  # s, of the pilot's clean finish
    place: int  # a race that isn't finished cleanly counts as last
    fell: bool
    fitness_left: float
    remark: str | None

    @property
    def gain(self) -> float | None:
        """Seconds. Only athletes who did not fall are replaced, so a fall is left out here too."""
        return None if self.time is None or self.fell else self.real_time - self.time


@dataclass(frozen=True)
class FittedRace:
    """A real race, with a simulated body fitted to each athlete who can be replaced."""

    id: str
    real: Replay
    athletes: list[Result]
    bodies: list[Body]
    remarks: list[str | None]
    best_solo_times: list[float]
    seed: int

    @property
    def seats(self) -> list[int]:
        return [self.real.header.lanes.index(athlete.lane) for athlete in self.athletes]

    def _ticks(self, pilot: RinkPilot) -> Iterator[np.ndarray]:
        """SKATER [athlete, seat] at the gun and after each tick."""
        seeds = [self.seed] * len(self.seats)
        return skate_in_place(races_in_place(self.real, self.seats, self.bodies, seeds), pilot)

    def states(self, pilot: RinkPilot) -> np.ndarray:
        """SKATER [tick, seat] with `pilot` in the first athlete's place."""
        return np.array([skaters[0].copy() for skaters in self._ticks(pilot)])

    def skated_by(self, pilot: RinkPilot) -> list[Replacement]:
        own = np.arange(len(self.athletes)), self.seats
        fitness, fell = np.ones(len(self.athletes)), np.zeros(len(self.athletes), bool)
        for skaters in self._ticks(pilot):
            racing = skaters["phase"][own] == Phase.RACING
            fitness = np.where(racing, skaters["fitness"][own], fitness)
            fell |= is_down(skaters[own])
        clean, places = clean_finish(skaters)[own], final_places(skaters)[own]
        return [
            Replacement(
                race=self.id,
                lane=athlete.lane,
                name=athlete.name,
                real_time=athlete.time or athlete.splits[-1],
                real_place=athlete.place,
                best_solo_time=round(self.best_solo_times[n], 3),
                time=round(float(skaters["end_time"][own][n]), 3) if clean[n] else None,
                place=int(places[n]) if clean[n] else skaters.shape[1],
                fell=bool(fell[n]),
                fitness_left=round(float(fitness[n]), 3),
                remark=self.remarks[n],
            )
            for n, athlete in enumerate(self.athletes)
        ]


def fitted_races(
    races: list[RebuildableRace], config: Config, seed: int = 0
) -> Iterator[FittedRace | Skipped]:
    known: _RacesByName = defaultdict(list)
    if not all(kind_of(found.race.distance or 0).shows_the_body for found in races):
        for race, replay in zip(races, in_parallel(race.replay for race in races), strict=True):
            if isinstance(replay, Replay):
                for name in {name for r in replay.header.results for name in r.who.names}:
                    known[name].append((replay.header, race.build))
    return in_parallel(
        partial(_fitted, race, known, config, seed + n) for n, race in enumerate(races)
    )


def _fitted(
    race: RebuildableRace, known: _RacesByName, config: Config, seed: int
) -> FittedRace | Skipped:
    real = race.replay()
    if isinstance(real, Skipped):
        return real
    athletes, bodies, remarks, times = replaceable(real.header), [], [], []
    if not athletes:
        return Skipped(race.id, "nobody finished without a fall")
    for athlete in athletes:
        others = [race for name in sorted(athlete.who.names) for race in known.get(name, [])]
        body, remark = athlete_body(real, athlete, others)
        start = athlete.lane, config.rules.mean_reaction
        times.append(best_solo(config.conditions, body, real.header.distance, *start).time)
        bodies.append(body)
        remarks.append(sentence(remark) if remark else None)
    return FittedRace(race.id, real, athletes, bodies, remarks, times, seed)


def _mean_gain(rows: list[Replacement]) -> float | None:
    return mean_of(np.array([row.gain for row in rows if row.gain is not None]))


def figures_of(rows: list[Replacement], control: list[Replacement]) -> dict[str, Any]:
    """`control` is the ordinary script in the same seats."""
    times = np.array([row.time or np.nan for row in rows])
    real = np.array([row.real_time for row in rows])
    lanes, places = np.array([[row.lane, row.place] for row in rows]).T
    return summary(lanes, places, times) | {
        "mean_gain": _mean_gain(rows),
        "control_mean_gain": _mean_gain(control),
        "control_win_rate": mean_of(
            np.array([row.place == 1 and row.time is not None for row in control])
        ),
        "fall_rate": mean_of(np.array([row.fell for row in rows])),
        "replaced_win_rate": mean_of(np.array([row.real_place == 1 for row in rows])),
        "mean_best_solo_gain": mean_of(real - [row.best_solo_time for row in rows]),
    }
