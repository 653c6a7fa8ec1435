"""Splits as they are typed from a stopwatch: no header, or only single spaces between cells."""

import re

from game.records.sheets.cells import status_of, timing_of
from game.records.sheets.layouts import header_of
from game.tables import Row


def _is_timing(cell: str) -> bool:
    return timing_of(cell).time is not None or status_of(cell) is not None


def _words_apart(line: str) -> list[str]:
    """Each number is a cell, and each run of other words is one."""
    cells: list[str] = []
    for word in line.split():
        word = word.rstrip(",;:")
        if cells and not _is_timing(word) and not _is_timing(cells[-1]):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def with_header(rows: list[Row]) -> list[Row]:
    """The rows under a header that says how they were read; none if they can't be understood."""
    timed = [Row(row.number, _words_apart(" ".join(row.cells))) for row in rows]
    for n, row in enumerate(rows[:20]):
        headings = re.findall(r"(?:lap|split) ?\d\S*|\S+", " ".join(row.cells), re.I)
        columns = header_of(Row(row.number, headings), [])
        if len(row.cells) == 1 and columns and columns.lap is None:
            return [Row(row.number, headings), *timed[n + 1 :]]
    timed = [row for row in timed if any(timing_of(cell).decimals for cell in row.cells)]
    lines = [(row.number, *_name_and_times(row.cells)) for row in timed]
    if not lines or not all(times for _, _, times in lines):
        return []
    laps = [re.fullmatch(r"(?:lap |split )?(\d*)\.?", name, re.I) for _, name, _ in lines]
    numbered = all(lap and lap[1] for lap in laps)
    if all(laps) and all(len(times) <= 1 + numbered for _, _, times in lines) and len(lines) > 1:
        return [  # one skater, a lap on each line
            Row(0, ["Lap", "Time"]),
            *(
                Row(number, [name if numbered else str(n), " ".join(times)])
                for n, (number, name, times) in enumerate(lines, 1)
            ),
        ]
    if any(name[:1].isdigit() for _, name, _ in lines):  # a lane, or a place?
        return []
    most = max(2, *(len(times) for _, _, times in lines))
    header = Row(0, ["Name", *(f"Split {n + 1}" for n in range(most))])
    return [header, *(Row(number, [name, *times]) for number, name, times in lines)]


def _name_and_times(cells: list[str]) -> tuple[str, list[str]]:
    """No times, if words follow them."""
    first = next(
        n
        for n, cell in enumerate(cells)
        if timing_of(cell).decimals or re.search(r"\d[.,:]\d", cell)
    )
    times = cells[first:]
    return " ".join(cells[:first]), times if all(map(_is_timing, times)) else []
