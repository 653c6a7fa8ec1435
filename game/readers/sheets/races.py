"""Makes a race from the rows of a sheet that describe it, with a remark on each assumption."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date
from functools import reduce

from game.readers.dates import AmbiguousDate
from game.readers.endings import Ending, ending_of
from game.readers.questions import NeedsAnswer, Question, about_a_date, about_a_status
from game.readers.sheets import field_splits
from game.readers.sheets import splits as timed
from game.readers.sheets.facts import (
    athlete_of,
    day_of_race,
    facts_of,
    is_invented,
    stated_distance,
)
from game.readers.sheets.field_splits import ImpossibleTime, Skater
from game.readers.sheets.grouping import Group, first_repeat, in_a_taken_lane, skater_key
from game.readers.sheets.layouts import Reading
from game.readers.sheets.places import lanes_of, stated_places
from game.readers.skipped import Skipped
from game.readers.times import NO_TIMING, number_of
from game.rink.model import MAX_LANES, MAX_RESULTS, MAX_SKATERS, Conditions
from game.sport.athlete import Athlete, lane_name
from game.sport.places import with_places
from game.sport.race import Basis, Race, RaceFacts, Source
from game.sport.remarks import Kind, Remark
from game.sport.result import CARDS, STATUS_WORDS, Result, Status, in_order
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import Unusable

MOST_SPLITS = 200


@dataclass(frozen=True)
class Context:
    """What is known from the rest of the sheet and from the settings."""

    conditions: Conditions
    distance: int | None  # m, for races that give none
    day_first: bool | None  # in the sheet's dates, if any of them shows it
    spellings: dict[str, set[str]]  # the names of each id
    questions: dict[str, Question] = field(default_factory=dict)  # for the user, so far


def race_of(group: Group, title: str, context: Context) -> Race | Skipped:
    """Returns Skipped if it cannot have a replay. Raises Unusable if it has no result either."""
    remarks: list[Remark] = []
    facts = facts_of(group, _day(group, context, remarks))
    skaters = _skaters_of(group, facts, context)
    lanes = lanes_of([skater.lane for skater in skaters], remarks)
    for skater, lane in zip(skaters, lanes, strict=True):
        if not skater.name:
            skater.athlete = skater.athlete.with_changes(name=lane_name(lane))
        remarks += [remark.with_changes(skater=skater.name) for remark in skater.remarks]
        if not skater.lane and any(other.lane for other in skaters):
            remarks.append(Kind.NO_LANE.of(lane, skater=skater.name))
    distance, count, fault = None, 0, ""
    try:
        distance = stated_distance(group, context.conditions.track) or context.distance
        field_splits.drop_impossible_times(skaters, distance, context.conditions, remarks)
        distance, count = field_splits.add_splits(
            group.columns, skaters, distance, facts.relay, context.conditions, remarks
        )
    except Unusable as error:
        fault = str(error)
        if isinstance(error, ImpossibleTime):
            raise
        if not any(s.is_official or s.cells or s.unread for s in skaters):
            raise Unusable(
                "it has no times or places. A start list is for `forecast`, or Scouting"
            ) from None
        has_results = any(s.time or s.judged for s in skaters)
        if not has_results or not all(s.is_official for s in skaters if s.cells):
            raise
        if any(s.cells or s.unread for s in skaters):
            remarks.append(Kind.SPLITS_LEFT_OUT.of(str(error)))
        for skater in skaters:
            skater.cells, skater.splits, skater.spare_splits = [], (), ()
    field_splits.drop_impossible_times(skaters, distance, context.conditions, remarks)
    results = [_result(s, lane, count, remarks) for s, lane in zip(skaters, lanes, strict=True)]
    if not any(s.is_official or s.untimed or len(s.splits) == count for s in skaters):
        raise Unusable(f"nobody has a result, or all {count} splits of {distance} m")
    stated = stated_places(results, [skater.place for skater in skaters], remarks)
    unranked = {n for n, skater in enumerate(skaters) if skater.unranked or skater.untimed}
    if stated:
        unranked |= {n for n, s in enumerate(skaters) if not (results[n].time or s.ending.no_time)}
    results = with_places(results, stated, unranked, remarks)
    remarks += group.remarks  # those on the columns go last, since they matter least
    by_lane = dict(zip(lanes, skaters, strict=True))
    basis = Basis(
        source=_source_of(skaters, group.columns.typed),
        has_places=bool(stated),
        crossings=count,
        without_time=tuple(lane for lane, skater in by_lane.items() if skater.ending.no_time),
        spare_splits={n: tuple(s.spare_splits) for n, s in by_lane.items() if s.spare_splits},
        people={lane: skater.person for lane, skater in by_lane.items() if skater.person},
    )
    race = Race(title, distance, in_order(results), facts, (*remarks,), is_invented(group), basis)
    return with_fault(race, fault)


def with_fault(race: Race, fault: str = "") -> Race | Skipped:
    """Wraps the race as Skipped if there is a `fault`, or any other reason to have no replay."""
    fault = fault or why_not_rebuilt(race)
    return Skipped(race.title, fault, race) if fault else race


def _day(group: Group, context: Context, remarks: list[Remark]) -> date | None:
    try:
        return day_of_race(group, context.day_first)
    except Unusable as fault:
        remarks.append(Kind.UNREAD_DATE.of(str(fault)))
        if isinstance(fault, AmbiguousDate):
            context.questions.setdefault("the order of dates", about_a_date(fault))
        return None


def _source_of(skaters: list[Skater], typed: bool) -> Source:
    if any(skater.judged for skater in skaters):
        return "official result"
    cells = [cell for skater in skaters for cell in skater.cells]
    in_tenths = cells and timed.rounding_of(cells) > 0.01
    return "stopwatch" if typed or in_tenths else "timing system"


def why_not_rebuilt(race: Race) -> str:
    if len(race.results) > MAX_SKATERS:
        return f"it has {len(race.results)} skaters, and a replay at most {MAX_SKATERS}"
    if (lane := max(result.lane for result in race.results)) > MAX_LANES:
        return f"lane {lane} is not one of 1 to {MAX_LANES}"
    return ""


def _skaters_of(group: Group, facts: RaceFacts, context: Context) -> list[Skater]:
    if group.fault:
        raise Unusable(group.fault)
    _ask_about_statuses(group.readings)
    readings = _with_a_lane_each(group)
    if facts.relay and any(map(_has_an_outcome, readings)):  # the others are the teams' members
        readings = [reading for reading in readings if _has_an_outcome(reading) or reading.lane]
    if again := first_repeat(readings):
        twice = f"lane {again.lane:g}" if again.lane else again.name or "a lap"
        raise Unusable(
            f"{twice} appears twice (row {again.row.number}): two races under one heading?"
        )
    _add_gaps(readings)
    by_skater = defaultdict(list)
    for reading in readings:
        if reading.unread_result:
            raise Unusable(reading.unread_result)
        by_skater[skater_key(reading)].append(reading)
    official = any(r.result.time or "place" in r.about for r in group.readings)
    one_heat = group.columns.all("heat") and group.columns.all("lane")
    if len(by_skater) > (MAX_RESULTS if official or one_heat else MAX_LANES):
        raise Unusable(
            f"it has {len(by_skater)} skaters, and a race has at most {MAX_LANES}; "
            "a Race or Heat column tells races apart"
        )
    indices = (n for each in readings for n, cell in each.times.items() if cell.time or cell.lap)
    first = min(indices, default=0) if group.columns.counts_down else 0
    skaters = by_skater.values()
    return [_merge_readings(r, athlete_of(r, facts, context.spellings), first) for r in skaters]


def _add_gaps(readings: list[Reading]) -> None:
    """Turns gaps behind the winner into times, for skaters who have no splits."""
    timed = [reading.result for reading in readings if reading.result.time]
    for reading in readings if len(timed) == 1 else ():
        if reading.gap and not reading.times:
            reading.result = timed[0]._replace(time=(timed[0].time or 0) + reading.gap)


def _has_an_outcome(reading: Reading) -> bool:
    timed = reading.result.time or reading.times
    return bool(timed or any(reading.ending) or "place" in reading.about)


def _ask_about_statuses(readings: list[Reading]) -> None:
    """Raises a question about an unknown status, unless every finisher has the same one."""
    unsure = [reading for reading in readings if reading.unknown_status]
    if not unsure:
        return
    finishers = [reading for reading in readings if not reading.ending.status]
    same = len({reading.unknown_status for reading in finishers}) == 1
    if same and len(set(map(skater_key, finishers))) > 1 and not unsure[0].unread_result:
        return
    rarest = Counter(reading.unknown_status for reading in unsure).most_common()[-1][0]
    row = next(reading.row.number for reading in unsure if reading.unknown_status == rarest)
    raise NeedsAnswer(
        f"row {row}: '{rarest}' is not a time or a known mark, and may mean that the skater "
        "did not finish",
        about_a_status(rarest),
    )


def _with_a_lane_each(group: Group) -> list[Reading]:
    """Takes the lane from the second of two skaters who share one. If their splits are the same,
    they were looked up by lane, and are dropped since they could be either's."""
    if not (second := in_a_taken_lane(group)):
        return group.readings
    pair = [reading for reading in group.readings if reading.lane == second.lane]
    copied = any(cell.time for cell in second.times.values()) and pair[0].times == pair[1].times
    readings = []
    for reading in group.readings:
        fixed = reading
        if reading is second:
            shared = Kind.SHARED_LANE.of(int(second.lane or 0))
            fixed = replace(fixed, about=fixed.about | {"lane": ""})
            fixed.remarks += (shared,)
        if copied and reading.lane == second.lane:
            fixed = replace(fixed, times={}, remarks=(*fixed.remarks, Kind.COPIED_SPLITS.of()))
        readings.append(fixed)
    return readings


