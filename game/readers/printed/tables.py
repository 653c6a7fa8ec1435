"""Turns printed lines into a table: rows under a header get its columns, other lines one cell."""

import io
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from game.readers.endings import is_ending
from game.readers.printed.grid import Cells, Column, cells_by_position
from game.readers.printed.lines import NAME_MEANINGS, headings_in, is_title, meaning_of
from game.readers.printed.pieces import Line, is_number, is_outcome, line_of_text
from game.readers.printed.side_by_side import one_after_the_other
from game.readers.printed.unaligned import TEXT_MEANINGS, NameSplitter, cells_by_kind, split_row
from game.readers.printed.wrapping import join_wrapped_cells
from game.readers.tables import MAX_COLUMNS, MAX_ROWS, Table, rows_of, too_large
from game.readers.times import is_time
from game.readers.titles import CELL_JOINER, read_title
from game.sport.remarks import Kind
from game.support.errors import UserError

MAX_PIECES = 1_500_000
HEADER_WITHIN = 2000  # lines of text
_DELIMITED = re.compile(r"[\t;|,]")
_SPLIT = re.compile(r"\S+(?: \([\d:.,]+\))?")


@dataclass
class _Section:
    """A header, and the lines down to the next."""

    header: Line
    headings: list[str]
    lines: list[Line] = field(default_factory=list)
    cells: dict[int, Cells] = field(default_factory=dict)  # of the rows among them, by number


def table_of_text(text: str, source: str) -> Table | None:
    """Returns None unless the text has a known header with only spaces between its headings."""
    for line in itertools.islice(io.StringIO(text[:1_000_000], None), HEADER_WITHIN):
        if _DELIMITED.search(line):
            if headings_in([cell.strip(' "\n') for cell in _DELIMITED.split(line)]):
                return None
        elif headings_in(line_of_text(0, line).texts):
            if max(map(text.count, "\r\n")) > MAX_ROWS:
                raise too_large(source)
            return table_of_lines(lines_of_text(text), source)
    return None


def lines_of_text(text: str) -> Iterator[Line]:
    lines = (line.expandtabs().replace("\f", "") for line in io.StringIO(text, None))
    return (line_of_text(n, line) for n, line in enumerate(lines, 1) if line.strip())


def table_of_lines(given: Iterable[Line], source: str) -> Table:
    lines, pieces = [], 0
    for line in given:
        lines.append(line)
        if (pieces := pieces + len(line.pieces)) > MAX_PIECES or len(line.pieces) > MAX_COLUMNS:
            raise UserError(
                f"{source}: past the limit of {MAX_PIECES:,} cells, or {MAX_COLUMNS:,} in a line"
            )
    top, sections = _sections(one_after_the_other(lines))
    rows = {id(part): [line for line in part.lines if _is_row(line, part)] for part in sections}
    names = NameSplitter([(s.headings, split_row(row)) for s in sections for row in rows[id(s)]])
    columns: dict[tuple[str, ...], set[Column]] = defaultdict(set)
    for section in sections:
        _fill(section, rows[id(section)], names)
        # So that a race's last rows, alone on a page, have the columns of its first.
        columns[(*section.headings,)].update(*section.cells.values())
    # Above a header there are only titles, while without one these may be typed splits.
    numbered = [(t.number, [CELL_JOINER.join(t.texts)] if sections else t.texts) for t in top]
    for section in sections:
        numbered += _cells(section, columns[(*section.headings,)])
    remarks = (Kind.NAMES_AND_CLUBS.of(),) if names.guessed else ()
    return Table("", rows_of(numbered, source), remarks)


def _sections(lines: list[Line]) -> tuple[list[Line], list[_Section]]:
    """Returns the lines above the first header, and the sections."""
    top: list[Line] = []
    sections: list[_Section] = []
    for line, below in itertools.pairwise([*lines, Line(0, [], 0, 0)]):
        holds_data = any(map(is_outcome, line.texts[-3:])) and any(map(is_number, line.texts[:3]))
        headings = None if holds_data else headings_in(line.texts)
        if headings or (not holds_data and _stands_over_times(line, below)):
            sections.append(_Section(line, headings or line.texts))
        else:
            (sections[-1].lines if sections else top).append(line)
    for section in sections:
        if len(section.headings) == len(section.header.pieces):
            section.header, section.lines = join_wrapped_cells(section.header, section.lines)
            section.headings = section.header.texts
    return top, sections


