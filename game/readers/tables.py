"""Defines a table as rows of text, and reads one from CSV, TSV or pasted text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from game.sport.remarks import Remark
from game.support.errors import UserError
from game.support.spreadsheet_text import as_typed

MAX_BYTES = 50_000_000
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 1000, 15_000_000
MAX_LINES = 2_200_000  # with empty ones: a whole worksheet, saved with doubled line ends
MAX_CELL_LENGTH = 1000

# A byte order mark, and the codes that would steer a terminal.
_CONTROL_CODES = dict.fromkeys([0xFEFF, *range(9), *range(14, 28), *range(127, 160)])
_SAMPLE_LINES = 200
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d+),(\d+)(?![\d.]|,\d)")


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet counts it
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    name: str  # of the worksheet; empty for text
    rows: list[Row]  # none is empty
    remarks: tuple[Remark, ...] = ()  # on how the rows were got from the file


def table_of_text(text: str, source: str) -> Table:
    """Splits text into cells at its likeliest delimiter. `source` names it in messages."""
    text = text.replace("\0", "")
    sample = list(islice(io.StringIO(text[:1_000_000], None), _SAMPLE_LINES))
    delimiter = max("\t;|,", key=lambda delimiter: _regularity(sample, delimiter))
    if max(map(text.count, "\r\n")) > MAX_LINES or text.count(delimiter) > MAX_CELLS:
        raise too_large(source)
    lines = io.StringIO(text, None)
    if not _regularity(sample, delimiter):  # columns lined up with spaces, or only one
        spaced = (re.split(r"\s{2,}", line.strip(), maxsplit=MAX_COLUMNS) for line in lines)
        return Table("", rows_of(enumerate(spaced, 1), source))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return Table("", rows_of(((reader.line_num, cells) for cells in reader), source))
    except csv.Error as error:
        raise UserError(f"{source}, line {reader.line_num}: {error}") from None


def _regularity(lines: list[str], delimiter: str) -> int:
    """Scores a delimiter by how often it occurs in lines that agree on the number of cells."""
    if delimiter == "," and _is_two_columns(lines):
        return 1
    bare = (_DECIMAL_COMMA.sub(r"\1.\2", re.sub(r'"[^"]*"', "", line)) for line in lines)
    counts = Counter(line.count(delimiter) for line in bare)
    least = 2 if sum(map(bool, map(str.strip, lines))) > 2 else 1
    return max((count * n for count, n in counts.items() if n >= least or count > 2), default=0)


def _is_two_columns(lines: list[str]) -> bool:
    """Whether lines like 100,110 are two columns under two headings, and not decimal commas."""
    filled = [line for line in lines if line.strip()]
    headed = any(re.fullmatch(r"[^\d,][^,]*,[^\d,][^,]*", line) for line in filled[:10])
    pairs = sum(bool(re.fullmatch(r"\d+,\d+\s*", line)) for line in filled)
    return headed and 2 * pairs > len(filled)


def rows_of(numbered: Iterable[tuple[int, Sequence[str]]], source: str) -> list[Row]:
    """Tidies numbered lines into rows, dropping empty ones and enforcing the size limits."""
    rows, cell_count = [], 0
    for number, values in numbered:
        if number > MAX_LINES:
            raise too_large(source)
        if not values:
            continue
        cells = list(map(_text, values))
        cell_count += len(cells) + 1
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS or len(cells) > MAX_COLUMNS or cell_count > MAX_CELLS:
            raise too_large(f"{source}, row {number}")
        if any(len(cell) > MAX_CELL_LENGTH for cell in cells):
            raise UserError(
                f"{source}, row {number}: a cell has over {MAX_CELL_LENGTH:,} characters; "
                "is a quotation mark left open?"
            )
    return rows


def too_large(place: str) -> UserError:
    return UserError(
        f"{place}: past the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns "
        f"or {MAX_CELLS:,} cells"
    )


@lru_cache(maxsize=20_000)  # so equal cells share one string, too
def _text(cell: str) -> str:
    return as_typed(" ".join(unicodedata.normalize("NFKC", cell).translate(_CONTROL_CODES).split()))
