"""Which titles hold for the rows below them: a meet's for all, an event's for its heats."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from game.readers.headings import key_of, vocabulary
from game.readers.title_words import OF_THE_EVENT, OF_THE_RACE, Fact
from game.readers.titles import APART, Said, said_in
from game.sport.same_race import round_key

MOST_UNKNOWN = 3  # lines above a table that make its title, where none names a race
_HEAT: tuple[Fact, ...] = ("heat", "race")
_LENGTH: tuple[Fact, ...] = ("distance", "laps", "relay", "repeat")


@dataclass(frozen=True)
class Titles:
    facts: dict[Fact, str] = field(default_factory=dict)
    heading: str = ""  # the words that name the race
    text: str = ""  # those, with the other lines that bear on it
    names_the_race: bool = False  # whether one of the lines just above does
    has_new_words: bool = False  # whether those lines have words that stood nowhere before

    @property
    def race(self) -> tuple[str | None, ...]:
        return tuple(map(self.facts.get, ("date", *OF_THE_RACE)))


class _Entry(NamedTuple):
    value: str
    line: int  # counted among the titles
    words: str


class Outline:
    """Follows a table's titles from the top."""

    def __init__(self, worksheet: str = "") -> None:
        self.entries: dict[Fact, _Entry] = {}
        self.count, self.seen, self.invented = 0, set[str](), False
        self.began = 1  # the first of the lines that stand together, and so add to each other
        self.first_words: str | None = None  # of the document, which mostly name the meet
        if worksheet:
            self.invented = "invented" in worksheet.lower()
            self._take(said_in(worksheet))

    def titles_under(self, lines: list[str], numbers_races: bool, after_a_section: bool) -> Titles:
        """`lines` are the text since the last row of values. With `numbers_races`, a numbered line
        in unknown words, such as Bieg 2, begins a race too. `after_a_section` says that another
        header follows them, so that a ranking is over if they name a race."""
        told = [(line, said) for line in lines if not (said := said_in(line)).aside]
        if numbers_races:
            told = [(line, _numbered(line, said)) for line, said in told]
        self.began = self.count + 1
        if after_a_section and any(said.names_a_race for _, said in told):
            self.end_section()
        for _, said in told:
            self._take(said)
        self._take_meet([said for _, said in told])
        self._take_section([said for _, said in told])
        self.invented |= any("invented" in line.lower() for line, _ in told)
        self._settle_the_race_number()
        titles = self._titles(told)
        self.seen.update(line for line, _ in told)
        return titles

    def _titles(self, told: list[tuple[str, Said]]) -> Titles:
        names_the_race = any(said.names_a_race for _, said in told)
        unknown = [] if names_the_race else [line for line, _ in told[-MOST_UNKNOWN:]]
        new = [line for line in unknown if line not in self.seen]
        of_the_race = (entry for fact, entry in self.entries.items() if fact in OF_THE_RACE)
        in_order = sorted(of_the_race, key=lambda entry: entry.line)
        parts = list(dict.fromkeys(entry.words for entry in in_order))
        heading = ", ".join([*parts, *(new if parts else unknown)]).replace(APART, " ")
        facts = {fact: entry.value for fact, entry in self.entries.items()}
        if self.first_words and (parts or "date" in facts):
            facts.setdefault("competition", self.first_words)
        lengths = [line for line, said in told if "distance" in said.facts]
        text = [heading, facts.get("track", ""), "invented" if self.invented else "", *lengths]
        return Titles(facts, heading, " ; ".join(text), names_the_race, bool(new))

    def end_section(self) -> None:
        """What was said within it, such as a ranking's category, holds for no race."""
        if section := self.entries.pop("section", None):
            within = range(section.line, self.began)
            self.entries = {f: own for f, own in self.entries.items() if own.line not in within}

    def _settle_the_race_number(self) -> None:
        """Beside a heat's number or a final's letter, Race #901 only counts the day's races, and
        Group 2 is a category."""
        if not (race := self.entries.get("race")):
            return
        stage = self.entries["round"].value if "round" in self.entries else ""
        lettered = re.search(r"(?<![A-Z])[A-L]\b", stage)
        if "heat" in self.entries or (lettered and ("#" in race.words or _is_a_group(race.words))):
            del self.entries["race"]
            if _is_a_group(race.words):
                self.entries.setdefault("category", race._replace(value=race.words))

    def _take(self, said: Said) -> None:
        self.count += 1
        new = {fact: said.facts[fact] for fact in OF_THE_RACE if fact in said.facts}
        if "race" in new and ("heat" in new or _is_of_the_day(said)):
            del new["race"]
        if self._is_repeated(new):
            return
        if "round" in new and "round" in self.entries:
            new["round"] = _with_its_kind(
                new["round"], self.entries["round"].value, new.keys() <= {"round", "race"}
            )
        earlier = {fact: entry for fact, entry in self.entries.items() if entry.line < self.began}
        for fact in _outdated(new, earlier):
            del self.entries[fact]
        self.entries |= {fact: _Entry(new[fact], self.count, said.words[fact]) for fact in new}

    def _is_repeated(self, new: dict[Fact, str]) -> bool:
        """As on the top of a page, where Finals may stand over the rest of the B final."""

        def stands(fact: Fact, value: str) -> bool:
            old = self.entries[fact].value if fact in self.entries else None
            if old and fact == "round":
                return round_key(old) in {round_key(value) + letter for letter in ("", "a", "b")}
            return old == value

        if not all(map(stands, new, new.values())):
            return False
        # "1000 m" after "Women 1000 m" is another event, since it leaves something out.
        lead: Fact = "distance" if "distance" in new else "round"
        if not _names_an_event(new) or lead not in new:
            return True
        beside = (fact for fact, own in self.entries.items() if own.line == self.entries[lead].line)
        return all(fact in new for fact in beside if fact in OF_THE_EVENT)

    def _take_meet(self, told: list[Said]) -> None:
        """Within a document, only a date or a year shows that another meet begins."""
        dated = next((said for said in told if "date" in said.facts), None)
        if self.first_words is None:
            named = (said.rest.split(APART)[0] for said in told if _may_name_a_meet(said))
            self.first_words = next(named, "")
        for said in told:
            if "track" in said.facts:
                self.entries["track"] = _Entry(said.facts["track"], 0, "")
        names = (said.facts["competition"] for said in told if "competition" in said.facts)
        if name := next(names, ""):
            known = "competition" in self.entries or (self.seen and self.first_words)
            if not known or dated or re.search(r"(?:19|20)\d\d", name):
                self.entries["competition"] = _Entry(name, 0, "")
        if dated:
            self.entries["date"] = _Entry(dated.facts["date"], 0, "")
            self.entries["days"] = _Entry(dated.facts["days"], 0, "")

    def _take_section(self, told: list[Said]) -> None:
        """A ranking goes on until a heat or a round is named."""
        section = self.entries["section"].value if "section" in self.entries else None
        for said in told:
            own = said.facts.get("section")
            if own == "results" and section == "ranking":
                own = section
            elif own == "perhaps ranking":
                own = "results" if any("round" in each.facts for each in told) else "ranking"
            section = own or ("results" if "round" in said.facts else section)
        if section in (None, "results") or any("heat" in said.facts for said in told):
            self.end_section()
        elif section:
            first = self.entries["section"].line if "section" in self.entries else self.began
            self.entries["section"] = _Entry(section, first, "")
            for fact in ("round", *_HEAT):
                self.entries.pop(fact, None)


