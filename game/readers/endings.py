"""Reads how a skater's race ended from cells such as PEN S1, ADV A, q, No time or abandon."""

import re
from functools import lru_cache
from typing import NamedTuple, cast

from game.readers.headings import vocabulary
from game.sport.result import Mark, Status


class Ending(NamedTuple):
    status: Status | None = None
    mark: Mark | None = None
    no_time: bool = False

    def joined(self, other: "Ending") -> "Ending":
        """Combines what two cells say. A penalty overrides any other status."""
        status = "PEN" if other.status == "PEN" else self.status or other.status
        return Ending(status, self.mark or other.mark, self.no_time or other.no_time)


NO_ENDING = Ending()
_ENDINGS = {
    "pen": Ending("PEN"),
    "yc": Ending("PEN", "YC"),
    "rc": Ending("PEN", "RC"),
    "dnf": Ending("DNF"),
    "dns": Ending("DNS"),
    "no time": Ending(no_time=True),
    "adv": Ending(mark="ADV"),
    "q": Ending(mark="Q"),
    "finished": NO_ENDING,
}
_QUALIFIED = re.compile(r"([Qq]|F(?=[AB])) ?-?([ABab])?")
_ADVANCED = re.compile(r"(?:(?i:adv)[ -]?|AD(?=[AB]))([ABab])?")
_NUMBERED = re.compile(r"(DQ|DSQ|DIS|DISQ|PEN|YC|RC|DNF|DNS)[A-Z]?\d{1,2}", re.IGNORECASE)
_LAPPED = re.compile(r"[+−-]? ?\d\d? ?(?:laps?|l|tours?|rondes?|runden?|gir[oi])(?: down)?", re.I)
_PARTS = re.compile(r"[-–:;,/+()\[\]]| for |(?<!\w)\d+[.,:'\"][\d.,:'\"]*|^\d+")
_CODE = re.compile(r"\W*(?:[\d.,:'\"]+|[A-Z]+\d*|q[AB]?)\W*")
_LONGEST_REASON = 2  # words of a reason after a mark; more are a sentence about something else
_SHORTEST_WORD = 5  # letters; a shorter word like Pen may just begin a name or a sentence


def _exact_ending(text: str) -> Ending | None:
    if found := _QUALIFIED.fullmatch(text):
        return Ending(mark=cast(Mark, found[1].replace("F", "Q") + (found[2] or "").upper()))
    if found := _ADVANCED.fullmatch(text):
        return Ending(mark=cast(Mark, f"AD{(found[1] or 'V').upper()}"))
    if _LAPPED.fullmatch(text):
        return _ENDINGS["no time"]
    numbered = _NUMBERED.fullmatch(text)  # as in DQ1, where the number gives the reason
    return _ENDINGS.get(vocabulary("status").meaning(numbered[1] if numbered else text) or "")


def _leading_ending(part: str) -> Ending | None:
    """Reads the ending that the words begin with, as in PEN S1, where a reason follows."""
    words = part.split()
    for count in range(min(len(words), 4), 0, -1):
        first, rest = " ".join(words[:count]), " ".join(words[count:])
        if (ending := _exact_ending(first)) is None:
            continue
        if not rest:
            return ending
        stands_out = len(first) >= _SHORTEST_WORD or (len(first) > 1 and not first.istitle())
        if stands_out and len(words) - count <= _LONGEST_REASON:
            return ending.joined(_exact_ending(rest) or NO_ENDING)
    return None


@lru_cache(maxsize=20_000)
def ending_of(cell: str) -> Ending | None:
    """Returns None if the cell is not understood. It may also hold a time or a place."""
    cell = cell.strip(".* ")
    if not any(map(str.isalpha, cell)):
        return None
    if (exact := _exact_ending(cell)) is not None:
        return exact
    if "undone" in vocabulary("word").within(cell):
        return None
    endings = []
    for part in _PARTS.split(cell):
        if (ending := _leading_ending(part)) is not None:
            endings.append(ending)
        elif len(part.split()) > 1:  # whatever follows may be about someone else
            break
    if not endings:
        return None
    total = endings[0]
    for ending in endings[1:]:
        if not (total.mark and ending.status == "PEN"):  # ADV, with the rival's PEN as its reason
            total = total.joined(ending)
    return total


def is_ending(cell: str) -> bool:
    return ending_of(cell) not in (None, NO_ENDING)


def is_bare_mark(cell: str) -> bool:
    """Whether the cell is only a mark, perhaps with a time or a code such as S1, and no words."""
    return _exact_ending(cell.strip(".* ")) is not None or all(map(_CODE.fullmatch, cell.split()))
