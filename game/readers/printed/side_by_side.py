"""Tables that are printed beside each other, as two heats may be."""

import itertools

from game.readers.printed.lines import (
    Line,
    Piece,
    headings_in,
    is_number,
    is_outcome,
    is_title,
    meaning_of,
)

MOST_TITLES = 5  # lines between a title and the headers under it
PAGE_BREAK = 100  # heights of a line between two that are not on one page


def one_after_the_other(lines: list[Line]) -> list[Line]:
    """The left half of each page first, and then the right."""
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
    """The `usual` gutter serves a page on which no two headers happen to stand level."""
    gutter = _gutter_of(page)
    if not gutter and usual and any(headings_in(line.texts) for line in _half(page, usual, False)):
        gutter = (
            usual if any(headings_in(line.texts) for line in _half(page, usual, True)) else None
        )
    if gutter is None:
        return page
    ordered: list[Line] = []
    over_both = [
        _crosses(line, gutter) or _heads_both(page, n, gutter) for n, line in enumerate(page)
    ]
    for spans, run in itertools.groupby(zip(over_both, page, strict=True), lambda pair: pair[0]):
        band = [line for _, line in run]
        if spans:
            ordered += band
        else:
            ordered += [*_half(band, gutter, True), *_in_reading_order(_half(band, gutter, False))]
    return ordered


def _half(lines: list[Line], gutter: float, left: bool) -> list[Line]:
    halves = (
        line._replace(pieces=[piece for piece in line.pieces if (piece.left < gutter) == left])
        for line in lines
    )
    return [half for half in halves if half.pieces]


def _heads_both(page: list[Line], n: int, gutter: float) -> bool:
    """A short title is over both halves if they begin a table each below it."""
    if page[n].pieces[-1].left > gutter or not is_title(page[n]):
        return False
    for line in page[n + 1 : n + 1 + MOST_TITLES]:
        halves = [*_half([line], gutter, True), *_half([line], gutter, False)]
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
    """Where the line is one header twice over: the middle of the widest gap between the two."""
    texts = header.texts
    if len(texts) < 4 or texts[0] not in texts[2:] or not meaning_of(texts[0]):
        return None
    again = texts.index(texts[0], 2)
    if not (headings_in(texts[:again]) and headings_in(texts[again:])):
        return None
    between = Piece("", header.pieces[again - 1].left, header.pieces[again].right)
    rows = [line for line in page if any(is_number(t) or is_outcome(t) for t in line.texts)]
    pieces = sorted(
        (piece for line in (header, *rows) for piece in line.pieces if piece.overlap(between) > 0),
        key=lambda piece: piece.left,
    )
    reaches = itertools.accumulate((piece.right for piece in pieces), max)
    gaps = [
        (after.left - reach, after.left) for reach, after in zip(reaches, pieces[1:], strict=False)
    ]
    width, right = max(gaps, default=(0, 0))
    return right - min(width, header.height) / 2 if width > 0 else None
