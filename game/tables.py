"""Reads CSV, TSV, pasted text and Excel into rows of plain text, whatever they are about."""

import csv
import fnmatch
import io
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.files import read_limited, read_text

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 1000, 15_000_000
MAX_LINES = 2_200_000  # with the empty ones: a whole worksheet, saved with doubled line ends
MAX_CELL_LENGTH = 1000
_LONGEST_ROW = 2_000_000  # bytes of a worksheet's XML

EXCEL = (".xlsx", ".xlsm")
SUFFIXES = {".csv", ".tsv", ".txt", *EXCEL}
_UNREAD = (".xls", ".xlsb", ".ods", ".numbers", ".pdf")
# A byte order mark, and the codes that would steer a terminal.
_UNSEEN = dict.fromkeys([0xFEFF, *range(9), *range(14, 28), *range(127, 160)])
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


def read_tables(path: Path) -> list[Table]:
    """One table for a text file, and one for each visible worksheet of a workbook."""
    suffix = path.suffix.lower()
    if suffix == ".replay":
        raise UserError(f"{path}: is a replay, where a sheet is expected")
    if suffix in _UNREAD:
        raise UserError(f"{path}: {suffix} files are not read; save it as .xlsx or .csv")
    if suffix in EXCEL:
        return _workbook(path)
    return [table_of_text(read_text(path, MAX_BYTES), str(path))]


def table_of_text(text: str, source: str) -> Table:
    """`source` names where the text came from, for messages."""
    text = text.replace("\0", "")
    sample = list(islice(io.StringIO(text[:1_000_000], None), _SAMPLE_LINES))
    delimiter = max("\t;|,", key=lambda delimiter: _regularity(sample, delimiter))
    if max(map(text.count, "\r\n")) > MAX_LINES or text.count(delimiter) > MAX_CELLS:
        raise _too_large(source)
    lines = io.StringIO(text, None)
    if not _regularity(sample, delimiter):  # columns lined up with spaces, or only one
        spaced = (re.split(r"\s{2,}", line.strip(), maxsplit=MAX_COLUMNS) for line in lines)
        return Table("", _rows(enumerate(spaced, 1), source))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return Table("", _rows(((reader.line_num, cells) for cells in reader), source))
    except csv.Error as error:
        raise UserError(f"{source}, line {reader.line_num}: {error}") from None


def _regularity(lines: list[str], delimiter: str) -> int:
    """How many separators there are in the lines that agree on their number."""
    if delimiter == "," and _is_two_columns(lines):
        return 1
    bare = (_DECIMAL_COMMA.sub(r"\1.\2", re.sub(r'"[^"]*"', "", line)) for line in lines)
    counts = Counter(line.count(delimiter) for line in bare)
    least = 2 if sum(map(bool, map(str.strip, lines))) > 2 else 1
    return max((count * n for count, n in counts.items() if n >= least or count > 2), default=0)


def _is_two_columns(lines: list[str]) -> bool:
    """Under two headings, 100,110 is no number with a decimal comma."""
    filled = [line for line in lines if line.strip()]
    headed = any(re.fullmatch(r"[^\d,][^,]*,[^\d,][^,]*", line) for line in filled[:10])
    return headed and 2 * sum(bool(re.fullmatch(r"\d+,\d+\s*", line)) for line in filled) > len(
        filled
    )


def _rows(numbered: Iterable[tuple[int, Sequence[object]]], source: str) -> list[Row]:
    rows, cell_count = [], 0
    for number, values in numbered:
        if number > MAX_LINES:
            raise _too_large(source)
        if not values:
            continue
        cells = ["" if value is None else _text(value) for value in values]
        cell_count += len(cells) + 1
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS or len(cells) > MAX_COLUMNS or cell_count > MAX_CELLS:
            raise _too_large(f"{source}, row {number}")
        if any(len(cell) > MAX_CELL_LENGTH for cell in cells):
            raise UserError(
                f"{source}, row {number}: a cell has over {MAX_CELL_LENGTH:,} characters; "
                "is a quotation mark left open?"
            )
    return rows


def _too_large(place: str) -> UserError:
    return UserError(
        f"{place}: past the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns "
        f"or {MAX_CELLS:,} cells"
    )


@lru_cache(maxsize=20_000, typed=True)  # so equal cells share one string, too
def _text(value: object) -> str:
    if isinstance(value, datetime) and value.year < 1905:  # a time of day, to a spreadsheet
        value = value.time()
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        value = value.total_seconds()
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return " ".join(unicodedata.normalize("NFKC", text).translate(_UNSEEN).split())


def _check_size(parts: zipfile.ZipFile, path: Path) -> None:
    """Before openpyxl, which holds a row whole, and may go through a sheet before its first row."""
    if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED_BYTES:
        raise UserError(f"{path}: unpacks to over {MAX_UNPACKED_BYTES / 1e6:g} MB")
    for name in fnmatch.filter(parts.namelist(), "*worksheets/*.xml"):
        with parts.open(name) as sheet:
            rows = 0
            while xml := sheet.read(_LONGEST_ROW):
                rows += (begun := xml.count(b"<row"))
                if rows > MAX_LINES or (not begun and xml.count(b"<v") > MAX_COLUMNS):
                    raise _too_large(str(path))


def _workbook(path: Path) -> list[Table]:
    import openpyxl

    content = io.BytesIO(read_limited(path, MAX_BYTES))
    try:
        with zipfile.ZipFile(content) as parts:
            _check_size(parts, path)
        with warnings.catch_warnings(action="ignore"):  # about styles, which don't matter here
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
            tables = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()
                    values = enumerate(sheet.iter_rows(values_only=True), 1)
                    tables.append(Table(sheet.title, _rows(values, f"{path}, {sheet.title}")))
            return tables
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        RuntimeError,
        SyntaxError,  # of XML
    ):
        raise UserError(f"{path}: not an Excel workbook, or damaged, or has a password") from None
