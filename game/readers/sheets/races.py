"""Makes a race of a group of readings, with a remark on whatever it had to assume."""

import itertools
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import reduce

from game.readers.endings import Ending, ending_of
from game.readers.sheets import splits as timed
from game.readers.sheets.contents import listed
from game.readers.sheets.facts import athlete_of, facts_of, is_invented, stated_distance
from game.readers.sheets.grouping import Group, repeated, who
from game.readers.sheets.layouts import Reading
from game.readers.sheets.places import lanes_of, places_of
from game.readers.sheets.timed_columns import grow
from game.readers.skipped import Skipped
from game.readers.times import Timing, number_of
from game.rink.model import MAX_SEATS, Conditions, Track
from game.sport.athlete import Athlete, unnamed
from game.sport.race import USUAL_DISTANCES, Race, RaceFacts
from game.sport.result import STATUS_WORDS, Result, Status, in_order
from game.support.errors import Unusable, UserError

MOST_SKATERS = 2 * MAX_SEATS  # of a result; more rows are several races
MOST_SPLITS = 200


@dataclass(frozen=True)
class Context:
    """What is known beyond one race's rows."""

    conditions: Conditions
    distance: int | None  # m, for races that give none
    day_first: bool | None  # in the sheet's dates, if any of them shows it
    spellings: dict[str, set[str]]  # the names of each id


@dataclass
class _Skater:
    athlete: Athlete
    lane: float | None
    cells: list[Timing]  # by split, up to the last that has a time
    time: float | None  # s; official, as the place is
    place: int | None
    ending: Ending
    unranked: bool  # words stand where their place should
    doubts: tuple[str, ...]
    splits: list[float] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.athlete.name

    @property
    def is_official(self) -> bool:
        """Whether the sheet says how the race ended, without the splits."""
        return bool(self.time or self.place or any(self.ending))


def race_of(group: Group, title: str, context: Context) -> Race | Skipped:
    """Raises Unusable if not even its result can be told."""
    remarks: list[str] = []
    facts = facts_of(group, context.day_first, remarks)
    skaters = _skaters_of(group, facts, context)
    lanes = lanes_of([skater.lane for skater in skaters], remarks)
    for skater, lane in zip(skaters, lanes, strict=True):
        skater.athlete = skater.athlete.model_copy(update={"name": skater.name or unnamed(lane)})
        remarks += [f"{skater.name} {doubt}" for doubt in skater.doubts]
        if skater.cells and not skater.lane and any(other.lane for other in skaters):
            remarks.append(f"{skater.name} has no lane: put in lane {lane}")
    distance, count, fault = None, 0, ""
    try:
        distance = stated_distance(group, context.conditions.track) or context.distance
        distance, count = _add_splits(group, skaters, distance, facts.relay, context, remarks)
    except Unusable as error:
        fault = "it is a relay" if facts.relay else str(error)
        if not any(s.time or s.place for s in skaters) or not all(
            skater.is_official for skater in skaters if skater.cells
        ):
            raise
        for skater in skaters:
            skater.cells, skater.splits = [], []
    results = [
        _result(skater, lane, count, remarks) for skater, lane in zip(skaters, lanes, strict=True)
    ]
    places = places_of(results, [s.place for s in skaters], [s.unranked for s in skaters], remarks)
    results = [r.model_copy(update={"place": p}) for r, p in zip(results, places, strict=True)]
    remarks += group.remarks  # on its columns, which matter least to an audience
    race = Race(title, distance, in_order(results), facts, tuple(remarks), is_invented(group))
    fault = fault or why_not_rebuilt(race)
    return Skipped(title, fault, race) if fault else race


def why_not_rebuilt(race: Race) -> str:
    if race.facts.relay:
        return "it is a relay"
    if len(race.results) > MAX_SEATS:
        return f"it has {len(race.results)} skaters, and a replay at most {MAX_SEATS}"
    if (lane := max(result.lane for result in race.results)) > MAX_SEATS:
        return f"lane {lane} is not one of 1 to {MAX_SEATS}"
    return ""


def _skaters_of(group: Group, facts: RaceFacts, context: Context) -> list[_Skater]:
    if group.fault:
        raise Unusable(group.fault)
    if again := repeated(group.readings):
        twice = f"lane {again.lane:g}" if again.lane else again.name or "a lap"
        raise Unusable(
            f"{twice} appears twice (row {again.row.number}): two races under one heading?"
        )
    by_skater = defaultdict(list)
    for reading in group.readings:
        if reading.unread_result:
            raise Unusable(reading.unread_result)
        by_skater[who(reading)].append(reading)
    official = any(r.result.time or "place" in r.about for r in group.readings)
    if len(by_skater) > (MOST_SKATERS if official else MAX_SEATS):
        raise Unusable(
            f"it has {len(by_skater)} skaters, and a race has at most {MAX_SEATS}; "
            "a Race or Heat column tells races apart"
        )
    return [
        _merged(readings, athlete_of(readings, facts, context.spellings))
        for readings in by_skater.values()
    ]


