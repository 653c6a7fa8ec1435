"""Tracks which titles apply to the rows below them: a meet's to all, an event's to its heats."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from game.readers.headings import key_of, vocabulary
from game.readers.title_words import OF_THE_EVENT, OF_THE_RACE, Fact
from game.readers.titles import CELL_JOINER, Title, read_title
from game.sport.labels import round_key

MOST_UNKNOWN = 3  # if no line names a race, this many last lines make the title
_HEAT: tuple[Fact, ...] = ("heat", "race")
_LENGTH: tuple[Fact, ...] = ("distance", "laps", "relay", "repeat")


@dataclass(frozen=True)
class Titles:
    """What the titles above some rows say of them."""

    facts: dict[Fact, str] = field(default_factory=dict)
    heading: str = ""  # the words that name the race
    text: str = ""  # the heading, with the other lines that matter
    names_the_race: bool = False  # whether one of the lines just above names it
    has_new_words: bool = False  # whether those lines have words that stood nowhere before

    @property
    def race(self) -> tuple[str | None, ...]:
        return tuple(map(self.facts.get, ("date", *OF_THE_RACE)))


class _Entry(NamedTuple):
    value: str
    line: int  # the number of its title, counted from the top
    words: str


class TitleScope:
    """Follows a table's titles from the top."""

    def __init__(self, worksheet: str = "") -> None:
        self.entries: dict[Fact, _Entry] = {}
        self.count, self.seen, self.invented = 0, set[str](), False
        self.began = 1  # the first line of the current group of titles
        self.first_words: str | None = None  # of the document; they mostly name the meet
        if worksheet:
            self.invented = "invented" in worksheet.lower()
            self._take(read_title(worksheet))

    def titles_under(self, lines: list[str], numbers_races: bool, after_a_section: bool) -> Titles:
        """Takes the `lines` of text above some rows, and returns the titles that now apply. With
        `numbers_races`, a numbered line in unknown words, such as Bieg 2, begins a race too. With
        `after_a_section` a different header follows, so a ranking is over if the lines name a
        race."""
        read = [(line, title) for line in lines if not (title := read_title(line)).is_aside]
        if numbers_races:
            read = [(line, _numbered(line, title)) for line, title in read]
        self.began = self.count + 1
        if after_a_section and any(title.names_a_race for _, title in read):
            self.end_section()
        for _, title in read:
            self._take(title)
        self._take_meet([title for _, title in read])
        self._take_section([title for _, title in read])
        self.invented |= any("invented" in line.lower() for line, _ in read)
        self._settle_the_race_number()
        titles = self._titles(read)
        self.seen.update(line for line, _ in read)
        return titles

    def _titles(self, read: list[tuple[str, Title]]) -> Titles:
        names_the_race = any(title.names_a_race for _, title in read)
        unknown = [] if names_the_race else [line for line, _ in read[-MOST_UNKNOWN:]]
        new = [line for line in unknown if line not in self.seen]
        of_the_race = (entry for fact, entry in self.entries.items() if fact in OF_THE_RACE)
        in_order = sorted(of_the_race, key=lambda entry: entry.line)
        parts = list(dict.fromkeys(entry.words for entry in in_order))
        heading = ", ".join([*parts, *(new if parts else unknown)]).replace(CELL_JOINER, " ")
        facts = {fact: entry.value for fact, entry in self.entries.items()}
        if self.first_words and (parts or "date" in facts):
            facts.setdefault("competition", self.first_words)
        lengths = [line for line, title in read if "distance" in title.facts]
        text = [heading, facts.get("track", ""), "invented" if self.invented else "", *lengths]
        return Titles(facts, heading, " ; ".join(text), names_the_race, bool(new))

    def end_section(self) -> None:
        """Ends a ranking or a list, and forgets what its titles said, such as a category."""
        if section := self.entries.pop("section", None):
            within = range(section.line, self.began)
            self.entries = {f: e for f, e in self.entries.items() if e.line not in within}

    def _settle_the_race_number(self) -> None:
        """Drops a race's number beside a heat's or a final's letter. There, Race #901 only counts
        the day's races, and Group 2 is a category."""
        if not (race := self.entries.get("race")):
            return
        stage = self.entries["round"].value if "round" in self.entries else ""
        lettered = re.search(r"(?<![A-Z])[A-L]\b", stage)
        if "heat" in self.entries or (lettered and ("#" in race.words or _is_a_group(race.words))):
            del self.entries["race"]
            if _is_a_group(race.words):
                self.entries.setdefault("category", race._replace(value=race.words))

    def _take(self, title: Title) -> None:
        self.count += 1
        new = {fact: title.facts[fact] for fact in OF_THE_RACE if fact in title.facts}
        if "race" in new and ("heat" in new or _names_a_session(title)):
            del new["race"]
        if self._is_repeated(new):
            return
        if "round" in new and "round" in self.entries:
            alone = new.keys() <= {"round", "race"}
            new["round"] = _with_its_kind(new["round"], self.entries["round"].value, alone)
        earlier = {fact: entry for fact, entry in self.entries.items() if entry.line < self.began}
        for fact in _ended_facts(new, earlier):
            del self.entries[fact]
        self.entries |= {fact: _Entry(new[fact], self.count, title.words[fact]) for fact in new}

    def _is_repeated(self, new: dict[Fact, str]) -> bool:
        """Whether the facts only repeat the current ones, as Finals does on top of a new page."""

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
        beside = (fact for fact, e in self.entries.items() if e.line == self.entries[lead].line)
        return all(fact in new for fact in beside if fact in OF_THE_EVENT)

    def _take_meet(self, read: list[Title]) -> None:
        """Notes the meet, its date and its track. Only a date or a year begins a second meet."""
        dated = next((t for t in read if "date" in t.facts), None)
        if self.first_words is None:
            named = (t.rest.split(CELL_JOINER)[0] for t in read if _may_name_a_meet(t))
            self.first_words = next(named, "")
        for t in read:
            if "track" in t.facts:
                self.entries["track"] = _Entry(t.facts["track"], 0, "")
        names = (t.facts["competition"] for t in read if "competition" in t.facts)
        if name := next(names, ""):
            known = "competition" in self.entries or (self.seen and self.first_words)
            if not known or dated or re.search(r"(?:19|20)\d\d", name):
                self.entries["competition"] = _Entry(name, 0, "")
        if dated:
            self.entries["date"] = _Entry(dated.facts["date"], 0, "")
            self.entries["days"] = _Entry(dated.facts["days"], 0, "")

    def _take_section(self, read: list[Title]) -> None:
        """Notes a ranking or a list, which goes on until a heat or a round is named."""
        section = self.entries["section"].value if "section" in self.entries else None
        for title in read:
            named = title.facts.get("section")
            if named == "results" and section == "ranking":
                named = section
            elif named == "perhaps ranking":
                named = "results" if any("round" in each.facts for each in read) else "ranking"
            section = named or ("results" if "round" in title.facts else section)
        if section in (None, "results") or any("heat" in title.facts for title in read):
            self.end_section()
        elif section:
            first = self.entries["section"].line if "section" in self.entries else self.began
            self.entries["section"] = _Entry(section, first, "")
            for fact in ("round", *_HEAT):
                self.entries.pop(fact, None)