def _stands_over_times(line: Line, below: Line) -> bool:
    """Whether a line in unknown words is a header, with a word over each time in the row below."""
    if len(line.pieces) < 3 or any(is_number(text) or is_time(text) for text in line.texts):
        return False
    timed = [piece for piece in below.pieces if is_time(piece.text)]
    over = all(any(piece.overlap(word) > 0 for word in line.pieces) for piece in timed)
    like_a_row = sum(map(is_number, below.texts)) == 0 and any(map(is_outcome, line.texts))
    return bool(timed) and over and not (like_a_row or is_title(line))


def _is_row(line: Line, section: _Section) -> bool:
    if _are_splits(line) or all(map(is_ending, line.texts)):  # such as a key to the marks
        return False
    if len(line.pieces) > 1:
        numbered, ended = any(map(is_number, line.texts)), any(map(is_outcome, line.texts))
        full = len(line.pieces) >= len(section.headings) - 1
        signs = numbered + ended + full
        return signs > 1 or (signs == 1 and not is_title(line))
    row, title = split_row(line), read_title(line.texts[0])
    if not row.words or "date" in title.facts:
        return False
    leads = meaning_of(section.headings[0]) not in (*TEXT_MEANINGS, "place", "position")
    if row.outcomes:
        return bool(row.numbers) or not (leads or is_title(line))
    titled = title.is_aside or title.facts.keys() & {"distance", "laps", "round", "heat", "section"}
    of_a_year = row.numbers[:1] and re.fullmatch(r"(?:19|20)\d\d", row.numbers[0])
    return bool(row.numbers) and not (titled or of_a_year)


def _splits_in(line: Line) -> list[str]:
    words = _SPLIT.findall(" ".join(line.texts))
    labelled = meaning_of(words[0]) in ("lap", "elapsed", "lap time")
    return words[labelled:]


def _are_splits(line: Line) -> bool:
    """Whether the line holds only times, as splits do that are printed under their skater."""
    ends_in_a_time = is_time(line.texts[-1].rpartition(" ")[2])
    return ends_in_a_time and all(map(is_time, _splits_in(line)))


def _fill(section: _Section, rows: list[Line], names: NameSplitter) -> None:
    """Sorts each row into columns: by position if that fits, or else by order or by content."""
    headings = section.headings
    meanings = [meaning_of(heading) for heading in headings]
    known = any(meaning in TEXT_MEANINGS for meaning in meanings)
    placed = len(headings) == len(section.header.pieces)
    for row, cells in zip(rows, cells_by_position(section.header, rows), strict=True):
        if not (placed and _positions_fit(cells, row, meanings)):
            if len(row.pieces) == len(headings) and not (known and _is_shifted(row, meanings)):
                cells = {(n, 0): text for n, text in enumerate(row.texts)}
            elif known:
                cells = cells_by_kind(headings, split_row(row), names)
        section.cells[row.number] = cells


def _positions_fit(cells: Cells, row: Line, meanings: list[str | None]) -> bool:
    """Whether the positions can be believed. Copied text may shift from one page to the next."""
    wordy = [cells.get((n, 0), "") for n, m in enumerate(meanings) if m in TEXT_MEANINGS]
    named = [cells.get((n, 0), "") for n, m in enumerate(meanings) if m in NAME_MEANINGS]
    unheaded = [cell for (_, count), cell in cells.items() if count]
    figures = [text for text in row.texts if is_number(text) or is_time(text)]
    if len(row.pieces) == 1 or (named and not any(map(_has_words, named))):
        return False
    if any(map(is_time, wordy)) or (not all(wordy) and any(map(_has_words, unheaded))):
        return False
    return all(figure in cells.values() for figure in figures)


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text)) and not is_outcome(text)


def _is_shifted(row: Line, meanings: list[str | None]) -> bool:
    """Whether a row with a piece for each heading has a time or a number where words belong."""
    pairs = zip(row.texts, meanings, strict=True)
    return any(
        not _has_words(text) if m in NAME_MEANINGS else m in TEXT_MEANINGS and is_time(text)
        for text, m in pairs
    )


def _cells(section: _Section, columns: set[Column]) -> list[tuple[int, list[str]]]:
    order = sorted(columns | {(n, 0) for n in range(len(section.headings))})
    header = ["" if count else section.headings[n] for n, count in order]
    rows, last = [(section.header.number, header)], None
    for line in section.lines:
        if (cells := section.cells.get(line.number)) is not None:
            rows.append((line.number, last := [cells.get(column, "") for column in order]))
        elif last is not None and _are_splits(line):
            last += _splits_in(line)
            header += [f"Split {n + 1 - len(order)}" for n in range(len(header), len(last))]
        else:
            rows.append((line.number, [CELL_JOINER.join(line.texts)]))
    return rows
