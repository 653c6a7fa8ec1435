"""Tables of short words and numbers, with columns as wide as what is in them."""

import itertools
import math
from collections.abc import Sequence
from functools import partial

from fpdf.fonts import FontFace

from game.reports.figures import GREY
from game.reports.flow import Block
from game.reports.paper import BODY, MARGIN, Paper
from game.reports.styles import Style

Rows = Sequence[Sequence[str]]

CELL = Style(7.5)
ROW_HEIGHT, PADDING, GAP = 4.3, 1.0, 3  # mm: of a row, beside a cell's text, around a table
MOST_STRETCH = 22  # mm that a column is widened by, to fill the page
SHADE = "#EEF2F7"


def wide_table(paper: Paper, rows: Rows) -> list[Block]:
    """The columns that do not fit go on below, beside a copy of the first."""
    first, *others = _widths(paper, rows)
    count = len(others)
    if first + sum(others) > BODY:
        others = [max(others)] * count  # so that the parts line up
        parts = math.ceil(count / max((BODY - first) // others[0], 1))
        count = math.ceil(count / parts)
    stretch = min((BODY - first - sum(others[:count])) / count, MOST_STRETCH)
    blocks = []
    for start in range(1, len(others) + 1, count):
        part = [[row[0], *row[start : start + count]] for row in rows]
        widths = [first, *(width + stretch for width in others[start - 1 : start - 1 + count])]
        blocks.append(
            Block(len(rows) * ROW_HEIGHT, partial(_draw, paper, part, widths, MARGIN), GAP)
        )
    return blocks


def long_table(paper: Paper, rows: Rows) -> Block:
    """In as many parts as fit side by side, each under a copy of the first row."""
    headings, *body = rows
    widths = _widths(paper, rows)
    count = math.ceil(len(body) / max((BODY + GAP) // (sum(widths) + GAP), 1))
    parts = [[headings, *body[start : start + count]] for start in range(0, len(body), count)]

    def draw(top: float) -> None:
        for n, part in enumerate(parts):
            _draw(paper, part, widths, MARGIN + n * (sum(widths) + GAP), top)

    return Block((count + 1) * ROW_HEIGHT, draw, GAP)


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
