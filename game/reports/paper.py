"""A4 pages in fpdf2, which can write text in any script by choosing the fonts that it needs."""

import logging
import unicodedata
from typing import cast

from fpdf import FPDF
from fpdf.bidi import BidiParagraph
from fpdf.enums import TextDirection

from game.reports.figures import GREY
from game.reports.styles import Style
from game.reports.typefaces import INTER, Family, with_fonts

WIDTH, HEIGHT, MARGIN = 210, 297, 16  # mm
TEXT_WIDTH = WIDTH - 2 * MARGIN

# fontTools warns of each table that it drops from a font, and system fonts have many.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


class Paper(FPDF):
    def __init__(self) -> None:
        super().__init__(format=(WIDTH, HEIGHT))
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN)
        self.c_margin = 0
        self.render_color_fonts = False
        self.alias_nb_pages("")  # or "{nb}" in a name would become the number of pages
        self._font_names: dict[tuple[Family, bool], str] = {}

    def footer(self) -> None:
        self.set_y(HEIGHT - MARGIN + 4)
        self.cell(TEXT_WIDTH, text=self.use(Style(7, colour=GREY), f"Page {self.page}"), align="R")

    def use(self, style: Style, text: str = "") -> str:
        """Select the style and fonts for `text`, and return it without unprintable characters."""
        text = "".join(character if character.isprintable() else " " for character in text)
        text, others = with_fonts(text, INTER)
        self.set_font(self._font_name(INTER, style.bold), size=style.size)
        self.set_fallback_fonts([self._font_name(family, style.bold) for family in others])
        self.set_text_color(style.colour)
        return text

    def width_of(self, text: str, style: Style) -> float:
        return self.get_string_width(self.use(style, text))

    def lines_of(self, text: str, style: Style, width: float = TEXT_WIDTH) -> list[str]:
        text = self.use(style, text)
        lines = self.multi_cell(width, text=text, align="L", dry_run=True, output="LINES")
        return cast(list[str], lines)

    def put_line(self, line: str, style: Style, x: float, y: float) -> None:
        line = self.use(style, line)
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in line):
            line = BidiParagraph(line, TextDirection.LTR).get_reordered_string()
        self.set_xy(x, y)
        self.cell(h=style.line_height, text=line)

    def put_lines(self, lines: list[str], style: Style, x: float, top: float) -> None:
        for n, line in enumerate(lines):
            if line:
                self.put_line(line, style, x, top + n * style.line_height)

    def _font_name(self, family: Family, bold: bool) -> str:
        """Load a font only when it is first needed, because a Chinese one has 65,000 glyphs."""
        if (family, bold) not in self._font_names:
            face = family.bold if bold else family.regular
            name = self._font_names[family, bold] = f"face{len(self._font_names)}"
            self.add_font(name, fname=face.file, collection_font_number=face.number)
        return self._font_names[family, bold]
