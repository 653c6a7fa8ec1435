"""Paths on the ice that cross the line at the splits.

Going around someone is further, which changes where a skater is at each tick, and so whom they must
go around. The two are worked out in turn until the race is one that could be skated.
"""

import math
from dataclasses import dataclass

import numpy as np

from game.rebuild.oval import Oval, oval_for
from game.rebuild.passing import shifts_apart, staggers
from game.rebuild.timetable import (
    PULLING_UP,
    Timetable,
    at_time,
    distances,
    smoothstep,
    timetable,
)
from game.recordings.replay import RUN_OUT
from game.rink.model import Conditions, Track
from game.rink.state import TICK
from game.rink.track import board_clearance
from game.sport.mishaps import Mishap
from game.sport.result import Result
from game.support.compiler import compiled
from game.support.errors import Unusable

TOP_SPEED = 15.4  # m/s; nobody has been faster on a short track
ELBOW_ROOM = 0.12  # m
BY_THE_BOARDS = 2.3  # m from them at which a skater comes to rest
LEAST_ROUNDS, MOST_ROUNDS = 7, 16


@dataclass(frozen=True)
class Paths:
    places: np.ndarray  # x + iy [tick, seat]
    falls: list[list[tuple[float, float]]]  # for each seat, s of going down and of getting up


def paths_through(
    skaters: list[Result], falls: list[list[Mishap]], distance: int, conditions: Conditions
) -> Paths:
    track = conditions.track
    crossings = len(track.line_crossings(distance))
    end = max(s.splits[-1] + PULLING_UP * (len(s.splits) < crossings) for s in skaters)
    ticks = math.ceil(end / TICK) + RUN_OUT + 1
    tables = [
        timetable(skater.splits, own_falls, len(skater.splits) == crossings, ticks)
        for skater, own_falls in zip(skaters, falls, strict=True)
    ]
    speed = track.lap / min(np.diff(skater.splits).min(initial=math.inf) for skater in skaters)
    # A crowd, or a very fast lap, may be possible only in stricter file or on the shortest line.
    for line_speed, file_gap in ((speed, 1.0), (speed, 1.4), (0, 1.0), (0, 0.5), (0, 1.4)):
        places = _settle(
            skaters, tables, oval_for(track, line_speed), file_gap, distance, conditions
        )
        if places is not None:
            return Paths(places, [table.falls for table in tables])
    raise Unusable("these splits cannot be skated without a collision or an impossible speed")


def _settle(
    skaters: list[Result],
    tables: list[Timetable],
    oval: Oval,
    file_gap: float,
    distance: int,
    conditions: Conditions,
) -> np.ndarray | None:
    """The smoothest of the rounds that can be skated."""
    track, width = conditions.track, conditions.physics.skater_width
    lines = track.line_crossings(distance) / track.lap * oval.length
    counts = np.array([len(skater.splits) for skater in skaters])
    splits = np.array(
        [skater.splits + (0.0,) * (len(lines) - len(skater.splits)) for skater in skaters]
    )
    clocks, aside = np.array([t.clock for t in tables]), np.array([t.aside for t in tables])

    dots = np.abs([track.start_dot(skater.lane, distance) for skater in skaters])
    start = track.laps(distance) % 1 * oval.length
    along = np.array(
        [
            start - back + distances(clock, own[:count], lines[:count] + back)
            for clock, own, count, back in zip(clocks, splits, counts, dots[:, 0], strict=True)
        ]
    )
    on_dots = 1 - smoothstep((along - along[:, :1]) / (oval.length / 4))
    usual = on_dots * (dots[:, 1:] - oval.half_width)
    usual += aside * (1 - on_dots) * (track.rink_width / 2 - BY_THE_BOARDS - oval.half_width)
    stagger = staggers(along, start + lines[counts - 1], oval.length, file_gap)
    along += stagger

    best, least, rink = None, math.inf, track.record()
    for attempt in range(1, MOST_ROUNDS + 1):
        shift = shifts_apart(along, usual, aside, oval.length, width + ELBOW_ROOM)
        places = _places(along, shift, oval)
        roughness = _roughness(places, width, rink)
        if roughness < least:
            best, least = places, roughness
        if best is not None and attempt >= LEAST_ROUNDS:
            break
        _even_out(along, places, stagger, clocks, splits, counts, 2 / (2 + attempt))
    return best


@compiled
def _places(along: np.ndarray, shift: np.ndarray, oval: Oval) -> np.ndarray:
    seats, ticks = along.shape
    places = np.zeros((ticks, seats), np.complex128)
    steps = len(oval.x) - 1
    for seat in range(seats):
        for tick in range(ticks):
            where = along[seat, tick] / oval.length % 1 * steps
            n = min(int(where), steps - 1)
            share, out = where - n, shift[seat, tick]
            heading = oval.heading[n] + share * (oval.heading[n + 1] - oval.heading[n])
            x = oval.x[n] + share * (oval.x[n + 1] - oval.x[n]) + out * math.sin(heading)
            y = oval.y[n] + share * (oval.y[n + 1] - oval.y[n]) - out * math.cos(heading)
            places[tick, seat] = complex(x, y)
    return places


@compiled
def _even_out(
    along: np.ndarray,
    places: np.ndarray,
    stagger: np.ndarray,
    clocks: np.ndarray,
    splits: np.ndarray,
    counts: np.ndarray,
    share: float,
) -> None:
    """Move `along` by `share` towards the timing at which speed on the paths `places` is smooth."""
    seats, ticks = along.shape
    skated, before = np.zeros(ticks), np.zeros(ticks)
    for seat in range(seats):
        for tick in range(ticks):
            before[tick] = along[seat, tick]
            if tick:
                skated[tick] = skated[tick - 1] + abs(places[tick, seat] - places[tick - 1, seat])
        own = splits[seat, : counts[seat]]
        marks = np.zeros(len(own))
        for lap in range(len(own)):
            marks[lap] = at_time(skated, own[lap])
        wanted, n = distances(clocks[seat], own, marks) + stagger[seat], 0
        for tick in range(1, ticks):
            while n < ticks - 2 and skated[n + 1] < wanted[tick]:
                n += 1
            step = skated[n + 1] - skated[n]
            rate = (before[n + 1] - before[n]) / step if step > 1e-3 else 1.0
            there = before[n] + rate * (wanted[tick] - skated[n])
            along[seat, tick] += share * (there - before[tick])


@compiled
def _roughness(places: np.ndarray, width: float, track: Track) -> float:
    """Squared changes of speed, summed; infinite for a race that cannot be skated."""
    ticks, seats = places.shape
    total = 0.0
    for seat in range(seats):
        before = 0.0
        for tick in range(1, ticks):
            place = places[tick, seat]
            speed = abs(place - places[tick - 1, seat]) / TICK
            if speed > TOP_SPEED or board_clearance(track, place.real, place.imag) < width / 2:
                return math.inf
            for other in range(seat):
                apart = place - places[tick, other]
                if apart.real**2 + apart.imag**2 < width * width:
                    return math.inf
            total, before = total + (speed - before) ** 2, speed
    return total
