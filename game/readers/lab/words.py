"""Finds the known words in a lab's headings and cells."""

import itertools
import re
from collections.abc import Iterator

from game.readers.headings import vocabulary, words_of

MOST_PARTS = 24  # a text with more parts is a sentence, and is not searched
# Chinese, Japanese and Korean set no spaces between words, so each character is a part.
_PART = re.compile("[\u3040-\u9fff\uac00-\ud7af]|[^ \u3040-\u9fff\uac00-\ud7af]+")
_NO_VALUE = re.compile(r"[<>≤≥] ?[\d.,]+.*|#[A-Z/0]+[!?]")  # such as <0.5 or #DIV/0!


def parts_of(text: str) -> list[str]:
    return _PART.findall(words_of(text.replace("%", " percent ")))


def spans_in(parts: list[str], kind: str) -> list[tuple[int, int, str]]:
    """Returns the start, end and meaning of each known spelling in the parts, the longest first."""
    if len(parts) > MOST_PARTS:
        return []
    known = vocabulary(kind)
    bounds = itertools.combinations(range(len(parts) + 1), 2)
    spans = [(a, b, meaning) for a, b in bounds if (meaning := known.meaning("".join(parts[a:b])))]
    return sorted(spans, key=lambda span: -len("".join(parts[span[0] : span[1]])))


def translated(parts: list[str], kind: str) -> Iterator[str]:
    """Yields the parts, with each known spelling replaced by its meaning."""
    spans, at = spans_in(parts, kind), 0
    while at < len(parts):
        here = ((end, meaning) for start, end, meaning in spans if start == at)
        at, word = next(here, (at + 1, parts[at]))
        yield word


def phase_of(cell: str) -> str | None:
    """Returns the phase that a cell such as Ruhe or "recovery 3 min" names."""
    if not any(map(str.isalpha, cell)):
        return None
    return next((meaning for *_, meaning in spans_in(parts_of(cell), "phase")), None)


def is_meter_code(cell: str) -> bool:
    """Whether it is what a lactate meter shows in place of a value, such as Lo, <0.5 or E-4."""
    return bool(_NO_VALUE.fullmatch(cell) or vocabulary("meter").meaning(cell.rstrip("0123456789")))
