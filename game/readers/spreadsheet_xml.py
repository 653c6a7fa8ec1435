"""Reads Excel's XML Spreadsheet 2003, which Cortex's metabolic carts save."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from game.readers.tables import MAX_CELLS, MAX_COLUMNS, MAX_LINES, Table, rows_of, too_large
from game.support.errors import UserError

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"
MAX_TAGS = 4_000_000  # all are held in memory
_SS = f"{{{NAMESPACE}}}"
_VISIBLE = "{*}WorksheetOptions/{*}Visible"
_NO_DAY, _MIDNIGHT = ("1899-12-31", "1899-12-30"), "00:00:00"


def tables_in(text: str, source: str) -> list[Table] | None:
    """Returns a table for each visible worksheet, or None if the text is not such a workbook."""
    start = text[:5000].lstrip()
    if not start.startswith("<") or NAMESPACE not in start or "Workbook" not in start:
        return None
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    if text.count("<") > MAX_TAGS:
        raise too_large(source)
    try:
        book = fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise UserError(f"{source}: XML with a document type is not read") from None
    except (ParseError, ValueError) as error:
        raise UserError(f"{source}: its XML is damaged: {error}") from None
    tables, cell_count = [], 0

    def numbered(sheet: Element) -> Iterator[tuple[int, list[str]]]:
        nonlocal cell_count  # over all worksheets, since a tiny file can skip many cells
        number = 0
        for row in sheet.iterfind(f"{_SS}Table/{_SS}Row"):
            number = _count(row, "Index", number + 1, MAX_LINES, source)
            cells = _cells(row, f"{source}, row {number}")
            cell_count += len(cells)
            if cell_count > MAX_CELLS:
                raise too_large(source)
            yield number, cells
            number += _count(row, "Span", 0, MAX_LINES, source)

    for sheet in book.iterfind(f"{_SS}Worksheet"):
        if "Hidden" not in sheet.findtext(_VISIBLE, ""):
            name = " ".join(sheet.get(f"{_SS}Name", "")[:100].split())
            tables.append(Table(name, rows_of(numbered(sheet), source)))
    if not tables:
        raise UserError(f"{source}: has no worksheet")
    return tables


def _cells(row: Element, place: str) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row.iterfind(f"{_SS}Cell"):
        column = _count(cell, "Index", column + 1, MAX_LINES, place)
        if text := _text(cell.find(f"{_SS}Data")):
            if column > MAX_COLUMNS:
                raise too_large(place)
            cells += [""] * (column - 1 - len(cells)) + [text]
        column += _count(cell, "MergeAcross", 0, MAX_LINES, place)
    return cells


def _count(element: Element, name: str, least: int, most: int, place: str) -> int:
    """Reads a whole number from an attribute. A missing attribute gives `least`."""
    written = element.get(f"{_SS}{name}")
    if written is None:
        return least
    if not (written.isdecimal() and len(written) < 10 and least <= int(written) <= most):
        raise UserError(f"{place}: ss:{name} is '{written[:20]}', not from {least} to {most:,}")
    return int(written)


def _text(data: Element | None) -> str:
    if data is None:
        return ""
    text = "".join(data.itertext())
    if data.get(f"{_SS}Type") != "DateTime":
        return text
    day, _, time = text.removesuffix(".000").partition("T")
    if day in _NO_DAY:
        return time
    return day if time == _MIDNIGHT else f"{day} {time}"