def _merge_readings(readings: list[Reading], athlete: Athlete, first: int) -> Skater:
    """Merges one skater's readings. `first` is the index of the race's first split."""
    by_index = {n - first: cell for reading in readings for n, cell in reading.times.items()}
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
    remarks = next((reading.remarks for reading in readings if reading.remarks), ())
    in_a_lap = all(r.ends_in_a_lap for r in readings if r.ending.status) and bool(ending.status)
    if in_a_lap and place and time and ending.mark and ending.mark not in CARDS:
        remarks += (Kind.STATUS_IN_A_LAP.of(str(ending.status)),)
        ending = ending._replace(status=None)
    judged = bool(place or ending.mark or (ending.status == "PEN" and not in_a_lap))
    person = readings[0].about.get("same athlete", "")[:MAX_LABEL_LENGTH]
    lane = readings[0].lane
    unread = next((reading.unread_split for reading in readings if reading.unread_split), "")
    why = readings[0].about.get("penalty for", "")[:MAX_LABEL_LENGTH]
    return Skater(
        athlete, lane, cells, time, place, ending, unranked, judged, remarks, person, unread, why
    )


def _place(cell: str) -> int | None:
    number = number_of(cell) if re.match(r"[=T第]?\d", cell) else None
    return int(number) if number and number % 1 == 0 else None


def _result(skater: Skater, lane: int, count: int, remarks: list[Remark]) -> Result:
    """Returns the skater's result, still without a place."""
    ending, splits = skater.ending, skater.splits
    complete = bool(splits) and len(splits) == count
    status: Status = ending.status or "finished"
    if not (complete or skater.is_official or skater.untimed):
        status = "DNF" if splits else "DNS"
        stops = Kind.SPLITS_STOP.of(len(splits), count, skater=skater.name)
        remarks.append(stops if splits else Kind.NO_RESULT.of(skater=skater.name))
    time = skater.time or (splits[-1] if complete and not ending.no_time else None)
    if status == "finished" and time is None and count and skater.place and not any(ending):
        remarks.append(Kind.NO_TIME.of(skater=skater.name))
    who = skater.athlete
    known = who.id or who.club or who.nation or who.sex or who.aliases
    return Result(
        lane=lane,
        name=skater.name,
        time=round(time, 3) if time and status == "finished" else None,
        splits=tuple(round(split, 4) for split in splits),
        status=status,
        reason=(skater.penalty_for if status == "PEN" else "") or STATUS_WORDS.get(status),
        mark=ending.mark,
        athlete=skater.athlete if known else None,
    )
