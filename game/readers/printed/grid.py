"""Sorts a table's pieces of text into columns, by where they stand under its header."""

import itertools
from collections.abc import Iterable

from game.readers.printed.pieces import Line, Piece

# A column is the index of its heading and 0. One with no heading is the index of the heading on its
# left (or -1), and a count from 1.
Column = tuple[int, int]
Cells = dict[Column, str]


def cells_by_position(header: Line, rows: list[Line]) -> list[Cells]:
    headings = header.pieces
    places = {piece: _heading_over(piece, headings) for row in rows for piece in row.pieces}
    # Right-aligned numbers and short names may miss their heading, so they go by their neighbours.
    spans = [_span(p for p, home in places.items() if home == n) for n in range(len(headings))]
    columns = {piece: (home, 0) for piece, home in places.items() if home is not None}
    strays = _stacks(piece for piece, home in places.items() if home is None)
    strays.sort(key=lambda stack: -max(heading.overlap(_span(stack)) for heading in headings))
    unheaded = []
    for stack in strays:
        home = _nearest(_span(stack), headings, spans)
        if home is None:
            unheaded.append(stack)
        else:
            columns |= dict.fromkeys(stack, (home, 0))
            spans[home] = spans[home] if spans[home].text else _span(stack)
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
    """Returns the heading that it overlaps. Of two, it takes the one that it is aligned with."""

    def misfit(n: int) -> float:
        left, right = piece.left - headings[n].left, piece.right - headings[n].right
        return min(abs(left), abs(right), abs(left + right) / 2)

    over = (n for n, heading in enumerate(headings) if piece.overlap(heading) > 0)
    return min(over, key=misfit, default=None)


def _span(pieces: Iterable[Piece]) -> Piece:
    """Returns one piece that covers them all. Its text is empty if there are none."""
    if not (pieces := list(pieces)):
        return Piece("", 0, 0)
    return Piece(pieces[0].text, min(p.left for p in pieces), max(p.right for p in pieces))


def _stacks(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Groups the pieces that stand above each other."""
    stacks: list[list[Piece]] = []
    right = float("-inf")
    for piece in sorted(pieces, key=lambda piece: piece.left):
        if piece.left >= right:
            stacks.append([])
        stacks[-1].append(piece)
        right = max(right, piece.right)
    return stacks


def _nearest(stack: Piece, headings: list[Piece], spans: list[Piece]) -> int | None:
    """Returns the column whose cells the stack overlaps, or else an empty column beside it."""
    among = [n for n, span in enumerate(spans) if span.text and span.overlap(stack) > 0]
    if among:
        return max(among, key=lambda n: spans[n].overlap(stack))
    after = sum(heading.left < stack.left for heading in headings)
    empty = [n for n in (after - 1, after) if 0 <= n < len(headings) and not spans[n].text]
    return max(empty, key=lambda n: headings[n].overlap(stack), default=None)
