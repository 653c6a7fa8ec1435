"""A list of any length, in groups under titles. Long cells wrap, and pages break between rows."""

from collections.abc import Sequence
from functools import partial

from game.reports.flow import Block
from game.reports.paper import BODY, MARGIN, Paper
from game.reports.styles import SMALL, Style
from game.reports.tables import CELL, GAP, Rows

GROUP = Style(CELL.size, bold=True)
BETWEEN, WIDEST = 6, 55  # mm: between two columns, and of any but the last


def listing(paper: Paper, rows: Rows) -> list[Block]:
    """The first row is the headings, and a row of one cell is a title for those below it."""
    columns = list(zip(*(row for row in rows if len(row) > 1), strict=True))
    widths = [
        min(max(paper.width_of(cell, CELL) for cell in set(column)), WIDEST) + BETWEEN
        for column in columns[:-1]
    ]
    widths.append(BODY - sum(widths) + BETWEEN)

    def block(row: Sequence[str], widths: list[float], style: Style, above: float) -> Block:
        cells = [
            [cell] if paper.width_of(cell, style) < room else paper.lines_of(cell, style, room)
            for cell, room in zip(row, (width - BETWEEN / 2 for width in widths), strict=True)
        ]
        height = max(map(len, cells)) * style.line_height
        return Block(height, partial(_draw, paper, cells, widths, style), above, style is not CELL)

    return [
        block(rows[0], widths, SMALL, GAP),
        *(
            block(row, widths, CELL, 0.2) if len(row) > 1 else block(row, [BODY], GROUP, 1.5)
            for row in rows[1:]
        ),
    ]


def _draw(
    paper: Paper, cells: list[list[str]], widths: list[float], style: Style, top: float
) -> None:
    for column, lines in enumerate(cells):
        for n, line in enumerate(lines):
            if line:
                left = MARGIN + sum(widths[:column])
                paper.put_line(line, style, left, top + n * style.line_height)
