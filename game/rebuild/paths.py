"""Makes up paths on the ice that cross the finish line at the recorded splits.

Going around someone is further, which changes where a skater is at each tick, and so whom they must
go around. Timing and paths are therefore solved in turn, until the race could be skated.
"""

import math
from dataclasses import dataclass

import numpy as np

from game.rebuild.oval import Oval, oval_for
from game.rebuild.passing import shifts_apart, staggers
from game.rebuild.timetable import (
    STOPPING_TIME,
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
BOARDS_GAP = 2.3  # m from the boards at which a skater comes to rest
MIN_ROUNDS, MAX_ROUNDS = 7, 16


@dataclass(frozen=True)
class Paths:
    positions: np.ndarray  # x + iy [tick, seat]
    falls: list[list[tuple[float, float]]]  # for each seat, the times [s] of falling and getting up


def paths_through(
    skaters: list[Result], falls: list[list[Mishap]], distance: int, conditions: Conditions
) -> Paths:
    """Find everyone's positions at each tick. Raises Unusable if no paths fit the splits."""
    track = conditions.track
    crossings = len(track.line_crossings(distance))
    end = max(s.splits[-1] + STOPPING_TIME * (len(s.splits) < crossings) for s in skaters)
    ticks = math.ceil(end / TICK) + RUN_OUT + 1
    tables = [
        timetable(skater.splits, own_falls, len(skater.splits) == crossings, ticks)
        for skater, own_falls in zip(skaters, falls, strict=True)
    ]
    speed = track.lap / min(np.diff(skater.splits).min(initial=math.inf) for skater in skaters)
    # A crowded or very fast race may be possible only with other gaps, or on the shortest line.
    for line_speed, file_gap in ((speed, 1.0), (speed, 1.4), (0, 1.0), (0, 0.5), (0, 1.4)):
        positions = _solve(
            skaters, tables, oval_for(track, line_speed), file_gap, distance, conditions
        )
        if positions is not None:
            return Paths(positions, [table.falls for table in tables])
    raise Unusable("these splits cannot be skated without a collision or an impossible speed")


def _solve(
    skaters: list[Result],
    tables: list[Timetable],
    oval: Oval,
    file_gap: float,
    distance: int,
    conditions: Conditions,
) -> np.ndarray | None:
    """Iterate, and return the smoothest positions that could be skated, or None if none could."""
    track, width = conditions.track, conditions.physics.skater_width
    lines = track.line_crossings(distance) / track.lap * oval.length
    counts = np.array([len(skater.splits) for skater in skaters])
    splits = np.array(
        [skater.splits + (0.0,) * (len(lines) - len(skater.splits)) for skater in skaters]
    )
    clocks, aside = np.array([t.clock for t in tables]), np.array([t.aside for t in tables])

    starts = np.abs([track.start_dot(skater.lane, distance) for skater in skaters])
    start = track.laps(distance) % 1 * oval.length
    along = np.array(
        [
            start - back + distances(clock, times[:count], lines[:count] + back)
            for clock, times, count, back in zip(clocks, splits, counts, starts[:, 0], strict=True)
        ]
    )
    near_start = 1 - smoothstep((along - along[:, :1]) / (oval.length / 4))
    usual = near_start * (starts[:, 1:] - oval.half_width)
    usual += aside * (1 - near_start) * (track.rink_width / 2 - BOARDS_GAP - oval.half_width)
    stagger = staggers(along, start + lines[counts - 1], oval.length, file_gap)
    along += stagger

    best, lowest, rink = None, math.inf, track.record()
    for attempt in range(1, MAX_ROUNDS + 1):
        shift = shifts_apart(along, usual, aside, oval.length, width + ELBOW_ROOM)
        positions = _positions(along, shift, oval)
        roughness = _roughness(positions, width, rink)
        if roughness < lowest:
            best, lowest = positions, roughness
        if best is not None and attempt >= MIN_ROUNDS:
            break
        _smooth_timing(along, positions, stagger, clocks, splits, counts, 2 / (2 + attempt))
    return best


@compiled
def _positions(along: np.ndarray, shift: np.ndarray, oval: Oval) -> np.ndarray:
    seats, ticks = along.shape
    positions = np.zeros((ticks, seats), np.complex128)
    steps = len(oval.x) - 1
    for seat in range(seats):
        for tick in range(ticks):
            where = along[seat, tick] / oval.length % 1 * steps
            n = min(int(where), steps - 1)
            share, out = where - n, shift[seat, tick]
            heading = oval.heading[n] + share * (oval.heading[n + 1] - oval.heading[n])
            x = oval.x[n] + share * (oval.x[n + 1] - oval.x[n]) + out * math.sin(heading)
            y = oval.y[n] + share * (oval.y[n + 1] - oval.y[n]) - out * math.cos(heading)
            positions[tick, seat] = complex(x, y)
    return positions


@compiled
def _smooth_timing(
    along: np.ndarray,
    positions: np.ndarray,
    stagger: np.ndarray,
    clocks: np.ndarray,
    splits: np.ndarray,
    counts: np.ndarray,
    share: float,
) -> None:
    """Move `along` the fraction `share` of the way to a timing that gives a smooth speed."""
    seats, ticks = along.shape
    skated, before = np.zeros(ticks), np.zeros(ticks)
    for seat in range(seats):
        for tick in range(ticks):
            before[tick] = along[seat, tick]
            if tick:
                step = abs(positions[tick, seat] - positions[tick - 1, seat])
                skated[tick] = skated[tick - 1] + step
        times = splits[seat, : counts[seat]]
        metres = np.zeros(len(times))
        for lap in range(len(times)):
            metres[lap] = at_time(skated, times[lap])
        wanted, n = distances(clocks[seat], times, metres) + stagger[seat], 0
        for tick in range(1, ticks):
            while n < ticks - 2 and skated[n + 1] < wanted[tick]:
                n += 1
            step = skated[n + 1] - skated[n]
            rate = (before[n + 1] - before[n]) / step if step > 1e-3 else 1.0
            there = before[n] + rate * (wanted[tick] - skated[n])
            along[seat, tick] += share * (there - before[tick])


@compiled
def _roughness(positions: np.ndarray, width: float, track: Track) -> float:
    """Return the sum of squared changes of speed, or infinity if the race is impossible."""
    ticks, seats = positions.shape
    total = 0.0
    for seat in range(seats):
        before = 0.0
        for tick in range(1, ticks):
            spot = positions[tick, seat]
            speed = abs(spot - positions[tick - 1, seat]) / TICK
            if speed > TOP_SPEED or board_clearance(track, spot.real, spot.imag) < width / 2:
                return math.inf
            for other in range(seat):
                apart = spot - positions[tick, other]
                if apart.real**2 + apart.imag**2 < width * width:
                    return math.inf
            total, before = total + (speed - before) ** 2, speed
    return total
