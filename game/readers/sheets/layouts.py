"""Turns a table in any layout into readings: what one row says of one skater."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.readers.cells import is_blank, is_summary
from game.readers.sheets.columns import LANE, MOST_SPLITS, NAME, RESULT, Columns, columns_of, plain
from game.readers.tables import Row
from game.readers.times import number_of, status_of, timing_of
from game.sport.result import Status

HEADING = re.compile(
    r"\b(?:heat|race|round|group|run|trial|(?:semi|quarter)?-?finals?|(?:wo)?men|\d{3,4} ?m)\b",
    re.I,
)


@dataclass
class Reading:
    row: Row  # the one that holds the columns which tell races apart
    lane: str
    name: str
    times: dict[int, str]  # cells by the index of their split
    result: str = ""
    status: Status | None = None
    whole: bool = True  # false where each lap has a row of its own


@dataclass
class Block:
    """The rows under one header or heading."""

    columns: Columns
    heading: str
    rows: list[Row] = field(default_factory=list)


def blocks_of(rows: list[Row]) -> list[Block]:
    blocks: list[Block] = []
    above: list[str] = []  # the lines of text since the last row of data
    second_header_row = None
    for n, row in enumerate(rows):
        filled = [cell for cell in row.cells if cell]
        if n and row.number == second_header_row:
            continue
        below = rows[n + 1 : n + 4]
        columns = _two_row_header(row, below)
        second_header_row = below[0].number if columns else None
        if columns := columns or header_of(row, below):
            blocks.append(Block(columns, ", ".join(above[-3:])))
        elif not blocks or (len(filled) == 1 and not _lone_skater(row, blocks[-1].columns)):
            above.append(" ".join(filled))
            continue
        else:
            if headings := [line for line in above[-3:] if HEADING.search(line)]:
                blocks.append(Block(blocks[-1].columns, ", ".join(headings)))
            blocks[-1].rows.append(row)
        above = []
    return [block for block in blocks if block.rows]


def header_of(row: Row, below: list[Row]) -> Columns | None:
    if any(timing_of(cell).decimals > 1 for cell in row.cells):
        return None
    if plain(row.at(0)) in LANE and below and plain(below[0].at(0)).startswith(("lap", "split")):
        return None  # the lanes of skaters who have a column each
    over_laps = any(re.fullmatch(r"(?:lap|split) 1", plain(other.at(0))) for other in below)
    if over_laps and plain(row.at(0)) in ("", *NAME):
        return columns_of(["Lap", *row.cells[1:]])
    return columns_of(row.cells)


def _two_row_header(row: Row, below: list[Row]) -> Columns | None:
    """Lane and Name above, and the laps' numbers under one merged heading."""
    if not below or any(timing_of(cell).decimals > 1 for cell in (*row.cells, *below[0].cells)):
        return None
    under = below[0]
    columns = columns_of(
        [under.at(n) or row.at(n) for n in range(max(len(row.cells), len(under.cells)))]
    )
    if not columns or not columns.families or not columns.names or under.at(columns.names[0]):
        return None
    return columns if all(under.at(n) for n in columns.families[0].values()) else None


def _lone_skater(row: Row, columns: Columns) -> bool:
    """Whether a row's only cell is the name of someone with no times, rather than a heading."""
    column = len(row.cells) - 1
    return column in columns.names and column > 0 and not HEADING.search(row.cells[-1])


