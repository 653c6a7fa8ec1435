"""Finds a sheet's headers and titles, and the rows under each."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from game.readers.blocks import row_groups
from game.readers.cells import is_blank, is_summary
from game.readers.dates import date_in
from game.readers.endings import is_ending
from game.readers.headings import vocabulary, words_of
from game.readers.sheets.columns import NAMES, RACE_KEYS, Columns, columns_of
from game.readers.sheets.title_scope import Titles, TitleScope
from game.readers.source import Source
from game.readers.tables import Row
from game.readers.times import is_time, number_of, timing_of
from game.readers.titles import CELL_JOINER, names_a_race, read_title
from game.readers.units import is_of_time

MOST_TITLES = 30  # rows above the header that may hold a time, such as the start's
LOOK_AHEAD = 4  # rows under a header in which times are sought


@dataclass
class Block:
    """The rows under one header or title. Blocks with equal headers share one `Columns`."""

    columns: Columns
    titles: Titles
    rows: list[Row] = field(default_factory=list)

    @property
    def section(self) -> str | None:
        """For a block that holds no race: "ranking", "list" (of skaters) or "other"."""
        return self.titles.facts.get("section")


def blocks_of(rows: list[Row], source: Source, worksheet: str = "") -> list[Block]:
    blocks: list[Block] = []
    outline = TitleScope(worksheet)
    for run in row_groups(rows, _ResultTables(rows, source)):
        columns, last = run.header, blocks[-1] if blocks else None
        lines = {row.number: CELL_JOINER.join(filter(None, row.cells)) for row in run.above}
        if last:
            penalties = (n for n, line in lines.items() if _tells_of_a_penalty(line))
            last.columns.unread_penalties += penalties
        unlike = last is not None and last.columns is not columns
        titles = outline.titles_under([*lines.values()], not columns.all("lane"), unlike)
        if columns.runs or columns.all("lane") or _has_laps(columns):
            titles.facts.pop("section", None)  # no ranking has lanes or splits
        begins_anew = run.headed or titles.names_the_race
        if last and not begins_anew and _same_titles(last.titles, titles):
            last.rows += run.rows
        else:
            blocks.append(Block(columns, titles, run.rows))
    return [block for block in blocks if block.rows]


def _same_titles(titles: Titles, others: Titles) -> bool:
    return titles.race == others.race and titles.facts.get("section") == others.facts.get("section")


def _has_laps(columns: Columns) -> bool:
    return any(columns.headings[column] != "#" for column in columns.all("lap"))


class _ResultTables:
    """What the headers and the rows of a sheet of results look like."""

    def __init__(self, rows: list[Row], source: Source) -> None:
        self.rows, self.source, self.titles = rows, source, _count_titles(rows, source)
        self.shared: dict[tuple[str, ...], Columns] = {}

    def header_at(
        self, at: int, current: Columns | None, above: list[Row]
    ) -> tuple[Columns, int] | None:
        below = self.rows[at + 1 : at + 1 + LOOK_AHEAD]
        if at < self.titles:
            return None
        if not (header := _header_at(self.rows[at], below, self.source, current)):
            return None
        columns, height = header
        return self.shared.setdefault((*columns.headings, *columns.units.values()), columns), height

    def holds_values(self, row: Row, header: Columns) -> bool:
        return not _is_text(row, header)

    def sums_up(self, row: Row, header: Columns) -> bool:
        if header.all("lap") and not (header.runs or header.all("lane", *NAMES)):
            return False  # where skaters have a column each, Total is their result
        first = next(cell for cell in row.cells if cell)
        return any(map(is_summary, (first, *map(row.at, header.all(*NAMES)))))


def _count_titles(rows: list[Row], source: Source) -> int:
    """Counts the title rows above the first clear header, or returns 0 if splits come first. The
    row just above the header is not counted, since it may be the header's first half."""
    for n, row in enumerate(rows[:MOST_TITLES]):
        if sum(map(is_time, row.cells)) > 2:
            break
        columns = columns_of(row.cells, source)
        someone = columns.all("lane", "place", "club", *NAMES)
        plain = columns.lists_skaters or (columns.is_understood and someone)
        if plain and not _has_times(row):
            return n - 1
    return 0


def _tells_of_a_penalty(line: str) -> bool:
    """Whether a line of text mentions a penalty, and is not just a key to the marks."""
    mentioned = vocabulary("status").within(line) & {"pen"} or re.search(r"\b(?:DQ|YC)\b", line)
    return bool(mentioned) and "=" not in line and not all(map(is_ending, line.split(CELL_JOINER)))


