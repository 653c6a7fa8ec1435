"""A line of printed text, as separate pieces with their positions, and what a piece holds."""

import re
from typing import NamedTuple

from game.readers.endings import is_ending
from game.readers.times import is_time

_PIECE = re.compile(r"\S+(?: \S+)*")
_ENDS_IN_A_TIME = re.compile(r"(.*[^\W\d]\.?) ([\d:]+[.,]\d+)")
_NUMBER = re.compile(r"[=T(]?\d{1,6}[.)]?")


class Piece(NamedTuple):
    text: str
    left: float
    right: float

    def overlap(self, other: "Piece") -> float:
        """Returns the width that they share. If it is negative, it is the gap between them."""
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
    """Cuts a line of plain text wherever it has two spaces. A character is 1 wide and 2 high."""
    pieces = [Piece(found[0], *found.span()) for found in _PIECE.finditer(text)]
    for piece in pieces[1:]:  # a long club may leave room for only one space
        if found := _ENDS_IN_A_TIME.fullmatch(piece.text):
            parts = (Piece(found[n], *(piece.left + at for at in found.span(n))) for n in (1, 2))
            at = pieces.index(piece)
            pieces[at : at + 1] = parts
    return Line(number, pieces, 2 * number, 2)


def is_number(text: str) -> bool:
    """Whether it is written like a place, a lane or a helmet number."""
    return bool(_NUMBER.fullmatch(text))


def is_outcome(text: str) -> bool:
    """Whether it is a time or a mark. Pen and Ada do not count, since they may be names."""
    return is_time(text) or (is_ending(text) and not (text.istitle() and 1 < len(text) < 5))


def has_figures(line: Line) -> bool:
    return any(is_number(text) or is_outcome(text) for text in line.texts)
