"""Reads a title above a table for the meet, the event, the round and the heat that it names."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from game.readers.dates import date_in
from game.readers.headings import Vocabulary, vocabulary
from game.readers.title_words import OF_THE_RACE, Fact, TitlePart

CELL_JOINER = " · "  # joins the cells of one line
LONGEST_TITLE = 300  # characters; a longer line is prose
_PARTS = re.compile(r" ?[;·|•] ?|(?<!\d), ?|, |: | [-–\u2014] |\((?!\d\))|(?<!\(\d)\)")
_CLOCK = re.compile(r"(?<![\d:])\d\d?:\d\d(?![\d.,])")


@dataclass(frozen=True)
class Title:
    facts: dict[Fact, str] = field(default_factory=dict)
    words: dict[Fact, str] = field(default_factory=dict)  # the part of the line that gave each
    rest: str = ""  # the words at its start that say nothing of a race
    is_aside: bool = False  # whether it is a footer, a record, a key to the marks or the like

    @property
    def names_a_race(self) -> bool:
        return any(fact in self.facts for fact in OF_THE_RACE)


def names_a_race(line: str) -> bool:
    return read_title(line).names_a_race


def names_a_relay(text: str) -> bool:
    """Whether a cell of the event or the round names a relay. It is not for a meet's name."""
    return "relay" in vocabulary("word").within(text)


def read_title(line: str) -> Title:
    return _read_title(line.replace("\u2019", "'"), vocabulary("word"))


@lru_cache(maxsize=5000)
def _read_title(line: str, words: Vocabulary) -> Title:
    if len(line) > LONGEST_TITLE or _is_aside(line, words):
        return Title(is_aside=True)
    line = re.sub(rf"(?<=\d){CELL_JOINER}(?=(?:19|20)\d\d\b)", ", ", line)  # rejoins a date
    facts: dict[Fact, str] = {}
    sources: dict[Fact, str] = {}
    if day := date_in(line):
        facts["date"], facts["days"] = day.written, "several" if day.several_days else "one"
        line = line[: day.span[0]] + CELL_JOINER + line[day.span[1] :]
    meet_ends, at = 0, 0
    for part in _PARTS.split(line):
        at = line.find(part, at) + len(part)
        found = {} if "aside" in words.within(part) else TitlePart(part.strip()).facts()
        if not sources and not found.keys() - {"competition"} and part.strip():
            meet_ends = at + 1 if line[at : at + 1] == ")" else at
        if "race" in found and "race" in facts and "#" not in part:
            del found["race"]
        facts |= found
        sources |= {fact: part.strip() for fact in found if fact != "competition"}
    rest = line[:meet_ends].strip(" ,-–:·")
    if "competition" in facts and rest:
        cells = (cell for cell in rest.split(CELL_JOINER) if facts["competition"] in cell)
        facts["competition"] = next(cells, rest).strip(" ,-–:")
    return Title(facts, sources, rest)


def _is_aside(line: str, words: Vocabulary) -> bool:
    """Whether the line is no title. A date with a time of day is mostly a printing stamp."""
    found = words.within(line)
    stamped = _CLOCK.search(line) and date_in(line) and not re.search(r"start|begin", line, re.I)
    printing = "printing" in found or ("page" in found and re.search(r"\d", line))
    keyed = re.search(r"\w ?=|^# |^```|://", line)
    records = "records" in line.lower() and re.search(r"\d[.,]\d\d", line)
    return bool(keyed or records or ((stamped or printing) and not _leads_with_a_race(line)))


def _leads_with_a_race(line: str) -> bool:
    first = _PARTS.split(line)[0]
    plain = not vocabulary("word").within(first) & {"printing", "page"}
    return plain and first != line and any(fact in OF_THE_RACE for fact in TitlePart(first).facts())
