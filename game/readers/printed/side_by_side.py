"""Puts tables that are printed beside each other, as two heats may be, one after the other."""

import itertools

from game.readers.printed.lines import headings_in, is_title, meaning_of
from game.readers.printed.pieces import Line, Piece, has_figures

MOST_TITLES = 5  # lines between a title and the headers under it
PAGE_BREAK = 100  # a gap of this many line heights is a new page


def one_after_the_other(lines: list[Line]) -> list[Line]:
    """Reorders the lines so that the left half of each page comes before its right half."""
    starts = [n for n in range(1, len(lines)) if _is_a_break(lines[n - 1], lines[n])]
    pages = [lines[a:b] for a, b in itertools.pairwise([0, *starts, len(lines)])]
    usual = next(filter(None, map(_gutter_of, pages)), None)
    if usual is None:
        return lines
    ordered = [line for page in pages for line in _in_reading_order(page, usual)]
    return [line._replace(number=number) for number, line in enumerate(ordered, 1)]


def _is_a_break(line: Line, below: Line) -> bool:
    return below.middle - line.middle > PAGE_BREAK * line.height


def _in_reading_order(page: list[Line], usual: float | None = None) -> list[Line]:
    """Reorders one page. The `usual` gutter serves if no two headers happen to stand level."""
    gutter = _gutter_of(page)
    if not gutter and usual:
        halves = (_half(page, usual, left) for left in (False, True))
        if all(any(headings_in(line.texts) for line in half) for half in halves):
            gutter = usual
    if gutter is None:
        return page
    ordered: list[Line] = []
    spanning = [_crosses(row, gutter) or _heads_both(page, n, gutter) for n, row in enumerate(page)]
    for spans, run in itertools.groupby(zip(spanning, page, strict=True), lambda pair: pair[0]):
        band = [line for _, line in run]
        if spans:
            ordered += band
        else:
            ordered += _half(band, gutter, left=True)
            ordered += _in_reading_order(_half(band, gutter, left=False))
    return ordered


def _half(lines: list[Line], gutter: float, left: bool) -> list[Line]:
    halves = ((line, [p for p in line.pieces if (p.left < gutter) == left]) for line in lines)
    return [line._replace(pieces=pieces) for line, pieces in halves if pieces]


def _heads_both(page: list[Line], n: int, gutter: float) -> bool:
    """Whether a short title on the left is over both halves, which each begin a table below it."""
    if page[n].pieces[-1].left > gutter or not is_title(page[n]):
        return False
    for line in page[n + 1 : n + 1 + MOST_TITLES]:
        halves = [*_half([line], gutter, left=True), *_half([line], gutter, left=False)]
        if all(headings_in(half.texts) for half in halves):
            return True
        if not all(map(is_title, halves)):
            break
    return False


def _gutter_of(page: list[Line]) -> float | None:
    return next(filter(None, (_gutter(line, page) for line in page)), None)


def _crosses(line: Line, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right for piece in line.pieces)


def _gutter(header: Line, page: list[Line]) -> float | None:
    """If the line is one header twice, returns a position in the widest gap between the two."""
    texts = header.texts
    if len(texts) < 4 or texts[0] not in texts[2:] or not meaning_of(texts[0]):
        return None
    again = texts.index(texts[0], 2)
    if not (headings_in(texts[:again]) and headings_in(texts[again:])):
        return None
    between = Piece("", header.pieces[again - 1].left, header.pieces[again].right)
    rows = filter(has_figures, page)
    pieces = [p for line in (header, *rows) for p in line.pieces if p.overlap(between) > 0]
    pieces.sort(key=lambda piece: piece.left)
    reaches = itertools.accumulate((piece.right for piece in pieces), max)
    gaps = [(p.left - reach, p.left) for reach, p in zip(reaches, pieces[1:], strict=False)]
    width, right = max(gaps, default=(0, 0))
    return right - min(width, header.height) / 2 if width > 0 else None
