"""What one line above a table says: of the meet, the event, the round and the heat."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from game.readers.dates import date_in
from game.readers.headings import Vocabulary, vocabulary
from game.readers.title_words import OF_THE_RACE, Fact, Part

APART = " · "  # between the cells of one line
LONGEST_TITLE = 300  # characters; a longer line is prose
_PARTS = re.compile(r" ?[;·|•] ?|(?<!\d), ?|, |: | [-–\u2014] |\((?!\d\))|(?<!\(\d)\)")
_CLOCK = re.compile(r"(?<![\d:])\d\d?:\d\d(?![\d.,])")


@dataclass(frozen=True)
class Said:
    facts: dict[Fact, str] = field(default_factory=dict)
    words: dict[Fact, str] = field(default_factory=dict)  # the part of the line that gave each
    rest: str = ""  # the line's words, if they say nothing of a race
    aside: bool = False  # such as a footer, a record or a key to the marks

    @property
    def names_a_race(self) -> bool:
        return any(fact in self.facts for fact in OF_THE_RACE)


def names_a_race(line: str) -> bool:
    return said_in(line).names_a_race


def names_a_relay(text: str) -> bool:
    """Of an event's or a round's own cell, in which no meet's name stands."""
    return "relay" in vocabulary("word").within(text)


def said_in(line: str) -> Said:
    return _said_in(line.replace("\u2019", "'"), vocabulary("word"))


@lru_cache(maxsize=5000)
def _said_in(line: str, words: Vocabulary) -> Said:
    if len(line) > LONGEST_TITLE or _is_aside(line, words):
        return Said(aside=True)
    line = re.sub(rf"(?<=\d){APART}(?=(?:19|20)\d\d\b)", ", ", line)  # a date's comma parted it
    facts: dict[Fact, str] = {}
    sources: dict[Fact, str] = {}
    if day := date_in(line):
        facts["date"], facts["days"] = day.written, "several" if day.several_days else "one"
        line = line[: day.span[0]] + APART + line[day.span[1] :]
    meet_ends, at = 0, 0
    for part in _PARTS.split(line):
        at = line.find(part, at) + len(part)
        own = {} if "aside" in words.within(part) else Part(part.strip()).facts()
        if not sources and not own.keys() - {"competition"}:
            meet_ends = at + (line[at : at + 1] == ")") if part.strip() else meet_ends
        if "race" in own and "race" in facts and "#" not in part:
            del own["race"]
        facts |= own
        sources |= {fact: part.strip() for fact in own if fact != "competition"}
    rest = line[:meet_ends].strip(" ,-–:·")
    if "competition" in facts and rest:
        facts["competition"] = next(
            (cell for cell in rest.split(APART) if facts["competition"] in cell), rest
        ).strip(" ,-–:")
    return Said(facts, sources, rest)


def _is_aside(line: str, words: Vocabulary) -> bool:
    """A date with the time of day is mostly that of printing, unless it is called the start."""
    found = words.within(line)
    stamped = _CLOCK.search(line) and date_in(line) and not re.search(r"start|begin", line, re.I)
    printing = "printing" in found or ("page" in found and re.search(r"\d", line))
    keyed = re.search(r"\w ?=|^# |^```|://", line) or (
        "records" in line.lower() and re.search(r"\d[.,]\d\d", line)
    )
    return bool(keyed or ((stamped or printing) and not _leads_with_a_race(line)))


def _leads_with_a_race(line: str) -> bool:
    first = _PARTS.split(line)[0]
    plain = not vocabulary("word").within(first) & {"printing", "page"}
    return plain and first != line and any(fact in OF_THE_RACE for fact in Part(first).facts())