def readings_of(block: Block) -> list[Reading]:
    columns = block.columns
    if columns.lap is not None and columns.lap_time is None:
        return list(_skater_a_column(block))
    rows = [row for row in block.rows if _is_data(row, columns)]
    if columns.lap is None:
        family = max(columns.families, key=lambda family: _times_in(rows, family))
        for column in columns.opening:
            if _times_in(rows, {0: column}):
                family = {0.0: column} | family
        indices = _indices([(n, row.at(c)) for n, c in family.items() for row in rows[:100]])
        return [
            _reading(row, columns, {indices[n]: row.at(c) for n, c in family.items()})
            for row in rows
        ]
    laps = [_lap_number(row.at(columns.lap)) for row in rows]
    indices = _indices(
        [
            (lap, row.at(columns.lap_time))
            for lap, row in zip(laps, rows, strict=True)
            if lap is not None
        ]
    )
    readings = []
    for row, lap in zip(rows, laps, strict=True):
        cell = row.at(columns.lap_time)
        reading = _reading(row, columns, {} if lap is None else {indices[lap]: cell})
        reading.whole = False
        if lap is None and not is_blank(cell):  # a row such as Finish or DNF
            reading.result = cell
        readings.append(reading)
    return readings


def _is_data(row: Row, columns: Columns) -> bool:
    """Not a row of units, of totals, or of names for groups of columns."""
    first = next(cell for cell in row.cells if cell)
    names = [row.at(column) for column in columns.names]
    if any(map(is_summary, (*names, first))):
        return False
    timed = [column for family in columns.families for column in family.values()]
    cells = [row.at(column) for column in (*timed, columns.lap_time)]
    if any(status_of(cell) for cell in row.cells) or any(re.search(r"\d", cell) for cell in cells):
        return True
    someone = any(names) or number_of(row.at(columns.lane)) is not None
    return someone and all(map(is_blank, cells))


def _times_in(rows: list[Row], family: dict[float, int]) -> int:
    return sum(timing_of(row.at(c)).decimals > 0 for row in rows[:100] for c in family.values())


def _lap_number(cell: str) -> float | None:
    return None if status_of(cell) else number_of(cell)


def _indices(cells: list[tuple[float, str]]) -> dict[float, int]:
    """Splits are numbered from 1, from 0, by half laps from 0.5, or by their metres.

    A number 0 that never has a time stands for the start, and gets the index -1.
    """
    numbers = sorted({number for number, _ in cells})
    from_zero = any(number == 0 and timing_of(cell).time for number, cell in cells)
    if max(numbers, default=0) > MOST_SPLITS:
        return {number: n for n, number in enumerate(numbers, from_zero - (0 in numbers))}
    return {number: math.ceil(number) - 1 + from_zero for number in numbers}


def _reading(row: Row, columns: Columns, times: dict[int, str]) -> Reading:
    name = " ".join(row.at(column) for column in columns.names if not is_blank(row.at(column)))
    marked = (
        status_of(row.at(column)) for column in (*columns.statuses, columns.lap, columns.lane)
    )
    status = next(filter(None, marked), None)
    return Reading(row, row.at(columns.lane), name, times, row.at(columns.result), status)


def _skater_a_column(block: Block) -> Iterator[Reading]:
    columns = block.columns
    labelled = {plain(row.at(columns.lap)): row for row in block.rows}
    lanes = next((labelled[name] for name in LANE if name in labelled), Row(0, []))
    results = next((labelled[name] for name in RESULT if name in labelled), Row(0, []))
    laps = [(_lap_number(row.at(columns.lap)), row) for row in block.rows]
    numbered = [(lap, row) for lap, row in laps if lap is not None]
    indices = _indices([(lap, row.at(c)) for lap, row in numbered for c in columns.unknown])
    for column in columns.unknown:
        timings = [timing_of(row.at(column)) for row in block.rows]
        status = next(filter(None, (timing.status for timing in timings)), None)
        empty = all(is_blank(row.at(column)) for row in block.rows)
        if not (status or empty or any(timing.decimals for timing in timings)):
            continue  # words or whole numbers, so no skater
        name, lane = columns.headings[column], lanes.at(column)
        if found := re.fullmatch(r"lane (\d)", plain(name)):
            name, lane = "", found[1]
        for lap, row in numbered:
            times = {indices[lap]: row.at(column)}
            yield Reading(row, lane, name, times, results.at(column), status, whole=False)