def _has_times(row: Row) -> bool:
    """Whether the row holds a time. Multiples of 0.5 do not count, since they may head laps."""
    cells = reversed(row.cells)  # times mostly stand last
    return any(is_time(cell) and (timing_of(cell).time or 0) % 0.5 for cell in cells)


def _header_at(
    row: Row, below: list[Row], source: Source, current: Columns | None
) -> tuple[Columns, int] | None:
    """If the row is a header, returns its columns and how many rows it takes."""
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
    if columns.is_understood or columns.lists_skaters or _stands_over_times(row, below, current):
        return columns, 1
    return None


def _has_words_of_laps(row: Row) -> bool:
    return "lap" in vocabulary("sheet").within(" ".join(row.cells))


def _is_second_row(row: Row, under: Row) -> bool:
    first = next(n for n, cell in enumerate(row.cells) if cell)
    holds_data = _has_times(under) or any(map(is_ending, under.cells))
    return not holds_data and not under.at(first) and sum(map(bool, under.cells)) > 1


def _two_rows(row: Row, under: Row, source: Source, width: int) -> Columns:
    """Reads a header of two rows: Lap 1 over Pos and Time, say, or headings over their units."""
    headings, units, top = [], {}, ""
    for n, (upper, lower) in enumerate(zip_longest(row.cells, under.cells, fillvalue="")):
        top = upper or (top if lower else "")
        a_unit = is_of_time(lower) or re.search(r"^[(\[]|[a-z]:[a-z]|/[hs]$", lower)
        if lower and upper and a_unit:
            units[n], lower = lower.strip("()[]"), ""
        stands_alone = not re.search(r"\d", top + lower) and vocabulary("sheet").meaning(lower)
        headings.append(lower if stands_alone else f"{top} {lower}".strip())
    columns = columns_of(headings, source, width)
    columns.units |= units
    return columns


def _stands_over_times(row: Row, below: list[Row], current: Columns | None) -> bool:
    """Whether a row in unknown words is a header: it has a word of its own over each time."""
    for other in below:
        timed = [n for n, cell in enumerate(other.cells) if is_time(cell)]
        if timed:
            over = [row.at(n) for n in timed]
            words = all(cell and not is_blank(cell) and not is_ending(cell) for cell in over)
            distinct = 2 * len(set(over)) > len(over) + bool(current)
            return words and distinct and not any(map(is_time, over))
        if len(other.cells) >= len(row.cells) and not any(map(number_of, other.cells[:3])):
            return False  # that later row is the likelier header
    return False


def _is_text(row: Row, columns: Columns) -> bool:
    """Whether the row is a title, a heading or a footer, and not a skater without times."""
    filled = [n for n, cell in enumerate(row.cells) if cell]
    if len(filled) == 1:
        named = filled[0] != 0 and filled[0] in columns.all(*NAMES)
        return not named or names_a_race(row.at(filled[0]))
    if _has_times(row):
        return False
    if any(map(str.isdigit, row.cells)):  # unless it is a year, cut off at a date's comma
        parted = len(filled) <= 4 and re.fullmatch(r"(?:19|20)\d\d", row.cells[-1])
        return bool(parted) and not row.at(0).isdigit() and bool(date_in(", ".join(row.cells)))
    if re.search(r"\w ?= ?\w|\w: ", row.at(filled[0])):  # such as a key to the marks
        return True
    if any(map(is_ending, row.cells)):
        return False
    return _is_a_title(row, filled, columns)


def _is_a_title(row: Row, filled: list[int], columns: Columns) -> bool:
    """Whether a row of words is a title. A skater's row may name a sex or a round too, so a title
    must leave most columns empty, unless the table has no column for such words."""
    title = read_title(CELL_JOINER.join(map(row.at, filled)))
    titled = title.is_aside or bool(title.facts.keys() & {"section", "distance", "heat", "round"})
    if 2 * len(filled) > len(columns.headings):
        has_such_columns = columns.all(*RACE_KEYS, "category")
        return titled and len(filled) < len(columns.headings) and not has_such_columns
    names = columns.all(*NAMES)
    before_the_names = filled[0] == 0 and 0 not in names
    no_skater = title.is_aside or before_the_names or not any(map(row.at, names))
    return names_a_race(row.at(0)) or (titled and no_skater)
