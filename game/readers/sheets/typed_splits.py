"""Reads splits that were typed by hand, with no header or with single spaces between cells."""

import re

from game.readers.dates import date_in
from game.readers.endings import is_ending
from game.readers.sheets.columns import columns_of
from game.readers.source import Source, distinct_headings
from game.readers.tables import Row
from game.readers.times import timing_of
from game.readers.titles import names_a_race

MOST_LEADING = 2  # cells of a name before the times; more are columns without a header
_TIME_LIKE = re.compile(r"\d[.,:]\d")
_NUMBERED = re.compile(r"(\d+)[.)]?(?: (.*))?")


def _is_status(cell: str) -> bool:
    """Whether it is a status or a mark. Pen and Ada do not count, since they may be names."""
    return is_ending(cell) and not (cell.istitle() and len(cell) > 1)


def _is_timing(cell: str) -> bool:
    return bool(timing_of(cell).time or _is_status(cell) or _TIME_LIKE.search(cell))


def _split_line(line: str) -> list[str]:
    """Splits a line into cells: one for each time or status, and one for the words between."""
    cells: list[str] = []
    for word in line.split():
        word = word.rstrip(",;:")
        if cells and not _is_timing(word) and not _is_timing(cells[-1]):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def with_header(rows: list[Row], source: Source) -> list[Row]:
    """Returns the rows under a header that is found or made up, or none if they make no sense."""
    spaced = [Row(row.number, _split_line(" ".join(row.cells))) for row in rows]
    for n, row in enumerate(rows[:20]):
        headings = re.findall(r"[^\W\d]+\.? ?\d\S*|\S+", row.at(0))
        if len(row.cells) == 1 and not _cells_and_times(spaced[n].cells):
            columns = columns_of(headings, source)
            if columns.runs or any(len(each) > 2 for each in columns.other_series):
                return [Row(row.number, headings), *spaced[n + 1 :]]
    if any(len(cut[0]) > MOST_LEADING for row in rows if (cut := _cells_and_times(row.cells))):
        return [Row(0, distinct_headings([], max(len(row.cells) for row in rows))), *rows]

    undated = (row for row in spaced if not date_in(" ".join(row.cells)))  # 8:39 is a time of day
    lines = {row.number: line for row in undated if (line := _cells_and_times(row.cells))}
    return _line_per_skater(rows, lines)


def _line_per_skater(rows: list[Row], lines: dict[int, tuple[list[str], list[str]]]) -> list[Row]:
    """Makes a table of lines with a name and times. A heading or an empty line begins a race."""
    most = max((len(times) for _, times in lines.values()), default=0)
    if most < 2:
        return []
    table, seat = [], 0
    for row in rows:
        if row.number not in lines:
            heading = " ".join(row.cells)
            if names_a_race(heading):
                table.append(Row(row.number, [heading]))
            continue
        words, times = lines[row.number]
        name = " ".join(words)
        if row.number - 1 not in lines:
            table.append(Row(0, ["Name", *(f"Split {n + 1}" for n in range(most))]))
            seat = 0
        seat += 1
        if listed := _NUMBERED.fullmatch(name):
            if int(listed[1]) != seat:  # the number could be a lane or a place
                return []
            name = listed[2] or ""
        table.append(Row(row.number, [name, *times]))
    return table


def _cells_and_times(cells: list[str]) -> tuple[list[str], list[str]] | None:
    for n, cell in enumerate(cells):
        if (_TIME_LIKE.search(cell) and timing_of(cell).time) or (n and _is_status(cell)):
            return cells[:n], cells[n:]
    return None
