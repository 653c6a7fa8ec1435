"""Reads start lists: sheets of races still to come. Any times in them are ignored."""

import re
from contextlib import suppress
from dataclasses import replace

from game.readers.headings import vocabulary
from game.readers.round_rules import StatedRule, stated_rule, with_rules
from game.readers.sheets.facts import athlete_of, day_of_race, facts_of, stated_distance
from game.readers.sheets.grouping import Group, first_repeat, skater_key
from game.readers.sheets.places import lanes_of
from game.readers.sheets.reader import titled_groups
from game.readers.skipped import Skipped
from game.readers.source import ColumnUse, Source
from game.readers.tables import Row, Table
from game.readers.titles import names_a_race
from game.rink.model import MAX_RESULTS, Track
from game.sport.athlete import lane_name
from game.sport.race import StartList
from game.support.errors import Unusable, UserError

_NUMBERED_NAME = re.compile(r"(\d\d?)(?:[.):] ?| - | )([^\W\d].*)")  # such as 2. Ada Velt


def read_start_lists(
    source: Source, track: Track, distance: int | None = None
) -> tuple[list[StartList | Skipped], list[ColumnUse]]:
    """Returns the races in the sheet's order. `distance` [m] is for those that give none."""
    source = replace(source, tables=[*map(_with_lanes, source.tables)], needs_times=False)
    groups, columns, _ = titled_groups(source)
    if not groups:
        raise UserError(
            f"{source.name}: no start list was found. Expected rows under a header such as "
            "'Heat, Lane, Name', or a name on each line"
        )
    lists: dict[int, StartList | Skipped] = {}
    heats: dict[int, StartList] = {}
    rules: list[StatedRule] = []
    for n, (title, group) in enumerate(groups):
        try:
            heat = _start_list(group, title, track, distance)
            rules.append(stated_rule(group))
            heats[n] = heat
        except Unusable as fault:
            lists[n] = Skipped(title, str(fault))
    lists.update(zip(heats, with_rules([*heats.values()], rules), strict=True))
    return [lists[n] for n in range(len(groups))], columns


def _with_lanes(table: Table) -> Table:
    """Gives a bare list of names lanes from 1, or the numbers that stand before them. A heading or
    an empty line begins a new race."""
    if any(len(row.cells) > 1 for row in table.rows):
        return table
    rows, lane, last = [], 0, -1
    for row in table.rows:
        if names_a_race(row.at(0)):
            rows.append(row)
        elif vocabulary("sheet").meaning(row.at(0)) != "name":
            if row.number != last + 1:
                rows.append(Row(row.number, ["Lane", "Name"]))
                lane = 0
            lane, last = lane + 1, row.number
            numbered = _NUMBERED_NAME.fullmatch(row.at(0))
            rows.append(
                Row(row.number, [*numbered.groups()] if numbered else [str(lane), row.at(0)])
            )
    return Table(table.name, rows)


def _start_list(group: Group, title: str, track: Track, distance: int | None) -> StartList:
    if group.fault:
        raise Unusable(group.fault)
    if again := first_repeat(group.readings):
        number = again.row.number
        raise Unusable(f"row {number} repeats a lane or a name: two races under one heading?")
    firsts = {skater_key(reading): reading for reading in reversed(group.readings)}
    readings = list(reversed(firsts.values()))
    readings.sort(key=lambda reading: reading.row.number)
    if len(readings) > MAX_RESULTS:
        raise Unusable(f"it has {len(readings)} skaters; a Race or Heat column tells races apart")
    day = None
    with suppress(Unusable):  # no forecast depends on it
        day = day_of_race(group, None)
    facts, lanes = facts_of(group, day), lanes_of([reading.lane for reading in readings], [])
    starters = {}
    for lane, reading in zip(lanes, readings, strict=True):
        athlete = athlete_of([reading], facts, {})
        starters[lane] = athlete.model_copy(update={"name": athlete.name or lane_name(lane)})
    has_lanes = any(reading.lane for reading in readings)
    return StartList(title, stated_distance(group, track) or distance, starters, facts, has_lanes)
