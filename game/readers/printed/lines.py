"""Lines of printed text, each in pieces that stand apart, and which of them head a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.readers.endings import is_ending
from game.readers.headings import vocabulary
from game.readers.times import looks_timed
from game.readers.titles import said_in

NAMING = ("name", "first name", "last name")
LONGEST_HEADING = 3  # words
_BESIDE_NAMES = {"time", "result", "place", "position", "lane", "helmet", "club", "nation", "sex"}
_PIECE = re.compile(r"\S+(?: \S+)*")
_NUMBER = re.compile(r"[=T(]?\d{1,6}[.)]?")


class Piece(NamedTuple):
    text: str
    left: float
    right: float

    def overlap(self, other: "Piece") -> float:
        """Below 0 it is the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


class Line(NamedTuple):
    number: int  # of its row
    pieces: list[Piece]  # from the left
    middle: float  # grows downwards, through all pages
    height: float  # of its letters

    @property
    def texts(self) -> list[str]:
        return [piece.text for piece in self.pieces]


def line_of_text(number: int, text: str) -> Line:
    """Two spaces part pieces. A character is 1 wide and 2 high."""
    pieces = [Piece(found[0], *found.span()) for found in _PIECE.finditer(text)]
    return Line(number, pieces, 2 * number, 2)


def is_number(text: str) -> bool:
    """As a place, a lane or a helmet is written."""
    return bool(_NUMBER.fullmatch(text))


def is_outcome(text: str) -> bool:
    """A time or a mark. Pen and Ada may be names."""
    return looks_timed(text) or (is_ending(text) and not (text.istitle() and 1 < len(text) < 5))


def meaning_of(heading: str) -> str | None:
    return "helmet" if heading == "#" else vocabulary("sheet").meaning(heading)


def headings_in(texts: Sequence[str]) -> list[str] | None:
    """None unless they head skaters in known words. One text is cut into its headings."""
    if any(map(looks_timed, texts)) or sum(map(len, texts)) > 2000:
        return None
    if _head_skaters(texts):
        return list(texts)
    words, headings = " ".join(texts).split(), list[str]()
    while words:
        phrases = (words[:count] for count in range(LONGEST_HEADING, 1, -1))
        known = next((own for own in phrases if meaning_of(" ".join(own))), words[:1])
        if known[0].isdigit() and headings:
            headings[-1] += f" {known[0]}"
        else:
            headings.append(" ".join(known))
        del words[: len(known)]
    unknown = sum(not meaning_of(own) and not own[-1].isdigit() for own in headings)
    return headings if _head_skaters(headings) and 2 * unknown < len(headings) else None


def _head_skaters(headings: Sequence[str]) -> bool:
    meanings = set(map(meaning_of, headings))
    teams = meanings & {"club", "nation"} and meanings & {"time", "result"}
    return bool(teams or (meanings & {*NAMING} and meanings & _BESIDE_NAMES))


def is_title(line: Line) -> bool:
    """Whether it tells of a race or of the page, and so is no skater's."""
    said = said_in(" · ".join(line.texts))
    return said.aside or said.names_a_race or "section" in said.facts
