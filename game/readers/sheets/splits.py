"""Makes a race of a group of readings, with a remark on whatever it had to assume."""

import itertools
import math
import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

from game.errors import Unusable, UserError
from game.readers.cells import is_blank
from game.readers.sheets.grouping import Group, repeated, who
from game.readers.sheets.layouts import Reading
from game.readers.times import Timing, number_of, timing_of
from game.records.timed import TimedRace, TimedSkater
from game.rink.model import MAX_SEATS, Conditions, Track
from game.sport.athlete import unnamed
from game.sport.result import Status

USUAL_DISTANCES = (500, 1000, 1500, 3000, 5000)
FASTEST_PACE = 15.0  # m/s over a lap; the best on record is about 14.1
STANDING_START = 2.0  # s that it costs at the least
WHOLE_FIRST_LAP = 1.2  # times the second split from which a sprint's first is no half lap
LONGEST_NAME = 80


@dataclass
class _Skater:
    name: str
    lane: float | None
    cells: list[Timing]  # by split, up to the last that has a time
    result: Timing
    status: Status | None
    running_result: bool  # the result came with a lap's row, so it may be only the time so far


def race_of(group: Group, name: str, conditions: Conditions, usual: int | None) -> TimedRace:
    words = " ".join((*group.labels, group.heading)).lower()
    if group.fault:
        raise Unusable(group.fault)
    if "relay" in words:
        raise Unusable("it is a relay")
    if again := repeated(group.readings):
        twice = f"lane {again.lane}" if number_of(again.lane) else again.name or "a lap"
        raise Unusable(
            f"{twice} appears twice (row {again.row.number}): two races under one heading?"
        )
    by_skater = defaultdict(list)
    for reading in group.readings:
        by_skater[who(reading)].append(reading)
    if len(by_skater) > MAX_SEATS:
        raise Unusable(
            f"it has {len(by_skater)} skaters, and a race has at most {MAX_SEATS}; "
            "a Race or Heat column tells races apart"
        )
    skaters = [_merged(readings) for readings in by_skater.values()]
    remarks: list[str] = []
    lanes = _lanes(skaters, remarks)
    for skater, lane in zip(skaters, lanes, strict=True):
        skater.name = skater.name or unnamed(lane)
    if not any(skater.cells for skater in skaters):
        raise Unusable("it has no splits")

    track, elapsed = conditions.track, _are_elapsed(skaters, conditions.track)
    distance = _distance(group, words, usual, skaters, track, remarks)
    lines = track.line_crossings(distance).tolist()
    timed = []
    for skater, lane in zip(skaters, lanes, strict=True):
        splits, status = _splits(skater, len(lines), elapsed, remarks)
        _check_pace(skater.name, splits, lines, conditions)
        timed.append(TimedSkater(lane, skater.name, tuple(round(s, 4) for s in splits), status))
    if not any(skater.splits for skater in timed):
        raise Unusable("nobody has a first split")
    _check_first_lap(timed, distance, track)
    timed.sort(key=lambda skater: skater.lane)
    return TimedRace(name, distance, tuple(timed), tuple(remarks), "invented" in words)


def _merged(readings: list[Reading]) -> _Skater:
    name = Counter(reading.name for reading in readings).most_common(1)[0][0][:LONGEST_NAME]
    cells: dict[int, Timing] = {}
    result = Timing()
    for reading in sorted(readings, key=lambda reading: min(reading.times, default=math.inf)):
        # A result such as +0.07 is a gap to the winner, which the splits give anyway.
        stated = "" if reading.result.startswith("+") else reading.result
        for cell in (*reading.times.values(), stated):
            if not timing_of(cell).readable:
                raise Unusable(f"row {reading.row.number}: '{cell[:40]}' is not a time")
        cells |= {index: timing_of(cell) for index, cell in reading.times.items()}
        result = result if is_blank(stated) else timing_of(stated)
    marks = (
        result.status,
        *(r.status for r in readings),
        *(cell.status for cell in cells.values()),
    )
    timed = [index for index, cell in cells.items() if cell.time]
    laps = [cells.get(index, Timing()) for index in range(max(timed, default=-1) + 1)]
    if result.time is None and _ends_in_its_total(laps):
        result = laps.pop()
    running = not readings[0].whole and len({reading.result for reading in readings}) > 1
    lane = number_of(readings[0].lane) or None
    return _Skater(name, lane, laps, result, next(filter(None, marks), None), running)


def _ends_in_its_total(cells: list[Timing]) -> bool:
    """Whether the last time only sums up the laps before it, or repeats the last elapsed one."""
    times = [cell.time for cell in cells if cell.time]
    if len(times) < max(len(cells), 4):
        return False
    *laps, last = times
    repeats = last == laps[-1] and last > 3 * laps[0]
    return repeats or abs(last - sum(laps)) <= 0.1 * len(laps)


def _lanes(skaters: list[_Skater], remarks: list[str]) -> list[int]:
    for skater in skaters:
        if skater.lane is not None and skater.lane not in range(1, MAX_SEATS + 1):
            raise Unusable(f"lane {skater.lane:g} is not one of 1 to {MAX_SEATS}")
    taken = {skater.lane for skater in skaters}
    free = (lane for lane in range(1, MAX_SEATS + 1) if lane not in taken)
    lanes = [int(skater.lane or next(free)) for skater in skaters]
    if taken == {None} and len(skaters) > 1:
        remarks.append("No lanes are given: skaters start in the sheet's order")
    elif len(skaters) > 1:
        guessed = [
            (s, lane) for s, lane in zip(skaters, lanes, strict=True) if not s.lane and s.cells
        ]
        remarks += [f"{skater.name} has no lane: put in lane {lane}" for skater, lane in guessed]
        remarks += [f"Nobody is in lane {n}" for n in range(1, max(lanes)) if n not in lanes]
    return lanes