def _with_its_kind(stage: str, above: str, alone: bool) -> str:
    """Qualifies a final by the title above it: Final A under Super Finals is a super final."""
    kind = re.fullmatch(r"(super|ranking) ?finale?s?(?: [A-L])?", above, re.IGNORECASE)
    letter = re.fullmatch(r"final([ab])", round_key(stage))
    return f"{kind[1]} Final {letter[1].upper()}" if alone and kind and letter else stage


def _ended_facts(new: dict[Fact, str], earlier: dict[Fact, _Entry]) -> set[Fact]:
    """Returns the facts that a new title ends: those that stood below the last title of its kind,
    and the more specific ones on that title's line."""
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


def _names_a_session(title: Title) -> bool:
    """Whether it is a label like Group A beside an event's title, which names a session of ice."""
    apart = "distance" in title.words and title.words["distance"] != title.words["race"]
    return apart and title.facts["race"].isalpha()


def _numbered(line: str, title: Title) -> Title:
    found = re.fullmatch(r"[^\W\d]+\.? ?(\d{1,3}):?", line)
    return Title({"race": found[1]}, {"race": line}) if found and not title.facts else title


def _may_name_a_meet(title: Title) -> bool:
    words = title.rest.split(CELL_JOINER)[0]
    general = "section" in title.facts or vocabulary("word").within(words) & {"results"}
    return any(map(str.isalpha, words)) and not general and key_of(words) != "shorttrack"
