"""Reports as A4 pages, drawn with matplotlib."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from game.reports.figure_fonts import fit_fonts
from game.reports.figures import GREY, figure_style
from game.support.files import writing
from game.support.parallel import Progress

WIDTH, HEIGHT, MARGIN = 210, 297, 16  # mm
BODY = WIDTH - 2 * MARGIN
POINT = 25.4 / 72  # mm


class Report:
    """Things are placed from the top down, and a new page begins when one does not fit."""

    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self.new_page()

    def new_page(self) -> None:
        self.pages.append(Figure(figsize=(WIDTH / 25.4, HEIGHT / 25.4)))
        self.down = float(MARGIN)  # mm from the top

    @property
    def room(self) -> float:
        return HEIGHT - MARGIN - self.down

    def text(self, text: str, size: float = 9, bold: bool = False, colour: str = "black") -> None:
        for line in wrapped(text, size):
            self._make_room(1.45 * size * POINT)
            self.down += 1.45 * size * POINT
            weight = "bold" if bold else "normal"
            self.pages[-1].text(
                MARGIN / WIDTH, 1 - self.down / HEIGHT, line, size=size, weight=weight, color=colour
            )

    def heading(self, text: str) -> None:
        self._make_room(30)
        self.down += 4
        self.text(text, 12, bold=True)
        self.down += 1

    def table(
        self, rows: Sequence[Sequence[str]], first_width: float = 30, size: float = 8
    ) -> None:
        """The first row is the headings, and the first column is `first_width` mm wide."""
        pitch = min((BODY - first_width) / max(len(rows[0]) - 1, 1), 34)
        for n, (label, *cells) in enumerate(rows):
            self._make_room(1.6 * size * POINT)
            self.down += 1.6 * size * POINT
            page, y, colour = self.pages[-1], 1 - self.down / HEIGHT, "black" if n else GREY
            page.text(MARGIN / WIDTH, y, label, size=size, color=colour)
            for column, cell in enumerate(cells, 1):
                x = (MARGIN + first_width + column * pitch) / WIDTH
                page.text(x, y, cell, size=size, color=colour, ha="right")

    def charts(self, count: int, height: float, foot: float = 9, labels: float = 10) -> list[Axes]:
        """Side by side, with room above for titles, `foot` mm below and `labels` mm to the left."""
        self._make_room(height + 7 + foot)
        bottom, pitch = self.down + 7 + height, (BODY + 3) / count
        self.down = bottom + foot
        return [
            self.pages[-1].add_axes(
                (
                    (MARGIN + n * pitch + labels) / WIDTH,
                    1 - bottom / HEIGHT,
                    (pitch - labels - 3) / WIDTH,
                    height / HEIGHT,
                )
            )
            for n in range(count)
        ]

    def _make_room(self, height: float) -> None:
        if height > self.room:
            self.new_page()


def wrapped(text: str, size: float) -> list[str]:
    text = "".join(character if character.isprintable() else " " for character in text)
    wide = any(unicodedata.east_asian_width(character) in "WF" for character in text)
    return textwrap.wrap(text, int(BODY / (size * POINT * (1.0 if wide else 0.56))))


@contextmanager
def writing_report(
    out: Path, overwrite: bool = False, progress: Progress = lambda _: None
) -> Iterator[Report]:
    with figure_style():
        report = Report()
        yield report
        with (
            writing(out, overwrite) as draft,
            PdfPages(draft, metadata={"Creator": "Inside Line"}) as file,
        ):
            for n, page in enumerate(report.pages, 1):
                fit_fonts(page)
                file.savefig(page)
                progress(n / len(report.pages))
