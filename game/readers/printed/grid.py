"""Sets a table's pieces of text in columns, by where they stand under its header."""

import itertools
from collections.abc import Iterable

from game.readers.printed.lines import Line, Piece

# The index of a heading and 0. A column with no heading has the index of the heading on its
# left, or -1, and counts from 1.
Column = tuple[int, int]
Cells = dict[Column, str]


def cells_by_position(header: Line, rows: list[Line]) -> list[Cells]:
    headings = header.pieces
    places = {piece: _heading_over(piece, headings) for row in rows for piece in row.pieces}
    # Numbers may be set right under a heading that is set left, and short names left of theirs.
    spans = [_span(p for p, own in places.items() if own == n) for n in range(len(headings))]
    columns = {piece: (own, 0) for piece, own in places.items() if own is not None}
    strays = _stacks(piece for piece, own in places.items() if own is None)
    strays.sort(key=lambda stack: -max(heading.overlap(_span(stack)) for heading in headings))
    unheaded = []
    for stack in strays:
        own = _nearest(_span(stack), headings, spans)
        if own is None:
            unheaded.append(stack)
        else:
            columns |= dict.fromkeys(stack, (own, 0))
            spans[own] = spans[own] if spans[own].text else _span(stack)
    unheaded.sort(key=lambda stack: stack[0].left)
    for left, stacks in itertools.groupby(
        unheaded, lambda stack: sum(heading.left < stack[0].left for heading in headings) - 1
    ):
        for count, stack in enumerate(stacks, 1):
            columns |= dict.fromkeys(stack, (left, count))
    table = []
    for row in rows:
        cells: Cells = {}
        for piece in row.pieces:
            cells[columns[piece]] = f"{cells.get(columns[piece], '')} {piece.text}".lstrip()
        table.append(cells)
    return table


def _heading_over(piece: Piece, headings: list[Piece]) -> int | None:
    """A long name may reach under the next heading too, but it is set like its own."""

    def misfit(n: int) -> float:
        left, right = piece.left - headings[n].left, piece.right - headings[n].right
        return min(abs(left), abs(right), abs(left + right) / 2)

    over = (n for n, heading in enumerate(headings) if piece.overlap(heading) > 0)
    return min(over, key=misfit, default=None)


def _span(pieces: Iterable[Piece]) -> Piece:
    """Its text is empty if there are none."""
    if not (pieces := list(pieces)):
        return Piece("", 0, 0)
    return Piece(pieces[0].text, min(p.left for p in pieces), max(p.right for p in pieces))


def _stacks(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Those that stand above each other."""
    stacks: list[list[Piece]] = []
    right = float("-inf")
    for piece in sorted(pieces, key=lambda piece: piece.left):
        if piece.left >= right:
            stacks.append([])
        stacks[-1].append(piece)
        right = max(right, piece.right)
    return stacks


def _nearest(stack: Piece, headings: list[Piece], spans: list[Piece]) -> int | None:
    """The column whose cells it stands among, or else an empty one beside it."""
    among = [n for n, span in enumerate(spans) if span.text and span.overlap(stack) > 0]
    if among:
        return max(among, key=lambda n: spans[n].overlap(stack))
    after = sum(heading.left < stack.left for heading in headings)
    empty = [n for n in (after - 1, after) if 0 <= n < len(headings) and not spans[n].text]
    return max(empty, key=lambda n: headings[n].overlap(stack), default=None)
