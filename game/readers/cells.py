"""What people type in a table's cells: blanks, and numbers in any country's spelling."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from game.readers.headings import vocabulary
from game.readers.tables import Row
from game.support.errors import UserError

_BLANKS = {"", "na", "n/a", "n.a", "#n/a", "nan", "null", "none", "nt", "no time"}
_BLANKS |= {"-", "--", "---", "–", "\u2014", "photo"}  # the photo finish decided that split
_GROUPING = re.compile(r"(?<=\d)[ '\u2019](?=\d{3}(?!\d))")
_PLAIN = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def is_blank(cell: str) -> bool:
    return cell.lower().rstrip(".") in _BLANKS


def is_summary(cell: str) -> bool:
    return vocabulary("word").meaning(cell) == "summary"


def says_invented(rows: Iterable[Row]) -> bool:
    return any("invented" in cell.lower() for row in rows for cell in row.cells)


def number_values(cell: str) -> tuple[float, ...]:
    """Returns the numbers that the cell may mean: none for text, and two for an ambiguous 1,234,
    first with a decimal mark and then in thousands."""
    text = _GROUPING.sub("", cell.replace("−", "-"))
    found = [text] if _PLAIN.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        found.append(text.replace(grouped[1], ""))
    return tuple(float(each.replace(",", ".")) for each in found if len(each) < 100)


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Returns the characters that some cell shows beyond doubt to be a decimal mark."""
    marks = set()
    for cell in cells:
        mark = cell[max(cell.rfind("."), cell.rfind(",")) :][:1]
        if mark in (".", ",") and cell.count(mark) == 1 and len(number_values(cell)) == 1:
            marks.add(mark)
    return marks


def numbers_of(
    cells: Sequence[str],
    table: Sequence[Row],
    place: str,
    possible: Callable[[np.ndarray], bool] | None = None,
) -> np.ndarray:
    """Reads a column's numbers, with NaN for blanks and text. What 1,234 means is decided by which
    values are `possible`, or else by the other cells of the column or the table."""
    read = {cell: number_values(cell) or (np.nan,) for cell in dict.fromkeys(cells)}
    decimal, thousands = (np.array([read[cell][n] for cell in cells]) for n in (0, -1))
    doubtful = next((cell for cell, values in read.items() if len(values) > 1), None)
    if doubtful is None:
        return decimal
    if possible and not (possible(decimal) and possible(thousands)):
        return thousands if possible(thousands) else decimal
    marks = decimal_marks(read) or decimal_marks({cell for row in table for cell in row.cells})
    if possible or ("," if "," in doubtful else ".") in (marks or {"."}):
        return decimal
    if marks:
        return thousands
    ways = f"{doubtful.replace(',', '')} or {doubtful.replace(',', '.')}"
    raise UserError(f"{place}: '{doubtful}' is ambiguous; write {ways}")
