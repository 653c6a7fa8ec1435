"""Lines of printed text, each made of separate pieces, and how to tell which head a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.readers.endings import is_ending
from game.readers.headings import vocabulary
from game.readers.times import looks_timed
from game.readers.titles import read_title

NAME_MEANINGS = ("name", "first name", "last name")
WIDEST_SPACE = 0.4  # between words, as a share of the letters' height
LONGEST_HEADING = 3  # words
_BESIDE_NAMES = {"time", "result", "place", "position", "lane", "helmet", "club", "nation", "sex"}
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
    return looks_timed(text) or (is_ending(text) and not (text.istitle() and 1 < len(text) < 5))


def has_figures(line: Line) -> bool:
    return any(is_number(text) or is_outcome(text) for text in line.texts)


def meaning_of(heading: str) -> str | None:
    return "helmet" if heading == "#" else vocabulary("sheet").meaning(heading)


def headings_in(texts: Sequence[str]) -> list[str] | None:
    """Returns the headings if the texts head a table of skaters, cutting them apart if need be."""
    if any(map(looks_timed, texts)) or sum(map(len, texts)) > 2000:
        return None
    if _head_skaters(texts):
        return list(texts)
    words, headings = " ".join(texts).split(), list[str]()
    while words:
        phrases = (words[:count] for count in range(LONGEST_HEADING, 1, -1))
        known = next((text for text in phrases if meaning_of(" ".join(text))), words[:1])
        if known[0].isdigit() and headings:
            headings[-1] += f" {known[0]}"
        else:
            headings.append(" ".join(known))
        del words[: len(known)]
    unknown = sum(not meaning_of(text) and not text[-1].isdigit() for text in headings)
    return headings if _head_skaters(headings) and 2 * unknown < len(headings) else None


def _head_skaters(headings: Sequence[str]) -> bool:
    meanings = set(map(meaning_of, headings))
    teams = meanings & {"club", "nation"} and meanings & {"time", "result"}
    return bool(teams or (meanings & {*NAME_MEANINGS} and meanings & _BESIDE_NAMES))


def with_words_joined(line: Line) -> Line:
    """Joins words that a program drew separately but that stand only a space apart, if they make a
    known heading or the line is a title."""
    runs: list[list[Piece]] = []
    for piece in line.pieces:
        if runs and piece.left - runs[-1][-1].right < WIDEST_SPACE * line.height:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    if len(runs) == len(line.pieces):
        return line
    joined = line._replace(pieces=[*map(_join_words, runs)])
    if not any(map(is_outcome, line.texts)) and not headings_in(line.texts) and is_title(joined):
        return joined
    headed = ([_join_words(run)] if meaning_of(_join_words(run).text) else run for run in runs)
    return line._replace(pieces=[piece for run in headed for piece in run])


def _join_words(words: list[Piece]) -> Piece:
    return Piece(" ".join(word.text for word in words), words[0].left, words[-1].right)


def is_title(line: Line) -> bool:
    """Whether the line is about a race or the page, and so is not a skater's row."""
    title = read_title(" · ".join(line.texts))
    return title.is_aside or title.names_a_race or "section" in title.facts