def _with_its_kind(stage: str, above: str, alone: bool) -> str:
    """A Final under Super Finals is a super final."""
    kind = re.fullmatch(r"(super|ranking) ?finale?s?(?: [A-L])?", above, re.IGNORECASE)
    letter = re.fullmatch(r"final([ab])", round_key(stage))
    return f"{kind[1]} Final {letter[1].upper()}" if alone and kind and letter else stage


def _outdated(new: dict[Fact, str], earlier: dict[Fact, _Entry]) -> set[Fact]:
    """A title ends whatever stood under the last one of its kind, and what was less on its line."""
    kinds = {*new, *(_LENGTH if new.keys() & {*_LENGTH} else ())} - {*_HEAT}
    lines = [earlier[fact].line for fact in kinds if fact in earlier]
    beside: set[Fact] = {"round"}
    if _names_an_event(new):
        beside |= {*OF_THE_EVENT}
    ended: set[Fact] = {*_HEAT} if new else set()
    for fact in OF_THE_RACE:
        if lines and fact in earlier:
            line = earlier[fact].line
            if line > min(lines) or (line in lines and fact in beside):
                ended.add(fact)
    return ended & earlier.keys()


def _names_an_event(facts: dict[Fact, str]) -> bool:
    return bool(facts.keys() & {*_LENGTH}) or facts.keys() >= {"sex", "round"}


def _is_a_group(words: str) -> bool:
    return bool(re.fullmatch(r"(?:group|groupe|groep|gruppe|gruppo) \w+", words, re.IGNORECASE))


def _is_of_the_day(said: Said) -> bool:
    """As Group A is, beside an event's title in a protocol: its races share an hour of ice."""
    apart = "distance" in said.words and said.words["distance"] != said.words["race"]
    return apart and said.facts["race"].isalpha()


def _numbered(line: str, said: Said) -> Said:
    found = re.fullmatch(r"[^\W\d]+\.? ?(\d{1,3}):?", line)
    return Said({"race": found[1]}, {"race": line}) if found and not said.facts else said


def _may_name_a_meet(said: Said) -> bool:
    words = said.rest.split(APART)[0]
    general = "section" in said.facts or vocabulary("word").within(words) & {"results"}
    return any(map(str.isalpha, words)) and not general and key_of(words) != "shorttrack"
