"""Makes a race of a group of readings, with a remark on whatever it had to assume."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from game.readers.endings import Ending, ending_of
from game.readers.sheets import splits as timed
from game.readers.sheets.contents import holding_times
from game.readers.sheets.facts import athlete_of, facts_of, is_invented, stated_distance
from game.readers.sheets.grouping import Group, in_a_taken_lane, repeated, who
from game.readers.sheets.layouts import Reading
from game.readers.sheets.places import lanes_of, stated_places
from game.readers.sheets.timed_columns import grow
from game.readers.skipped import Skipped
from game.readers.times import NO_TIMING, Timing, number_of
from game.rink.model import MAX_SEATS, Conditions, Track
from game.sport.athlete import Athlete, unnamed
from game.sport.placing import with_places
from game.sport.race import USUAL_DISTANCES, Basis, Race, RaceFacts, Source
from game.sport.remarks import Kind, Remark, sentence
from game.sport.result import CARDS, STATUS_WORDS, Result, Status, in_order
from game.sport.splits import ending_at
from game.support.checked import LONGEST_LABEL
from game.support.errors import Unusable, UserError

MOST_SKATERS = 2 * MAX_SEATS  # of a result; more rows are several races
MOST_SPLITS = 200
_COST_THE_SPLITS = Kind.MISSING_SPLIT, Kind.SPLITS_MISS_RESULT, Kind.LAP_EARLY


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
    judged: bool  # whether they have a place, a mark or a penalty beside their laps
    doubts: tuple[Remark, ...]
    person: str  # what an export of a season calls them in all their races
    splits: Sequence[float] = ()
    spare_splits: Sequence[float] = ()  # those that do not reach the result

    @property
    def name(self) -> str:
        return self.athlete.name

    @property
    def is_official(self) -> bool:
        """Whether the sheet says how the race ended, without the splits."""
        return bool(self.time or self.place or any(self.ending))


def race_of(group: Group, title: str, context: Context) -> Race | Skipped:
    """Raises Unusable if not even its result can be told."""
    remarks: list[Remark] = []
    facts = facts_of(group, context.day_first, remarks)
    skaters = _skaters_of(group, facts, context)
    lanes = lanes_of([skater.lane for skater in skaters], remarks)
    for skater, lane in zip(skaters, lanes, strict=True):
        if not skater.name:
            skater.athlete = skater.athlete.but(name=unnamed(lane))
        remarks += [doubt.but(skater=skater.name) for doubt in skater.doubts]
        if not skater.lane and any(other.lane for other in skaters):
            remarks.append(Kind.NO_LANE.of(lane, skater=skater.name))
    distance, count, fault = None, 0, ""
    try:
        distance = stated_distance(group, context.conditions.track) or context.distance
        distance, count = _add_splits(group, skaters, distance, facts.relay, context, remarks)
    except Unusable as error:
        fault = "it is a relay" if facts.relay else str(error)
        if not any(s.time or s.judged for s in skaters) or not all(
            skater.is_official for skater in skaters if skater.cells
        ):
            raise
        if any(s.cells for s in skaters) or any(r.unread_split for r in group.readings):
            remarks.append(Kind.SPLITS_LEFT_OUT.of(str(error)))
        for skater in skaters:
            skater.cells, skater.splits, skater.spare_splits = [], (), ()
    results = [
        _result(skater, lane, count, remarks) for skater, lane in zip(skaters, lanes, strict=True)
    ]
    stated = stated_places(results, [skater.place for skater in skaters], remarks)
    unranked = [n for n, skater in enumerate(skaters) if skater.unranked]
    results = with_places(results, stated, unranked, remarks)
    remarks += group.remarks  # on its columns, which matter least to an audience
    by_lane = dict(zip(lanes, skaters, strict=True))
    basis = Basis(
        source=_source_of(skaters, group.columns.typed),
        has_places=bool(stated),
        crossings=count,
        without_time=tuple(lane for lane, skater in by_lane.items() if skater.ending.no_time),
        spare_splits={n: tuple(s.spare_splits) for n, s in by_lane.items() if s.spare_splits},
        people={lane: skater.person for lane, skater in by_lane.items() if skater.person},
    )
    invented = is_invented(group)
    race = Race(title, distance, in_order(results), facts, tuple(remarks), invented, basis)
    fault = fault or why_not_rebuilt(race)
    return Skipped(title, fault, race) if fault else race


def _source_of(skaters: list[_Skater], typed: bool) -> Source:
    if any(skater.judged for skater in skaters):
        return "official result"
    cells = [cell for skater in skaters for cell in skater.cells]
    in_tenths = cells and timed.rounding_of(cells) > 0.01
    return "stopwatch" if typed or in_tenths else "timing system"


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
    readings = _with_a_lane_each(group)
    if again := repeated(readings):
        twice = f"lane {again.lane:g}" if again.lane else again.name or "a lap"
        raise Unusable(
            f"{twice} appears twice (row {again.row.number}): two races under one heading?"
        )
    by_skater = defaultdict(list)
    for reading in readings:
        if reading.unread_result:
            raise Unusable(reading.unread_result)
        by_skater[who(reading)].append(reading)
    official = any(r.result.time or "place" in r.about for r in group.readings)
    one_heat = group.columns.all("heat") and group.columns.all("lane")
    if len(by_skater) > (MOST_SKATERS if official or one_heat else MAX_SEATS):
        raise Unusable(
            f"it has {len(by_skater)} skaters, and a race has at most {MAX_SEATS}; "
            "a Race or Heat column tells races apart"
        )
    return [_merged(own, athlete_of(own, facts, context.spellings)) for own in by_skater.values()]


def _with_a_lane_each(group: Group) -> list[Reading]:
    """Of two in one lane, the second gets another. Splits that were looked up by the lane are the
    same for both, and nothing says whose they are."""
    if not (second := in_a_taken_lane(group)):
        return group.readings
    pair = [reading for reading in group.readings if reading.lane == second.lane]
    copied = any(cell.time for cell in second.times.values()) and pair[0].times == pair[1].times
    readings = []
    for reading in group.readings:
        own = reading
        if reading is second:
            shared = Kind.SHARED_LANE.of(int(second.lane or 0))
            own = replace(own, about=own.about | {"lane": ""}, doubts=(*own.doubts, shared))
        if copied and reading.lane == second.lane:
            own = replace(own, times={}, doubts=(*own.doubts, Kind.COPIED_SPLITS.of()))
        readings.append(own)
    return readings


def _merged(readings: list[Reading], athlete: Athlete) -> _Skater:
    by_index = {index: cell for reading in readings for index, cell in reading.times.items()}
    last = max((index for index, cell in by_index.items() if cell.time or cell.lap), default=-1)
    cells = [by_index.get(index, NO_TIMING) for index in range(min(last + 1, MOST_SPLITS))]
    time = max((reading.result.time or 0 for reading in readings), default=0) or None
    ending = reduce(Ending.joined, (reading.ending for reading in readings))
    if time is None and not ending.no_time:
        cells, total = timed.without_total(cells)
        time = total.time
    # A place that changes from row to row is only the position at each lap.
    places = {_place(reading.about.get("place", "")) for reading in readings} - {None}
    place = places.pop() if len(places) == 1 else None
    written = readings[0].about.get("place", "")
    unranked = written.isalpha() and ending_of(written) is None
    # Where each lap has a row, they all say the same.
    doubts = next((reading.doubts for reading in readings if reading.doubts), ())
    in_a_lap = all(r.ends_in_a_lap for r in readings if r.ending.status) and bool(ending.status)
    if in_a_lap and place and time and ending.mark and ending.mark not in CARDS:
        doubts += (Kind.STATUS_IN_A_LAP.of(str(ending.status)),)
        ending = ending._replace(status=None)
    judged = bool(place or ending.mark or (ending.status == "PEN" and not in_a_lap))
    person = readings[0].about.get("same athlete", "")[:LONGEST_LABEL]
    lane = readings[0].lane
    return _Skater(athlete, lane, cells, time, place, ending, unranked, judged, doubts, person)


def _place(cell: str) -> int | None:
    number = number_of(cell) if re.match(r"[=T第]?\d", cell) else None
    return int(number) if number and number % 1 == 0 else None


def _add_splits(
    group: Group,
    skaters: list[_Skater],
    stated: int | None,
    relay: bool,
    context: Context,
    remarks: list[Remark],
) -> tuple[int, int]:
    """Returns the distance [m], and how many splits it has."""
    if unread := next((r.unread_split for r in group.readings if r.unread_split), ""):
        raise Unusable(unread)
    if not any(skater.cells for skater in skaters):
        raise Unusable("it has no splits")
    conditions, track, own = context.conditions, context.conditions.track, list[Remark]()
    elapsed = any(cell.lap for skater in skaters for cell in skater.cells) or grow(
        [cell.time for cell in skater.cells] for skater in skaters
    )
    for skater in skaters:
        if skater.ending.status == "DNS" and skater.cells:
            own.append(Kind.SPLITS_OF_DNS.of(skater=skater.name))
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
        raise Unusable(f"splits are missing. {holding_times(group.columns)}: say if they are laps")

    for skater in skaters:
        _add_own_splits(skater, lines, elapsed, conditions, own)
    if not any(skater.splits for skater in skaters):
        lost = (remark for remark in own if remark.kind in _COST_THE_SPLITS)
        raise Unusable(next(map(sentence, lost), "nobody has a first split"))
    if not relay:
        sure = bool(stated) and any(skater.time or skater.place for skater in skaters)
        timed.check_start([s.splits for s in skaters], distance, sure, track, own)
    remarks += own
    return distance, len(lines)


def _add_own_splits(
    skater: _Skater,
    lines: list[float],
    elapsed: bool,
    conditions: Conditions,
    remarks: list[Remark],
) -> None:
    name, cells, status = skater.name, skater.cells, skater.ending.status
    result = skater.time if status in (None, "PEN") else None
    splits = timed.splits_of(name, cells, result, len(lines), elapsed, remarks)
    timed.check_pace(name, splits, lines, conditions)
    if len(splits) < len(cells) and not skater.is_official:
        if not elapsed:  # without that lap, nothing says when they finished
            raise Unusable(f"{name} has no split {len(splits) + 1}")
        if len(cells) == len(lines):
            result = skater.time = cells[-1].time
    skater.splits = splits
    if result and splits and (status is None or len(splits) >= len(lines) - 1):
        rounding = timed.rounding_of(cells)
        skater.splits = ending_at(result, splits, len(lines), name, remarks, rounding)
        skater.spare_splits = () if skater.splits else splits
    elif result and status is None:
        remarks.append(Kind.MISSING_SPLIT.of(1, skater=name))


def _distance_by_splits(skaters: list[_Skater], track: Track, remarks: list[Remark]) -> int:
    counts = Counter(len(skater.cells) + _lacks_last(skater) for skater in skaters)
    count = max(counts)
    fitting = (
        d for d in USUAL_DISTANCES if track.fits(d) and len(track.line_crossings(d)) == count
    )
    distance = next(fitting, int(count * track.lap))
    if distance not in USUAL_DISTANCES:
        remarks.append(Kind.WHOLE_LAPS.of(count))
    return distance


def _lacks_last(skater: _Skater) -> bool:
    """Whether the result comes a lap after the last split."""
    times = [cell.time for cell in skater.cells if cell.time]
    if not skater.time or len(times) < max(len(skater.cells), 2):
        return False
    laps = [b - a for a, b in itertools.pairwise([0, *times])] if grow([[*times]]) else times
    return 0.7 * laps[-1] < skater.time - sum(laps) < 1.5 * laps[-1]


def _result(skater: _Skater, lane: int, count: int, remarks: list[Remark]) -> Result:
    """Without its place."""
    ending, splits = skater.ending, skater.splits
    complete = bool(splits) and len(splits) == count
    status: Status = ending.status or "finished"
    if not complete and not skater.is_official:
        status = "DNF" if splits else "DNS"
        stops = Kind.SPLITS_STOP.of(len(splits), count, skater=skater.name)
        remarks.append(stops if splits else Kind.NO_RESULT.of(skater=skater.name))
    time = skater.time or (splits[-1] if complete and not ending.no_time else None)
    if status == "finished" and time is None and count and not any(ending):
        remarks.append(Kind.NO_TIME.of(skater=skater.name))
    who = skater.athlete
    known = who.id or who.club or who.nation or who.sex or who.aliases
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