def _merged(readings: list[Reading], athlete: Athlete) -> _Skater:
    by_index = {index: cell for reading in readings for index, cell in reading.times.items()}
    last = max((index for index, cell in by_index.items() if cell.time or cell.lap), default=-1)
    cells = [by_index.get(index, Timing()) for index in range(min(last + 1, MOST_SPLITS))]
    time = max((reading.result.time or 0 for reading in readings), default=0) or None
    if time is None:
        cells, total = timed.without_total(cells)
        time = total.time
    # A place that changes from row to row is only the position at each lap.
    places = {_place(reading.about.get("place", "")) for reading in readings} - {None}
    ending = reduce(Ending.joined, (reading.ending for reading in readings))
    place = places.pop() if len(places) == 1 else None
    written = readings[0].about.get("place", "")
    unranked = written.isalpha() and ending_of(written) is None
    doubts = tuple(doubt for reading in readings for doubt in reading.doubts)
    doubts = doubts if readings[0].whole else doubts[:1]  # each lap's row says the same
    return _Skater(athlete, readings[0].lane, cells, time, place, ending, unranked, doubts)


def _place(cell: str) -> int | None:
    number = number_of(cell) if re.match(r"[=T第]?\d", cell) else None
    return int(number) if number and number % 1 == 0 else None


def _add_splits(
    group: Group,
    skaters: list[_Skater],
    stated: int | None,
    relay: bool,
    context: Context,
    remarks: list[str],
) -> tuple[int, int]:
    """Returns the distance [m], and how many splits it has."""
    if unread := next((r.unread_split for r in group.readings if r.unread_split), ""):
        raise Unusable(unread)
    if not any(skater.cells for skater in skaters):
        raise Unusable("it has no splits")
    conditions, track, own = context.conditions, context.conditions.track, list[str]()
    elapsed = any(cell.lap for skater in skaters for cell in skater.cells) or grow(
        [cell.time for cell in skater.cells] for skater in skaters
    )
    for skater in skaters:
        if skater.ending.status == "DNS" and skater.cells:
            own.append(f"{skater.name} is marked DNS: their splits are passed over")
            skater.cells = []
        skater.cells = timed.laps_of(skater.name, skater.cells, elapsed, own)
        timed.check_triggers(skater.name, skater.cells, elapsed, track)
    distance = stated or _distance_by_splits(skaters, track, own)
    try:
        lines = track.line_crossings(distance).tolist()
    except UserError as error:
        raise Unusable(str(error)) from None
    if group.columns.unused_times and (
        (not stated and distance not in USUAL_DISTANCES)
        or not any(sum(bool(cell.time) for cell in s.cells) >= len(lines) for s in skaters)
    ):
        unused = listed(group.columns, group.columns.unused_times)
        raise Unusable(f"splits are missing. {unused} times: say if they are laps")

    for skater in skaters:
        name, finished = skater.name, skater.ending.status in (None, "PEN")
        result = skater.time if finished else None
        skater.splits = timed.splits_of(name, skater.cells, result, len(lines), elapsed, own)
        timed.check_pace(name, skater.splits, lines, conditions)
        short = len(skater.splits) < len(lines)
        if short and skater.time and skater.ending.status is None:
            own.append(f"{name} has no split {len(skater.splits) + 1}, and is not shown on the ice")
            skater.splits = []
        elif len(skater.splits) < len(skater.cells) and not skater.is_official:
            raise Unusable(f"{name} has no split {len(skater.splits) + 1}")
    if not any(skater.splits for skater in skaters):
        lacking = (remark.partition(", and is")[0] for remark in own if "on the ice" in remark)
        raise Unusable(next(lacking, "nobody has a first split"))
    if not relay:
        sure = bool(stated) and any(skater.time or skater.place for skater in skaters)
        timed.check_start([s.splits for s in skaters], distance, sure, track, own)
    remarks += own
    return distance, len(lines)


def _distance_by_splits(skaters: list[_Skater], track: Track, remarks: list[str]) -> int:
    counts = Counter(len(skater.cells) + _lacks_last(skater) for skater in skaters)
    count = max(counts)
    fitting = (
        d for d in USUAL_DISTANCES if track.fits(d) and len(track.line_crossings(d)) == count
    )
    distance = next(fitting, int(count * track.lap))
    if distance not in USUAL_DISTANCES:
        remarks.append(f"No distance is given: {count} splits are taken as {count} whole laps")
    return distance


def _lacks_last(skater: _Skater) -> bool:
    """Whether the result comes a lap after the last split."""
    times = [cell.time for cell in skater.cells if cell.time]
    if not skater.time or len(times) < max(len(skater.cells), 2):
        return False
    laps = [b - a for a, b in itertools.pairwise([0, *times])] if grow([[*times]]) else times
    return 0.7 * laps[-1] < skater.time - sum(laps) < 1.5 * laps[-1]


def _result(skater: _Skater, lane: int, count: int, remarks: list[str]) -> Result:
    """Without its place."""
    ending, splits = skater.ending, skater.splits
    complete = bool(splits) and len(splits) == count
    status: Status = ending.status or "finished"
    if not complete and not skater.is_official:
        status = "DNF" if splits else "DNS"
        has = f"{len(splits)} of {count} splits" if count else "no splits"
        remarks.append(f"{skater.name} has {has} and no result: taken as {status}")
    time = skater.time or (splits[-1] if complete and not ending.no_time else None)
    if status == "finished" and time is None and count and not any(ending):
        remarks.append(f"{skater.name} has a place but no time")
    known = skater.athlete != Athlete(name=skater.name)
    return Result(
        lane=lane,
        name=skater.name,
        time=round(time, 3) if time and status == "finished" else None,
        splits=tuple(round(split, 4) for split in splits),
        status=status,
        reason=STATUS_WORDS.get(status),
        mark=ending.mark,
        athlete=skater.athlete if known else None,
    )
