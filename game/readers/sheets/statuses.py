"""Recognises unknown words about a skater that might mean that they did not finish."""

import re

from game.readers.cells import is_blank
from game.readers.endings import ending_of
from game.readers.headings import vocabulary

_CODE = re.compile(r"[A-Z]{2,5}(?:[ -]?[A-Z]?\d{1,2})?\.?|(?:[^\W\d_]{1,8}\.){1,3}")


def looks_like_a_code(cell: str) -> bool:
    """Whether the cell is an abbreviation, such as EXC, XY2 or "wykl."."""
    return bool(_CODE.fullmatch(cell))


def is_unknown(cell: str) -> bool:
    worded = any(map(str.isalpha, cell)) and not is_blank(cell)
    known = ending_of(cell) is not None or vocabulary("word").meaning(cell) == "unranked"
    return worded and not (known or "undone" in vocabulary("word").within(cell))


def must_be_asked(cell: str, heading: str, meaning: str, has_a_place: bool) -> bool:
    """Whether the user must explain an unknown cell in a column of marks or places. A column of
    notes may say anything, and an unknown way of qualifying does not matter beside a place."""
    if meaning != "mark":
        return not re.match(r"[=T第]?\d", cell) and (meaning == "place" or looks_like_a_code(cell))
    kind = vocabulary("marks").meaning(heading)
    if kind == "qualification":
        return not has_a_place
    return kind != "note" or looks_like_a_code(cell)
