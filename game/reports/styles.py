"""The styles of a report's text, and of the lines in a chart's legend."""

from dataclasses import dataclass
from typing import NamedTuple

from game.reports.figures import GREY, INK

POINT = 25.4 / 72  # mm


@dataclass(frozen=True)
class Style:
    size: float = 9  # pt
    bold: bool = False
    colour: str = INK

    @property
    def line_height(self) -> float:
        """The distance between two lines, in mm."""
        return 1.4 * self.size * POINT


class KeyEntry(NamedTuple):
    text: str
    colour: str
    width: float  # pt
    dashes: tuple[float, ...] = ()  # pt: a dash and a gap, or none


TITLE, HEADING = Style(17, bold=True), Style(12, bold=True)
PLAIN, STRONG = Style(), Style(bold=True)
ASIDE, SMALL = Style(colour=GREY), Style(7.5, colour=GREY)
