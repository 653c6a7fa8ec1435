"""Turns a skater's cells into seconds from the gun, and checks that they could be skated."""

import itertools
import statistics
from collections.abc import Sequence

from game.readers.sheets.timed_columns import are_elapsed
from game.readers.times import Timing
from game.rink.model import Conditions, Track
from game.rink.race_kind import kind_of
from game.sport.remarks import Kind, Remark
from game.sport.splits import MAX_MISMATCH, TIMING_TOLERANCE, lap_times
from game.support.errors import Unusable

FASTEST_PACE = 15.0  # m/s over a lap; the best on record is about 14.1
STANDING_START = 2.0  # s that a standing start costs at the least
# The first split, as a share of a flying lap: half a lap from standing takes about 0.8, and a whole
# one from 1.15 for a child to 1.4.
HALF_LAP, WHOLE_LAP, FALLEN = 0.94, 1.07, 1.7
NO_START_MESSAGE = "laps without a standing start are not a race"
RECOVERING = 1.08  # the lap after a fall takes at least this many times the later laps


def without_total(cells: list[Timing]) -> tuple[list[Timing], Timing]:
    """Splits off a last cell that only sums up the laps, or repeats the last elapsed time."""
    times = [cell.time for cell in cells if cell.time]
    if len(times) >= max(len(cells), 4):
        *laps, last = times
        repeats = last == laps[-1] and last > 3 * laps[0]
        if repeats or (abs(last - sum(laps)) <= 0.1 * len(laps) and not are_elapsed([laps])):
            return cells[:-1], cells[-1]
    return cells, Timing()


def fill_from_laps(
    name: str, cells: list[Timing], elapsed: bool, remarks: list[Remark]
) -> list[Timing]:
    """Where cells have both a lap and an elapsed time, fills missing elapsed times from laps."""
    if not (elapsed and any(cell.lap for cell in cells)):
        return cells
    times = [0.0, *(cell.time for cell in cells)]
    slack = max(2.01 * rounding_of(cells), TIMING_TOLERANCE)
    for n, cell in enumerate(cells, 1):
        before, following = times[n - 1], cells[n : n + 1]
        if cell.time is None and cell.lap and before is not None:
            times[n] = before + cell.lap
        elif cell.time is None and following and following[0].time and following[0].lap:
            times[n] = following[0].time - following[0].lap
        elif cell.time and cell.lap and before is not None:
            mismatch = abs(cell.time - before - cell.lap)
            if mismatch > slack:
                remarks.append(Kind.LAP_DISAGREES.of(n, skater=name))
    return [cell._replace(time=time) for cell, time in zip(cells, times[1:], strict=True)]


def rounding_of(cells: list[Timing]) -> float:
    """Returns the step of the cells' last digit [s]."""
    return 0.01 if any(cell.decimals > 1 for cell in cells) else 0.1


def check_triggers(name: str, cells: list[Timing], elapsed: bool, track: Track) -> None:
    for n, (before, cell) in enumerate(itertools.pairwise(cells), 2):
        if cell.time and before.time:
            lap = cell.time - before.time if elapsed else cell.time
            if lap < track.lap / FASTEST_PACE:
                twice = ": was the line triggered twice?" if 0 <= lap < STANDING_START else ""
                raise Unusable(_too_fast(name, n, lap) + twice)


def _too_fast(name: str, split: int, time: float) -> str:
    return f"{name}'s split {split} takes {time:.2f} s, which is faster than anyone skates"


def splits_of(
    name: str,
    cells: list[Timing],
    result: float | None,
    count: int,
    elapsed: bool,
    remarks: list[Remark],
) -> list[float]:
    """Returns the seconds from the gun at each of `count` crossings, up to the first gap. The
    `result` fills one missing lap, and corrects the laps' rounding."""
    times = [cell.time for cell in cells]
    if result and None not in times[:count] and len(times) > count:
        reached = (times[count - 1] or 0) if elapsed else sum(filter(None, times[:count]))
        if abs(reached - result) <= MAX_MISMATCH:  # the later laps are a cool-down
            del times[count:]
    if len(times) > count:
        raise Unusable(f"{name} has {len(times)} splits, where this distance has {count}")
    if result and not elapsed and len(times) == count and times.count(None) == 1:
        rest = result - sum(filter(None, times))
        if rest < 1:
            raise Unusable(f"{name}'s splits reach the result a lap early: was one missed?")
        remarks.append(Kind.WORKED_OUT.of(times.index(None) + 1, skater=name))
        times[times.index(None)] = rest
    known = list(filter(None, itertools.takewhile(bool, times)))
    splits = known if elapsed else list(itertools.accumulate(known))
    if result and not elapsed and len(splits) == count:
        difference = result - splits[-1]
        if abs(difference) <= rounding_of(cells) * (count + 0.01):
            # Each lap's rounding adds up, so the difference is shared among them.
            return [split + difference * n / count for n, split in enumerate(splits, 1)]
    return splits


def check_pace(name: str, splits: list[float], lines: list[float], conditions: Conditions) -> None:
    marks = itertools.pairwise(zip([STANDING_START, *splits], [0.0, *lines], strict=False))
    for n, ((earlier, near), (later, far)) in enumerate(marks, 1):
        if later - earlier < (far - near) / FASTEST_PACE:
            if n == 1:
                raise Unusable(f"{_too_fast(name, n, later)}; {NO_START_MESSAGE}")
            raise Unusable(_too_fast(name, n, later - earlier))
    if splits and splits[-1] > lines[-1] / conditions.rules.slowest_pace:
        raise Unusable(
            f"{name}'s {splits[-1]:g} s is too slow for the distance; times must be in seconds"
        )


def check_start(
    field: Sequence[Sequence[float]], distance: int, sure: bool, track: Track, remarks: list[Remark]
) -> None:
    """Refuses flying laps, or the whole laps of another track, which would pass for a race with a
    poor start. It is `sure` to be a race if the sheet gives both its distance and a result."""
    laps = [lap_times(splits[:5]) for splits in field if len(splits) > 2]
    shares = [times[0] / statistics.median(times[1:]) for times in laps]
    sprint, half_lap = kind_of(distance).flat_out_start, bool(track.laps(distance) % 1)
    if not laps or (sure and not sprint):  # a long race may begin at any pace
        return
    alone = len(laps) == 1
    even = all(HALF_LAP < share < WHOLE_LAP for share in shares)
    steady = sprint or all(max(times) < WHOLE_LAP * min(times) for times in laps)
    if even and steady and not (sure and alone):
        raise Unusable(f"the first lap takes as long as the others; {NO_START_MESSAGE}")
    if sprint and half_lap and min(shares) > HALF_LAP and statistics.median(shares) < FALLEN:
        begins = f"{distance} m on the {track.lap:.2f} m track begins with half a lap"
        getting_going = all(times[1] > RECOVERING * statistics.median(times[2:]) for times in laps)
        if not (getting_going or (sure and alone)):
            raise Unusable(
                f"the first split looks like a whole lap, but {begins}; give the distance, or set "
                "your own track"
            )
        remarks.append(Kind.MISHAP_AT_START.of(distance, track.lap))
