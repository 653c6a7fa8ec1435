"""Reads a PDF's text as a table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.readers.printed.lines import headings_in, with_words_joined
from game.readers.printed.pieces import Line, Piece, is_outcome
from game.readers.printed.tables import MAX_PIECES, table_of_lines
from game.readers.printed.wrapping import with_centred_cells, with_whole_titles
from game.readers.subprocess_reader import lines_from
from game.readers.tables import Table
from game.readers.titles import names_a_race
from game.sport.remarks import Kind
from game.support.errors import UserError
from game.support.parallel import Progress

SIGNATURE = b"%PDF-"
MAX_PAGES = 2000
PAGE_PITCH = 1e6  # points from one page's top to the next one's, which is more than any page has
SAME_LINE = 0.35  # pieces are on one line if their middles are within this share of the height
FOOTER_LINES = 3

_READER = Path(__file__).with_name("pdf_process.py")


def table_of_pdf(content: bytes, source: str, progress: Progress) -> Table:
    read = _pages(content, source, progress)
    pages = [page or [] for page in read]
    if not any(pages):
        raise UserError(
            f"{source}: holds no text, only pictures, as a scan does. Ask the meet for the PDF "
            "that its software wrote, or type the results"
        )
    lines = [line for page in _without_footers(pages) for line in with_centred_cells(page)]
    lines = with_whole_titles(lines)
    table = table_of_lines((line._replace(number=n) for n, line in enumerate(lines, 1)), source)
    if blank := [number for number, page in enumerate(read, 1) if page is None]:
        return replace(table, remarks=(*table.remarks, Kind.NO_TEXT.of(len(blank), blank[0])))
    return table


def _pages(content: bytes, source: str, progress: Progress) -> list[list[Line] | None]:
    """Returns each page's lines, or None for a page that is only a picture."""
    pages: list[list[Line] | None] = []
    count, pieces = 0, 0

    def tick() -> None:
        progress(len(pages) / max(count, 1))

    with lines_from(_READER, content, source, "not a PDF, or damaged", tick) as printed:
        for line in printed:
            if line == "password":
                raise UserError(f"{source}: has a password; save a copy without one")
            if isinstance(line, int):
                count = line
            elif line is None:
                pages.append(None)
            elif isinstance(line, list):
                pieces += len(line)
                pages.append(_lines(line, PAGE_PITCH * len(pages)))
            if line == "crowded" or count > MAX_PAGES or pieces > MAX_PIECES:
                raise UserError(
                    f"{source}: past the limit of {MAX_PAGES:,} pages, {MAX_PIECES:,} cells or "
                    "200,000 characters on a page"
                )
    return pages


def _lines(pieces: Sequence[Any], top: float) -> list[Line]:
    lines: list[Line] = []
    for text, left, right, middle, height in sorted(pieces, key=lambda piece: piece[3]):
        if not lines or top + middle - lines[-1].middle > SAME_LINE * max(height, lines[-1].height):
            lines.append(Line(0, [], top + middle, height))
        lines[-1].pieces.append(Piece(text, left, max(right, left + 0.01)))
    return [with_words_joined(line._replace(pieces=_without_copies(line))) for line in lines]


def _without_copies(line: Line) -> list[Piece]:
    """Sorts the pieces from the left, and drops the copies by which some programs print bold."""
    pieces: list[Piece] = []
    for piece in sorted(line.pieces, key=lambda piece: piece.left):
        twin = pieces and pieces[-1].text == piece.text and pieces[-1].overlap(piece) > 0
        if not twin:
            pieces.append(piece)
    return pieces


def _without_footers(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops lines that end many pages in the same place and words, so their date is not taken."""

    def form(line: Line) -> tuple[int, str]:
        return round(line.middle % PAGE_PITCH), re.sub(r"\d+", "0", " ".join(line.texts))

    def is_footer(line: Line) -> bool:
        of_a_table = is_outcome(line.texts[-1]) or headings_in(line.texts)
        recurs = seen[form(line)] >= max(len(pages) / 3, 2)
        return recurs and not (of_a_table or names_a_race(line.texts[0]))

    seen = Counter(form(line) for page in pages for line in page[-FOOTER_LINES:])
    kept = []
    for page in pages:
        end = len(page)
        while end > max(len(page) - FOOTER_LINES, 1) and is_footer(page[end - 1]):
            end -= 1
        kept.append(page[:end])
    return kept
