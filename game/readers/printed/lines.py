"""Recognises the headers and the titles among printed lines."""

from collections.abc import Sequence

from game.readers.headings import vocabulary
from game.readers.printed.pieces import Line, Piece, is_outcome
from game.readers.times import is_time
from game.readers.titles import read_title

NAME_MEANINGS = ("name", "first name", "last name")
WIDEST_SPACE = 0.4  # between words, as a share of the letters' height
LONGEST_HEADING = 3  # words
_BESIDE_NAMES = {"time", "result", "place", "position", "lane", "helmet", "club", "nation", "sex"}


def meaning_of(heading: str) -> str | None:
    return "helmet" if heading == "#" else vocabulary("sheet").meaning(heading)


def headings_in(texts: Sequence[str]) -> list[str] | None:
    """Returns the headings if the texts head a table of skaters, cutting them apart if need be."""
    if any(map(is_time, texts)) or sum(map(len, texts)) > 2000:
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