def _are_elapsed(skaters: list[_Skater], track: Track) -> bool:
    """Elapsed times grow by a whole lap each time; lap times do so only at a fall."""
    steps = [
        later.time - earlier.time > 0.6 * track.lap / FASTEST_PACE
        for skater in skaters
        for earlier, later in itertools.pairwise(skater.cells)
        if earlier.time and later.time
    ]
    return sum(steps) > len(steps) / 2


def _distance(
    group: Group,
    words: str,
    usual: int | None,
    skaters: list[_Skater],
    track: Track,
    remarks: list[str],
) -> int:
    cells = (reading.row.at(group.columns.distance) for reading in group.readings)
    cell = next((cell for cell in cells if not is_blank(cell)), "")
    named = {int(metres) for metres in re.findall(r"\b(\d{3,4}) ?m\b", cell.lower() or words)}
    given = named.pop() if len(named) == 1 else number_of(cell) or usual
    if given is None:
        count = max(len(skater.cells) for skater in skaters)
        fitting = (
            d for d in USUAL_DISTANCES if track.fits(d) and len(track.line_crossings(d)) == count
        )
        given = next(fitting, int(count * track.lap))
        if given not in USUAL_DISTANCES:
            remarks.append(f"No distance is given: {count} splits are taken as {count} whole laps")
    try:
        track.laps(given)
    except UserError as error:
        raise Unusable(str(error)) from None
    return round(given)


def _splits(
    skater: _Skater, count: int, elapsed: bool, remarks: list[str]
) -> tuple[list[float], Status]:
    """Seconds from the gun at each line that the skater is known to have reached."""
    name, status, times = skater.name, skater.status, [cell.time for cell in skater.cells]
    result = None if skater.running_result and len(times) < count else skater.result.time
    if len(times) > count:
        raise Unusable(f"{name} has {len(times)} splits, where this distance has {count}")
    if status == "DNS" and times:
        raise Unusable(f"{name} has splits, and is marked DNS")
    if result and times and status in (None, "PEN"):
        times += [None] * (count - len(times))
        missing = [index for index, time in enumerate(times) if time is None]
        if missing == [count - 1] or (len(missing) == 1 and not elapsed):
            times[missing[0]] = result - (0 if elapsed else sum(filter(None, times)))
            if (times[missing[0]] or 0) < 1:
                raise Unusable(f"{name}'s splits reach the result a lap early: was one missed?")
            remarks.append(f"{name} has no split {missing[0] + 1}: worked out from the result")
    if None in times and status:  # those before the hole are enough for someone with no place
        times = times[: times.index(None)]
    if None in times or (result and not times and not status):
        raise Unusable(
            f"{name} has no split {times.index(None) + 1}" if times else f"{name} has no splits"
        )

    known = list(filter(None, times))
    splits = known if elapsed else list(itertools.accumulate(known))
    step = 10.0 ** -min(max(1, *(cell.decimals for cell in skater.cells or [Timing()])), 2)
    for index, (cell, before, split) in enumerate(
        zip(skater.cells, [0.0, *splits], splits, strict=False)
    ):
        if elapsed and cell.lap is not None and abs(split - before - cell.lap) > 2.01 * step:
            raise Unusable(f"{name}'s lap {index + 1} does not agree with its elapsed time")
    if len(splits) < count:
        if status is None:
            status = "DNF" if splits else "DNS"
            remarks.append(
                f"{name} has {len(splits)} of {count} splits and no result: taken as {status}"
            )
        return splits, status
    if result:
        splits = _reconciled(
            name, splits, result, step * (1.01 if elapsed else count + 0.01), elapsed
        )
    return splits, status or "finished"


def _reconciled(
    name: str, splits: list[float], result: float, rounding: float, elapsed: bool
) -> list[float]:
    """The result stands. Each lap's rounding adds up, so the difference is shared among them."""
    difference = result - splits[-1]
    if abs(difference) > rounding:
        raise Unusable(
            f"{name}'s laps add up to {splits[-1]:.2f} s, but the result is {result:g} s"
        )
    if elapsed:
        return [*splits[:-1], result]
    return [split + difference * n / len(splits) for n, split in enumerate(splits, 1)]


def _check_pace(name: str, splits: list[float], lines: list[float], conditions: Conditions) -> None:
    marks = itertools.pairwise(zip([STANDING_START, *splits], [0.0, *lines], strict=False))
    for n, ((earlier, near), (later, far)) in enumerate(marks, 1):
        if later - earlier < (far - near) / FASTEST_PACE:
            time = later - earlier * (n > 1)
            raise Unusable(
                f"{name}'s split {n} takes {time:.2f} s, which is faster than anyone skates"
            )
    if splits and splits[-1] > lines[-1] / conditions.rules.slowest_pace:
        raise Unusable(
            f"{name}'s {splits[-1]:g} s is too slow for the distance; times must be in seconds"
        )


def _check_first_lap(skaters: list[TimedSkater], distance: int, track: Track) -> None:
    """Splits from another track, or of whole laps, would pass for a sprint with a poor start."""
    ratios = [s.splits[0] / (s.splits[1] - s.splits[0]) for s in skaters if len(s.splits) > 1]
    half_lap_sprint = distance < USUAL_DISTANCES[1] and track.laps(distance) % 1
    if (
        half_lap_sprint
        and ratios
        and min(ratios) > WHOLE_FIRST_LAP
        and statistics.median(ratios) < 1.7
    ):
        raise Unusable(
            f"the first split looks like a whole lap, but {distance} m on the {track.lap:.2f} m "
            "track begins with half a lap; give the distance, or set your own track"
        )
