"""Lays out tables, with columns as wide as their contents. The first row holds the headings."""

import itertools
import math
from collections.abc import Sequence
from functools import partial

from fpdf.fonts import FontFace

from game.reports.figures import GREY
from game.reports.flow import Block
from game.reports.paper import MARGIN, TEXT_WIDTH, Paper
from game.reports.styles import SMALL, Style

Rows = Sequence[Sequence[str]]

CELL = Style(7.5)
ROW_HEIGHT, PADDING, GAP = 4.3, 1.0, 3  # mm: of a row, beside a cell's text, around a table
MAX_STRETCH = 22  # mm that a column is widened by, to fill the page
SHADE = "#EEF2F7"
GROUP_TITLE = Style(CELL.size, bold=True)
COLUMN_GAP, MAX_COLUMN_WIDTH = 6, 55  # mm; the last column may be wider


def wide_table(paper: Paper, rows: Rows) -> list[Block]:
    """Columns that do not fit on the page continue below, beside a copy of the first column."""
    first, *others = _widths(paper, rows)
    count = len(others)
    if first + sum(others) > TEXT_WIDTH:
        others = [max(others)] * count  # so that the parts line up
        parts = math.ceil(count / max((TEXT_WIDTH - first) // others[0], 1))
        count = math.ceil(count / parts)
    stretch = min((TEXT_WIDTH - first - sum(others[:count])) / count, MAX_STRETCH)
    blocks = []
    for start in range(1, len(others) + 1, count):
        part = [[row[0], *row[start : start + count]] for row in rows]
        widths = [first, *(width + stretch for width in others[start - 1 : start - 1 + count])]
        blocks.append(
            Block(len(rows) * ROW_HEIGHT, partial(_draw, paper, part, widths, MARGIN), GAP)
        )
    return blocks


def long_table(paper: Paper, rows: Rows) -> list[Block]:
    """Split the rows into as many parts as fit side by side, each under the headings."""
    headings, *body = rows
    widths = _widths(paper, rows)
    count = math.ceil(len(body) / max((TEXT_WIDTH + GAP) // (sum(widths) + GAP), 1))
    parts = [[headings, *body[start : start + count]] for start in range(0, len(body), count)]

    def draw(top: float) -> None:
        for n, part in enumerate(parts):
            _draw(paper, part, widths, MARGIN + n * (sum(widths) + GAP), top)

    return [Block((count + 1) * ROW_HEIGHT, draw, GAP)]


def _widths(paper: Paper, rows: Rows) -> list[float]:
    spare = 2 * PADDING + 0.1  # mm, so that rounding never wraps a cell
    columns = itertools.zip_longest(*rows, fillvalue="")
    return [max(paper.width_of(cell, CELL) for cell in column) + spare for column in columns]


def _draw(paper: Paper, rows: Rows, widths: list[float], left: float, top: float) -> None:
    paper.use(CELL)
    paper.set_xy(left, top)
    paper.set_left_margin(left)
    with paper.table(
        align="LEFT",
        width=min(sum(widths), paper.epw),  # the sum may be over by rounding
        col_widths=widths,
        text_align=["LEFT"] + ["RIGHT"] * (len(widths) - 1),
        line_height=ROW_HEIGHT,
        padding=(0, PADDING),
        borders_layout="NONE",
        headings_style=FontFace(color=GREY, fill_color=SHADE),
    ) as table:
        for row in rows:
            table.row([*row, *[""] * (len(widths) - len(row))])
    paper.set_left_margin(MARGIN)


def grouped_table(paper: Paper, rows: Rows) -> list[Block]:
    """Lay out a table of any length, whose cells wrap. A row of one cell is a group's title."""
    columns = list(zip(*(row for row in rows if len(row) > 1), strict=True))
    widths = [
        min(max(paper.width_of(cell, CELL) for cell in set(column)), MAX_COLUMN_WIDTH) + COLUMN_GAP
        for column in columns[:-1]
    ]
    widths.append(TEXT_WIDTH - sum(widths) + COLUMN_GAP)

    def block(row: Sequence[str], widths: list[float], style: Style, above: float) -> Block:
        cells = [
            [cell] if paper.width_of(cell, style) < room else paper.lines_of(cell, style, room)
            for cell, room in zip(row, (width - COLUMN_GAP / 2 for width in widths), strict=True)
        ]
        height = max(map(len, cells)) * style.line_height

        def draw(top: float) -> None:
            for column, lines in enumerate(cells):
                paper.put_lines(lines, style, MARGIN + sum(widths[:column]), top)

        return Block(height, draw, above, style is not CELL)

    return [
        block(rows[0], widths, SMALL, GAP),
        *(
            block(row, widths, CELL, 0.2)
            if len(row) > 1
            else block(row, [TEXT_WIDTH], GROUP_TITLE, 1.5)
            for row in rows[1:]
        ),
    ]
