"""Finds the known words in a lab's headings and cells."""

import re
from collections.abc import Iterator

from game.readers.headings import vocabulary, words_of

MOST_PARTS = 24  # more make a sentence
# Chinese, Japanese and Korean set no spaces between words, so each character is a part.
_PART = re.compile("[\u3040-\u9fff\uac00-\ud7af]|[^ \u3040-\u9fff\uac00-\ud7af]+")
_BEYOND = re.compile(r"[<>≤≥] ?[\d.,]+.*|#[A-Z/0]+[!?]")  # the second is a spreadsheet's error


def parts_of(text: str) -> list[str]:
    return _PART.findall(words_of(text.replace("%", " percent ")))


def spans_in(parts: list[str], kind: str) -> list[tuple[int, int, str]]:
    """Returns the start, end and meaning of each known spelling in the parts, the longest first."""
    if len(parts) > MOST_PARTS:
        return []
    known = vocabulary(kind)
    spans = [
        (start, end, meaning)
        for start in range(len(parts))
        for end in range(start + 1, len(parts) + 1)
        if (meaning := known.meaning("".join(parts[start:end])))
    ]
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
    return bool(_BEYOND.fullmatch(cell) or vocabulary("meter").meaning(cell.rstrip("0123456789")))
