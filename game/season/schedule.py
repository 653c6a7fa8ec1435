"""The laps for a target time, in the shape of real races or of the athlete's own.

A shape is the logarithm of each lap's share of the time. `benchmarks.schedules` fits and scores it.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from game.readers.times import timing_of
from game.rink.model import Conditions, Track
from game.season.training import Training
from game.sport.laps import LAP, clean_results, laps_of
from game.sport.splits import lap_times
from game.sport.training import Opening
from game.sport.words import clock_text, counted
from game.support import paths
from game.support.errors import UserError

# The men's world records, roughly, in s by metres. The first figure is what a standing start costs.
RECORDS = {0: 2.8, 500: 39.5, 1000: 80.9, 1500: 127.9}
BEYOND_THE_RECORD = 0.03  # the share of a record by which a target may be faster
SPRINT = 600  # m up to which every race is skated flat out
NEAR_THEIR_BEST = 0.02  # A longer race shows an athlete's shape only this near their best time.
USUAL_WEIGHT = 5  # own races that the usual shape counts as
LATEST = 12  # own races that count
HEADINGS = "Lap", "Time", "From the gun"

Laps = Sequence[float]  # s


class Shape(NamedTuple):
    """That of real races at one distance. Slower ones differ, within the `times` [s] fitted."""

    at_fastest: list[float]
    per_log_time: list[float]
    times: list[float]

    def at(self, time: float) -> np.ndarray:
        slower = np.log(np.clip(time, self.times[0], self.times[1]) / self.times[0])
        return np.asarray(self.at_fastest + slower * np.array(self.per_log_time))


@cache
def real_shapes() -> dict[int, Shape]:
    shapes = json.loads(paths.REAL_SHAPES.read_text(encoding="utf-8"))["shapes"]
    return {int(distance): Shape(**shape) for distance, shape in shapes.items()}


def shape_of(laps: Laps) -> np.ndarray:
    return np.asarray(np.log(laps) - np.log(sum(laps)))


def _usual_shape(
    distance: int, time: float, track: Track, shapes: Mapping[int, Shape]
) -> np.ndarray:
    """Another distance takes the flying laps of the nearest real one, and the cost of its start."""
    nearest = min(shapes, key=lambda real: abs(real - distance))
    real = np.exp(shapes[nearest].at(time * nearest / distance))
    first = track.line_crossings(distance)[0] / track.lap
    count, real_first = len(track.line_crossings(distance)), round(2 * nearest / LAP) / 2 % 1 or 1
    flying = np.interp(np.linspace(1, len(real) - 1, count - 1), range(len(real)), real)
    return shape_of([real[0] + (first - real_first) * real[1], *flying])


@dataclass(frozen=True)
class Schedule:
    distance: int  # m
    time: float  # s
    laps: tuple[float, ...]  # s; they add up to the time
    own: int  # how many of the athlete's races and repetitions shaped it

    @property
    def splits(self) -> tuple[float, ...]:
        return tuple(round(split, 3) for split in accumulate(self.laps))

    @property
    def decimals(self) -> int:
        return 2 if round(self.time, 2) == self.time else 3

    @property
    def rows(self) -> list[list[str]]:
        """The cells under HEADINGS. The splits are rounded first, so that the laps still add up."""
        splits = [*(round(split, 2) for split in self.splits[:-1]), self.time]
        times = zip(lap_times(splits), splits, strict=True)
        return [
            [str(n), *(clock_text(time, self.decimals) for time in pair)]
            for n, pair in enumerate(times, 1)
        ]

    @property
    def title(self) -> str:
        return f"{self.distance} m in {clock_text(self.time, self.decimals)}"

    @property
    def basis(self) -> str:
        real = (
            "international races" if self.distance <= SPRINT else "the fastest international races"
        )
        if not self.own:
            return f"The laps have the shape of {real}."
        share = self.own / (self.own + USUAL_WEIGHT)
        return (
            f"The shape is {share:.0%} the athlete's own, from {counted(self.own, 'time')} at this "
            f"distance, and the rest is that of {real}."
        )


def target_time(text: str, place: str) -> float:
    """Reads a time that the user typed. `place` says where, for the message."""
    timing = timing_of(text.strip()[:100])
    if not timing.time or timing.lap or "-" in text:
        raise UserError(f"{place}: '{text[:40]}' is not a time; write it as 45.5 or 1:32.4")
    return round(timing.time, 3)


def check_possible(distance: int, time: float, conditions: Conditions) -> None:
    longest = max(RECORDS)
    record = np.interp(distance, [*RECORDS], [*RECORDS.values()]) * max(distance / longest, 1)
    fastest, slowest = (1 - BEYOND_THE_RECORD) * record, distance / conditions.rules.slowest_pace
    if not fastest <= time <= slowest:
        why = "is far beyond the world's best" if time < fastest else "is too slow to be a race"
        raise UserError(
            f"{distance} m in {clock_text(time, 2)} {why}. Give a time from "
            f"{clock_text(np.ceil(10 * fastest) / 10, 1)} to {clock_text(np.floor(slowest), 1)}."
        )


def own_laps(training: Training, distance: int, track: Track) -> list[Laps]:
    """Returns the laps of their races without a fall, and of their repetitions from a start."""
    athlete = training.member.person.id if training.member.person else 0
    crossings = track.line_crossings(distance)
    opening = Opening.HALF_LAP if crossings[0] < 0.75 * track.lap else Opening.WHOLE_LAP
    found = [
        (each.day, laps_of(own))
        for each in training.races
        if each.race.distance == distance
        and (own := each.result_of(athlete)) in clean_results(each.race)
    ]
    reps = (
        rep for rep in training.reps if rep.opening == opening and rep.total and not rep.odd_laps
    )
    found += [(rep.date, list(filter(None, rep.laps))) for rep in reps]
    found.sort(key=lambda pair: pair[0])
    return [laps for _, laps in found if len(laps) == len(crossings) and min(laps) > 0]


def schedule_for(
    distance: int,
    time: float,
    conditions: Conditions,
    history: Sequence[Laps] = (),
    shapes: Mapping[int, Shape] | None = None,
) -> Schedule:
    """`history` has the athlete's own laps at that distance, the earliest first."""
    track, shapes = conditions.track, shapes or real_shapes()
    track.laps(distance)
    check_possible(distance, time, conditions)
    if distance > SPRINT and history:
        best = min(map(sum, history))
        history = [laps for laps in history if sum(laps) <= (1 + NEAR_THEIR_BEST) * best]
    history, shape = history[-LATEST:], _usual_shape(distance, time, track, shapes)
    if history:
        own = [
            shape_of(laps) - _usual_shape(distance, sum(laps), track, shapes) for laps in history
        ]
        shape = shape + np.median(own, axis=0) * len(own) / (len(own) + USUAL_WEIGHT)
    splits = (time * np.exp(shape).cumsum() / np.exp(shape).sum()).round(3).tolist()
    laps = lap_times([*splits[:-1], time])
    return Schedule(distance, time, tuple(round(lap, 3) for lap in laps), len(history))
