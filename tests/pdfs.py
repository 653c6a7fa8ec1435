"""What a PDF says, and where, read from the file itself."""

import itertools
import re
from typing import NamedTuple

from pypdf import PdfReader

MM = 25.4 / 72  # in a point


class Piece(NamedTuple):
    """A line or a table's cell."""

    text: str
    left: float  # mm
    right: float  # mm
    down: float  # mm, of the baseline from the top of the page
    size: float  # pt


def pages_of(file):
    """The pieces of each page, without its number and the charts' labels."""
    return [
        [piece for piece in _pieces(page) if piece.text != f"Page {n}"]
        for n, page in enumerate(PdfReader(file).pages, 1)
    ]


def lines_of(file):
    return [piece.text for page in pages_of(file) for piece in page]


def words_of(file):
    """As one line."""
    return " ".join(lines_of(file))


def rows_of(page):
    """The pieces that share a baseline, from left to right."""
    ordered = sorted(page, key=lambda piece: (round(piece.down, 1), piece.left))
    return [list(row) for _, row in itertools.groupby(ordered, lambda p: round(p.down, 1))]


def selectable(file):
    """All that a viewer can copy, with the charts' labels."""
    return "\n".join(page.extract_text() for page in PdfReader(file).pages)


def fonts_of(file):
    """Their dictionaries. Those of the charts are of the subtype /Type3."""
    pages = [page["/Resources"] for page in PdfReader(file).pages]
    charts = [page["/XObject"]["/Charts"]["/Resources"] for page in pages if "/XObject" in page]
    return [font.get_object() for each in (*pages, *charts) for font in each["/Font"].values()]


def _pieces(page):
    fonts = {name: _glyphs(font.get_object()) for name, font in page["/Resources"]["/Font"].items()}
    font, saved = (None, 0), []
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            saved.append(font)
        elif operator == b"Q":
            font = saved.pop()
        elif operator == b"Tf":
            font = fonts[operands[0]], float(operands[1])
        elif operator == b"BT":
            text, width = "", 0
        elif operator == b"Td":
            left, down = operands[0] * MM, (page.mediabox.height - operands[1]) * MM
        elif operator == b"Tj" and font[0]:
            codes = operands[0].original_bytes
            for n in range(0, len(codes), 2):
                character, em = font[0][int.from_bytes(codes[n : n + 2])]
                text, width = text + character, width + em * font[1] * MM
        elif operator == b"ET" and text:
            yield Piece(text, left, left + width, down, font[1])


def _glyphs(font):
    """By code, the character and its width in em. None for a chart's font."""
    if font["/Subtype"] != "/Type0":
        return None
    inner = font["/DescendantFonts"][0].get_object()
    widths, entries = {}, iter(inner["/W"])
    for first in entries:
        if isinstance(following := next(entries), list):
            widths |= dict(enumerate(following, first))
        else:
            widths |= dict.fromkeys(range(first, following + 1), next(entries))
    table = font["/ToUnicode"].get_data().decode().partition("endcodespacerange")[2]
    return {
        int(code, 16): (
            bytes.fromhex(text).decode("utf-16-be"),
            widths.get(int(code, 16), inner["/DW"]) / 1000,
        )
        for code, text in re.findall(r"<(\w+)> <(\w+)>", table)
    }
