"""Finds a table's headers and headings, and the rows under each."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from game.readers.cells import is_blank, is_summary
from game.readers.endings import is_ending
from game.readers.headings import key_of, vocabulary, words_of
from game.readers.sheets.columns import NAMES, SECONDS_IN, Columns, columns_of
from game.readers.source import Source
from game.readers.tables import Row
from game.readers.times import looks_timed, number_of, timing_of

METRES = re.compile(
    r"(?<![\d.,])(\d[ ,.']?\d{3}|\d{3})[ -]?"
    r"(?:m(?![a-zè])|(?-i:m(?=[A-Z][a-z]))|m[eè]t(?:er|r)|米|미터|メートル)",
    re.I,
)
MOST_TITLES = 30  # rows above the header that may hold a time, such as the start's
LOOK_AHEAD = 4  # rows under a header in which times are sought


@dataclass
class Block:
    """The rows under one header or heading. Blocks under equal headers share their columns."""

    columns: Columns
    heading: str
    rows: list[Row] = field(default_factory=list)


def names_a_race(line: str) -> bool:
    return bool(
        METRES.search(line)
        or vocabulary("word").within(line) & {"round", "relay"}
        or vocabulary("sheet").within(line) & {"heat", "round", "separate races"}
        or vocabulary("sex").within(line)
        or re.search(r"\d ?[조组組]", line)
    )


def blocks_of(rows: list[Row], source: Source) -> list[Block]:
    blocks: list[Block] = []
    shared: dict[tuple[str, ...], Columns] = {}
    above: list[str] = []  # the lines of text since the last row of data
    header_ends, titles = 0, _count_titles(rows, source)
    for n, row in enumerate(rows):
        if n < header_ends:
            continue
        current = blocks[-1].columns if blocks else None
        below = rows[n + 1 : n + 1 + LOOK_AHEAD]
        if n >= titles and (header := _header_at(row, below, source, current)):
            columns, height = header
            header_ends = n + height
            columns = shared.setdefault((*columns.headings, *columns.units.values()), columns)
            blocks.append(Block(columns, ", ".join(above[-3:])))
        elif current is None or _is_text(row, current):
            above.append(" ".join(filter(None, row.cells)))
            if current and _tells_of_a_penalty(above[-1]):
                current.unread_penalties.append(row.number)
            continue
        else:
            if headings := [line for line in above[-3:] if _begins_a_race(line, current)]:
                blocks.append(Block(current, ", ".join(headings)))
            if not _is_totals(row, current):
                blocks[-1].rows.append(row)
        above = []
    return [block for block in blocks if block.rows]


def _count_titles(rows: list[Row], source: Source) -> int:
    """Of the rows above a plain header, unless they hold splits. The one just above may be its
    first half."""
    for n, row in enumerate(rows[:MOST_TITLES]):
        if sum(map(looks_timed, row.cells)) > 2:
            break
        columns = columns_of(row.cells, source)
        if not _has_times(row) and columns.is_understood and columns.all("lane", *NAMES):
            return n - 1
    return 0


def _tells_of_a_penalty(line: str) -> bool:
    """But for a key to the marks."""
    said = vocabulary("status").within(line) & {"pen"} or re.search(r"\b(?:DQ|YC)\b", line)
    return bool(said) and "=" not in line


def _has_times(row: Row) -> bool:
    """Half laps, such as 0.5 and 1.5, may be headings."""
    cells = reversed(row.cells)  # times mostly stand last
    return any(looks_timed(cell) and (timing_of(cell).time or 0) % 0.5 for cell in cells)


def _header_at(
    row: Row, below: list[Row], source: Source, current: Columns | None
) -> tuple[Columns, int] | None:
    """Its columns, and how many rows it takes."""
    if len(row.cells) < 2 or _has_times(row):
        return None
    known, firsts = vocabulary("sheet"), [words_of(other.at(0)) for other in below]
    corner = known.meaning(row.at(0))
    over_laps = any(first[-2:] == " 1" and known.meaning(first[:-2]) == "lap" for first in firsts)
    across = current and current.all("lap") and not current.all("lane", *NAMES)
    if across and corner not in (None, "lap", "name") and not _has_words_of_laps(row):
        return None  # such as the lanes of skaters who have a column each
    width = max((len(other.cells) for other in below if _has_times(other)), default=0)
    if over_laps and (corner == "name" or not row.at(0)):
        return columns_of(["Lap", *row.cells[1:]], source, width), 1

    if below and _is_second_row(row, below[0]):
        columns = _two_rows(row, below[0], source, width)
        skaters = columns.all("lane", *NAMES)
        if columns.is_understood and not any(map(below[0].at, skaters)):
            return columns, 2
    columns = columns_of(row.cells, source, width)
    if columns.is_understood or _heads_times(row, below, current):
        return columns, 1
    return None


def _has_words_of_laps(row: Row) -> bool:
    return "lap" in vocabulary("sheet").within(" ".join(row.cells))


def _is_second_row(row: Row, under: Row) -> bool:
    first = next(n for n, cell in enumerate(row.cells) if cell)
    holds_data = _has_times(under) or any(map(is_ending, under.cells))
    return not holds_data and not under.at(first) and sum(map(bool, under.cells)) > 1


def _two_rows(row: Row, under: Row, source: Source, width: int) -> Columns:
    """A merged heading stands over several, such as Lap 1 over Pos and Time. Or units do below."""
    headings, units, top = [], {}, ""
    for n, (upper, lower) in enumerate(zip_longest(row.cells, under.cells, fillvalue="")):
        top = upper or (top if lower else "")
        a_unit = key_of(lower) in SECONDS_IN or re.search(r"^[(\[]|[a-z]:[a-z]|/[hs]$", lower)
        if lower and upper and a_unit:
            units[n], lower = lower.strip("()[]"), ""
        stands_alone = not re.search(r"\d", top + lower) and vocabulary("sheet").meaning(lower)
        headings.append(lower if stands_alone else f"{top} {lower}".strip())
    columns = columns_of(headings, source, width)
    columns.units |= units
    return columns


def _heads_times(row: Row, below: list[Row], current: Columns | None) -> bool:
    """Whether a row in unknown words is a header: it has a word of its own over each time."""
    for other in below:
        timed = [n for n, cell in enumerate(other.cells) if looks_timed(cell)]
        if timed:
            over = [row.at(n) for n in timed]
            words = all(cell and not is_blank(cell) and not is_ending(cell) for cell in over)
            distinct = 2 * len(set(over)) > len(over) + bool(current)
            return words and distinct and not any(map(looks_timed, over))
        if len(other.cells) >= len(row.cells) and not any(map(number_of, other.cells[:3])):
            return False  # it is nearer to the times than this row
    return False


def _is_text(row: Row, columns: Columns) -> bool:
    """A title, a heading or a footer among the rows, and not someone who has no times."""
    filled = [n for n, cell in enumerate(row.cells) if cell]
    line = " ".join(row.cells)
    if len(filled) == 1:
        return filled[0] == 0 or filled[0] not in columns.all(*NAMES) or names_a_race(line)
    if _has_times(row) or any(map(str.isdigit, row.cells)):
        return False
    if re.search(r"\w ?= ?\w|\w: ", row.at(filled[0])):  # such as a key to the marks
        return True
    if any(map(is_ending, row.cells)):
        return False
    return 2 * len(filled) <= len(columns.headings) and names_a_race(row.at(0))


def _begins_a_race(line: str, columns: Columns) -> bool:
    """Where there are no lanes to tell, so does a numbered line in unknown words."""
    numbered = re.fullmatch(r"[^\W\d]+\.? ?\d{1,3}:?", line)
    unknown = numbered and not columns.all("lane") and "page" not in vocabulary("word").within(line)
    return bool(unknown) or names_a_race(line)


def _is_totals(row: Row, columns: Columns) -> bool:
    if columns.all("lap") and not (columns.runs or columns.all("lane", *NAMES)):
        return False  # where skaters have a column each, Total is their result
    first = next(cell for cell in row.cells if cell)
    return any(map(is_summary, (first, *map(row.at, columns.all(*NAMES)))))
