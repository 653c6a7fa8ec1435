"""Sorts a sheet's readings into races."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from game.readers.cells import is_blank
from game.readers.sheets.columns import DISTANCE, Columns, plain
from game.readers.sheets.layouts import Block, Reading, readings_of
from game.readers.times import number_of

MOST_CANDIDATES = 30  # unknown columns that are tried as race keys
MOSTLY = 0.8


@dataclass
class Group:
    labels: tuple[str, ...]  # the values that tell it from the others
    heading: str
    columns: Columns
    readings: list[Reading]
    fault: str = ""


def who(reading: Reading) -> float | str:
    """A skater within a race. Lane 0 stands for none in some results."""
    return (
        number_of(reading.lane) or reading.name.casefold() or (-reading.row.number * reading.whole)
    )


def repeated(readings: list[Reading]) -> Reading | None:
    """The first reading of a lane, name or lap that has been read before."""
    seen = set()
    for reading in readings:
        for entry in _entries([reading]):
            if entry in seen:
                return reading
            seen.add(entry)
    return None


def _entries(readings: list[Reading]) -> set[tuple[float | str, int]]:
    return {(who(r), lap) for r in readings for lap in ([0] if r.whole else r.times)}


def groups_of(blocks: list[Block]) -> Iterator[Group]:
    sections = _sections(blocks)
    headed = len({section.heading for section in sections}) > 1
    for section in sections:
        section.labels = (section.heading,) if headed and section.heading else ()
        for group in _by_race_columns(section):
            yield from _untangled(group)


def _sections(blocks: list[Block]) -> list[Group]:
    """A header that is only repeated, as on a new page, starts nothing new."""
    sections: list[Group] = []
    entries: set[tuple[float | str, int]] = set()
    for block in blocks:
        columns, readings = block.columns, readings_of(block)
        last = sections[-1] if sections else None
        same = (
            last
            and last.columns.headings == columns.headings
            and block.heading in ("", last.heading)
        )
        goes_on = columns.race or (
            columns.lane is not None and entries.isdisjoint(_entries(readings))
        )
        if last and same and goes_on:
            last.readings += readings
            entries |= _entries(readings)
        else:
            sections.append(Group((), block.heading, columns, readings))
            entries = _entries(readings)
    return sections


def _key(cell: str) -> str:
    """The same for 1 and 1.0, Town and TOWN, 500 and 500 m, or a date at two times of day."""
    cell = re.sub(r"[ t]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?$", "", cell.casefold()).rstrip(".")
    numeric = re.fullmatch(r"[\d.,e+]+ ?m?", cell) and number_of(cell)
    return f"{numeric:.12g}" if numeric else "" if is_blank(cell) else cell


def _label(heading: str, cell: str) -> str:
    if not _key(cell).isdigit():
        return cell
    metres = plain(heading) in DISTANCE or cell.endswith("m")
    return f"{_key(cell)} m" if metres else f"{plain(heading)} {_key(cell)}"


def _by_race_columns(section: Group) -> list[Group]:
    columns = section.columns
    keys = columns.race if columns.lane is not None else columns.perhaps_race + columns.race
    filled = Counter(c for reading in section.readings for c in keys if _key(reading.row.at(c)))
    groups: dict[tuple[str, ...], Group] = {}
    cells = dict.fromkeys(keys, "")
    for reading in section.readings:
        row = reading.row
        # A value that is written once, or merged over several rows, holds for the rows below.
        cells = {column: row.at(column) or above for column, above in cells.items()}
        key = tuple(map(_key, cells.values()))
        if key not in groups:
            labels = [_label(columns.headings[c], cell) for c, cell in cells.items() if _key(cell)]
            groups[key] = Group((*section.labels, *labels), section.heading, columns, [])
            for column, cell in cells.items():
                if not _key(cell) and MOSTLY * len(section.readings) < filled[column]:
                    groups[key].fault = f"row {row.number} has no {columns.headings[column]}"
        groups[key].readings.append(reading)
    return list(groups.values())


def _untangled(group: Group) -> list[Group]:
    """Where lanes repeat, another column may tell the races apart."""
    if not repeated(group.readings):
        return [group]
    columns = group.columns
    skaters_across = columns.lap is not None and columns.lap_time is None
    unknown = [] if skaters_across else columns.unknown
    varied = (
        c for c in columns.perhaps_race + unknown if len({r.row.at(c) for r in group.readings}) > 1
    )
    for column in itertools.islice(varied, MOST_CANDIDATES):
        parts = defaultdict(list)
        for reading in group.readings:
            parts[_key(reading.row.at(column))].append(reading)
        runs = itertools.groupby(_key(reading.row.at(column)) for reading in group.readings)
        together = column in columns.perhaps_race or sum(1 for _ in runs) == len(parts)
        # Different races share lanes. Clubs or nations within one race don't.
        sharing = [
            not a.isdisjoint(b) for a, b in itertools.pairwise(map(_entries, parts.values()))
        ]
        if together and sum(sharing) > MOSTLY * len(sharing):
            label = columns.headings[column]
            races = [
                race
                for part in parts.values()
                for race in _untangled(
                    Group(
                        (*group.labels, _label(label, part[0].row.at(column))),
                        group.heading,
                        columns,
                        part,
                    )
                )
            ]
            if sum(not repeated(race.readings) for race in races) > len(races) / 2:
                return races
            break
    return [group]
