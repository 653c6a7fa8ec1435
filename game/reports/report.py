"""A report: text, tables and charts that flow down A4 pages."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from pypdf import PdfWriter

from game.reports.flow import Block, height_of, kept_together
from game.reports.paper import MARGIN, TEXT_WIDTH, Paper
from game.reports.pdf_charts import ChartOverlays
from game.reports.styles import HEADING, PLAIN, POINT, TITLE, KeyEntry, Style
from game.support.parallel import Progress

ROUNDING = 0.01  # mm kept free, so that fpdf2 never begins a page by itself
SHORT_PARAGRAPH = 5  # lines; such a paragraph is never split
CHART_TITLE, CHART_GAP = 8, 3  # mm, above a chart and between two
KEY = Style(7.5)
KEY_SAMPLE, KEY_INDENT = 7, 9  # mm: the length of a line's sample, and where its words begin


class Report:
    """Content is collected until its section ends, and only then are the page breaks chosen."""

    def __init__(self) -> None:
        self._paper, self._overlays = Paper(), ChartOverlays()
        self._blocks: list[Block] = []

    def title(self, text: str) -> None:
        """Begin a section on a new page. A report must start with this."""
        self._lay_out()
        self._paper.add_page()
        self.text(text, TITLE, space_above=0, with_next=True)

    def heading(self, text: str) -> None:
        self.text(text, HEADING, space_above=4, with_next=True)

    def text(
        self, text: str, style: Style = PLAIN, space_above: float = 0.8, with_next: bool = False
    ) -> None:
        if not text:
            return
        lines = self._paper.lines_of(text, style)
        for n, line in enumerate(lines):
            last = n == len(lines) - 1
            may_break = len(lines) > SHORT_PARAGRAPH and 0 < n < len(lines) - 2
            self._blocks.append(
                Block(
                    style.line_height,
                    partial(self._paper.put_line, line, style, MARGIN),
                    space_above=0 if n else space_above,
                    with_next=with_next or not (last or may_break),
                )
            )

    def add(self, lay_out: Callable[..., Sequence[Block]], *contents: object) -> None:
        """Add the blocks that `lay_out(paper, *contents)` returns, such as a table."""
        self._blocks += lay_out(self._paper, *contents)

    def chart(
        self,
        draw: Callable[[Axes], None],
        height: float,
        left: float = 10,
        below: float = 9,
        with_next: bool = False,
    ) -> None:
        self.charts(lambda row: draw(row[0]), height, 1, left, below, with_next)

    def charts(
        self,
        draw: Callable[[list[Axes]], None],
        height: float,
        columns: int = 1,
        left: float | Sequence[float] = 10,
        below: float = 9,
        with_next: bool = False,
    ) -> None:
        """Add `columns` charts side by side, `height` mm high, with `left` and `below` mm for
        labels. Each value in `left` makes a row, and `draw` gets the axes of all rows."""
        lefts = left if isinstance(left, Sequence) else [left]
        across, down = (TEXT_WIDTH + CHART_GAP) / columns, CHART_TITLE + height + below

        def place(top: float) -> None:
            boxes = [
                (
                    MARGIN + column * across + labels,
                    top + row * down + CHART_TITLE,
                    across - labels - CHART_GAP,
                    height,
                )
                for row, labels in enumerate(lefts)
                for column in range(columns)
            ]
            draw(self._overlays.add_axes(self._paper.page, boxes))

        self._blocks.append(Block(len(lefts) * down, place, with_next=with_next))

    def key(self, entries: Sequence[KeyEntry], least_columns: int = 3) -> None:
        """Add a legend for the chart above. Unlike matplotlib's, it wraps long names."""
        widest = max(self._paper.width_of(entry.text, KEY) for entry in entries)
        columns = max(int(TEXT_WIDTH / (KEY_INDENT + widest + 2 * CHART_GAP)), least_columns)
        across = TEXT_WIDTH / columns
        room = across - KEY_INDENT - CHART_GAP
        for start in range(0, len(entries), columns):
            row = [
                (entry, self._paper.lines_of(entry.text, KEY, room))
                for entry in entries[start : start + columns]
            ]
            height = max(len(lines) for _, lines in row) * KEY.line_height
            more = start + columns < len(entries)
            self._blocks.append(Block(height, partial(self._key_row, row, across), 0.5, more))

    def _key_row(self, row: list[tuple[KeyEntry, list[str]]], across: float, top: float) -> None:
        paper, middle = self._paper, top + KEY.line_height / 2
        for column, (entry, lines) in enumerate(row):
            left = MARGIN + column * across
            with paper.local_context(stroke_cap_style="butt"):
                paper.set_draw_color(entry.colour)
                paper.set_line_width(entry.width * POINT)
                paper.set_dash_pattern(*(length * POINT for length in entry.dashes))
                paper.line(left, middle, left + KEY_SAMPLE, middle)
            paper.put_lines(lines, KEY, left + KEY_INDENT, top)

    def _lay_out(self) -> None:
        paper, blocks, self._blocks = self._paper, self._blocks, []
        down = float(MARGIN)  # mm from the top of the page
        for group in kept_together(blocks):
            for n, block in enumerate(group):
                # Blocks that are too tall to share any page are broken where they must be.
                whole = n == 0 and height_of(group) <= paper.eph
                needed = height_of(group if whole else [block])
                if down + needed > paper.page_break_trigger - ROUNDING:
                    paper.add_page()
                    top = float(MARGIN)
                else:
                    top = down + block.space_above
                block.draw(top)
                down = top + block.height

    def save(self, file: Path, progress: Progress) -> None:
        self._lay_out()
        document = PdfWriter(clone_from=io.BytesIO(self._paper.output()), keep_initial_header=True)
        self._overlays.lay_over(document, progress)
        document.metadata = {"/Creator": "Inside Line"}
        document.write(file)
