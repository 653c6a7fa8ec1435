"""Reads one part of a title for the meet, category, distance, round and heat that it names."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from game.readers.headings import Vocabulary, vocabulary, words_of

METRES = re.compile(
    r"(?<![\d.,])(\d[ ,.']?\d{3}|\d{3})[ -]?"
    r"(?:m(?![a-zè])|(?-i:m(?=[A-Z][a-z]))|m[eè]t(?:er|r)|米|미터|メートル)",
    re.I,
)
SHORTEST_RELAY = 600  # m; below it, the word relay must stand beside the distance

OfTheDocument = Literal["competition", "date", "days", "track", "section"]
OfTheEvent = Literal["category", "sex", "distance", "laps", "relay", "repeat"]
Fact = Literal[OfTheDocument, OfTheEvent, "round", "heat", "race"]
OF_THE_EVENT: tuple[Fact, ...] = get_args(OfTheEvent)
OF_THE_RACE: tuple[Fact, ...] = (*OF_THE_EVENT, "round", "heat", "race")

_TOKEN = re.compile(r"\(\d\)|1/[248]\b|#|\d+(?:[.,]\d+)?|[^\W\d_]+(?:'[sS]\b)?|'[sS]\b")
_RUN_TOGETHER = re.compile(r"(?:(?<=[a-z]{3})|(?<=^m))(?=[A-Z])")
_AGE_CLASS = re.compile(r"[^\W\d_]{1,2}|\d\d?")


@dataclass(slots=True)
class _Token:
    text: str
    start: int
    end: int
    kinds: set[str]  # its meanings, as a word, a sex or a heading
    used: bool = False


@lru_cache(maxsize=20_000)
def _kinds(word: str, words: Vocabulary) -> frozenset[str]:
    """Returns the word's meanings. A single letter has none: it names an age class or a final."""
    bare = word.partition("'")[0]
    if len(bare) < 2 and bare.isascii():
        return frozenset()
    kinds = words.within(bare) | {words.meaning(bare) or ""} | vocabulary("sex").within(bare)
    return frozenset(kinds | vocabulary("sheet").within(bare) - {"round"}) - {""}


class TitlePart:
    """Words that belong together, such as "Open Women's 1000 Semi-Finals". Each `_take` method
    looks for one fact, and marks the tokens that gave it as used."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, list[_Token]()
        for found in _TOKEN.finditer(text):
            start = found.start()
            for word in _RUN_TOGETHER.split(found[0]):
                kinds = set(_kinds(word, vocabulary("word")))
                self.tokens.append(_Token(word, start, start := start + len(word), kinds))
        self.found: dict[Fact, str] = {}
        self.length_at = 0  # where in the text the distance begins

    def facts(self) -> dict[Fact, str]:
        self._take_meet()
        self._take_section()
        self._take_metres()
        if "section" not in self.found:
            self._take_round()
            self._take_heats()
        self._take_sex()
        self._take_bare_distance()
        self._take_relay()
        self._take_category()
        return self.found

    def _free(self, *kinds: str) -> list[int]:
        return [n for n, t in enumerate(self.tokens) if not t.used and t.kinds & {*kinds}]

    def _use(self, first: int, last: int) -> str:
        for token in self.tokens[first : last + 1]:
            token.used = True
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def _text_at(self, n: int) -> str:
        inside = 0 <= n < len(self.tokens) and not self.tokens[n].used
        return self.tokens[n].text if inside else ""

    def _fits(self, n: int, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self._text_at(n)))

    def _is(self, n: int, *kinds: str) -> bool:
        return bool(self._text_at(n) and self.tokens[n].kinds & {*kinds})

    def _take_meet(self) -> None:
        """The words up to one like Cup name the meet, with any Final, number or year after it."""
        series = [n for n, token in enumerate(self.tokens) if n and token.text == "Series"]
        if not (meets := self._free("meet") or series):  # Série, with an accent, is a round
            return
        last, metres = meets[-1], METRES.search(self.text)
        if metres and metres.start() < self.tokens[last].start:
            return
        while self._fits(last + 1, r"#|\d\d?|(?:19|20)\d\d|Finale?"):
            if metres and self.tokens[last + 1].end > metres.start():
                break
            last += 1
        self.found["competition"] = self._use(0, last)

    def _take_section(self) -> None:
        """Finds the name of a page that holds no race, such as a ranking or a list of skaters."""
        phrases = vocabulary("section")
        spans = [(n, n + more) for more in (3, 2, 1, 0) for n in range(len(self.tokens) - more)]
        for first, last in spans:
            phrase = self.tokens[first : last + 1]
            meaning = phrases.meaning("".join(token.text for token in phrase))
            if not meaning or any(token.used for token in phrase):
                continue
            others = (t for t in self.tokens if not (t.used or t in phrase or t.text.isdigit()))
            plain = all(_is_category_word(t) or "distance" in t.kinds for t in others)
            # One word is no section in Provincial Ranking Meet, or in Ranking Final.
            if first == last and (not plain or self._is(last + 1, "round", "round part", "heat")):
                continue
            self.found["section"] = meaning
            self._use(first, last)
            return

    def _take_metres(self) -> None:
        for found in METRES.finditer(self.text):
            end = len(self.text) - len(self.text[found.end() :].lstrip("ersi"))  # as of meters
            for token in self.tokens:
                inside = found.start() < token.end and token.start < end
                token.used |= inside and (token.end <= end or token.text.isascii())
            metres = re.sub(r"\D", "", found[1])
            if names_the_track(self.text, found.start(), end):
                self.found.setdefault("track", self.text)
                if int(metres) < 500:
                    continue
            if "distance" not in self.found:
                self.found["distance"], self.length_at = metres, found.start()
        for n, token in enumerate(self.tokens):
            if re.fullmatch(r"\(\d\)", token.text):
                self.found["repeat"] = self._use(n, n)
            elif self._fits(n, r"\d\d?(?:[.,]5)?") and self._is(n + 1, "laps"):
                self.found["laps"] = token.text.replace(",", ".")
                self.length_at = self.length_at or token.start
                self._use(n, n + 1)

    def _take_round(self) -> None:
        if not (rounds := self._free("round")):
            return
        first = last = rounds[0]
        while self._is(first - 1, "round part") or self._text_at(first - 1)[:2] == "1/":
            first -= 1
        while self._is(last + 1, "round", "round part"):
            last += 1
        if self._fits(last + 1, r"[A-L]"):
            last += 1
        elif self._fits(first - 1, r"[A-L]") and not self._is(first - 2, "category", "heat"):
            first -= 1
        self.found["round"] = self._use(first, last).lstrip("米")
        if self._fits(last + 1, r"\d\d?") and not self._is(last + 2, "heat word"):
            self.found["heat"] = self._use(last + 1, last + 1)

    def _take_heats(self) -> None:
        """Finds a heat's number within its round, or a race's, which may count through the day."""
        if asian := re.search(r"(\d+) ?[조组組]", self.text):
            self.found["heat"] = asian[1]
        if len(self.tokens) == 2 and self._fits(0, r"\d\d?") and self._is(1, "heat word"):
            self.found["heat"] = self.tokens[0].text  # as in 2. Lauf
            self._use(0, 1)
        for n in self._free("heat", "round", "separate races", "event", "heat word"):
            at = n + 1 + (self._text_at(n + 1).lower() in ("#", "no", "nr"))
            number, token = self._text_at(at), self.tokens[n]
            in_a_round = "heat word" in token.kinds
            of_a_group = self._text_at(at + 1)[:1] == "'" or (
                "distance" in self.found and not in_a_round and words_of(token.text) == "group"
            )
            if token.used or of_a_group or not re.fullmatch(r"\d{1,5}|[A-Z]", number):
                continue
            counted = self._text_at(at + 1).lower() in ("of", "de", "van", "von", "di", "sur")
            whole = self._use(n, at + 2 if counted and self._text_at(at + 2).isdigit() else at)
            if in_a_round:
                self.found["heat"] = number
            elif "round" in token.kinds:
                self.found.setdefault("round", whole)
            elif "event" not in token.kinds:
                self.found["race"] = number

    def _take_sex(self) -> None:
        if named := self._free("female", "male", "mixed"):
            kinds = {kind for n in named for kind in self.tokens[n].kinds}
            sexes = kinds & {"female", "male", "mixed"}
            self.found["sex"] = sexes.pop() if len(sexes) == 1 else "mixed"
            for n in named:
                self.tokens[n].used = self.tokens[n].text.isascii()

    def _take_bare_distance(self) -> None:
        """Finds a distance without a unit, as in "Group 2's 777 Finals", but not a year."""
        for n, token in enumerate(self.tokens):
            if "distance" in self.found or not self._fits(n, r"[5-9]\d|[1-9]\d{2,3}"):
                continue
            if self._text_at(n + 1)[:1] == "'":  # it names a group
                continue
            metres, before = int(token.text), self.tokens[n - 1].text if n else ""
            a_relay = self._is(n + 1, "relay")
            after_a_group = before.lower().endswith("'s")
            of_an_event = after_a_group or self.found.keys() & {"round", "sex", "heat"}
            year = 1900 < metres < 2100 and not (a_relay and metres == 2000)
            if metres < 100 and not after_a_group:
                continue  # it may be an age, as in Masters 60
            if (of_an_event or a_relay) and metres <= 5000 and not year and before != "#":
                self.found["distance"], self.length_at = self._use(n, n), token.start

    def _take_relay(self) -> None:
        """Finds a relay. The word alone is not enough, since a meet's name may have it."""
        mixed_event = self.found.get("sex") == "mixed" and "distance" in self.found
        if legs := re.search(r"\b([2-8]) ?[x×] ?(\d{3,4})", self.text):
            self.found |= {"relay": "relay", "distance": str(int(legs[1]) * int(legs[2]))}
            self.length_at = legs.start()
        elif mixed_event and (teams := self._free("club")):
            self.found["relay"] = "relay"
            self._use(teams[0], teams[0])
        if not (relays := self._free("relay")):
            return
        others = [t for t in self.tokens if not t.used and "relay" not in t.kinds]
        plain = all(_is_category_word(token) for token in others)
        if "distance" in self.found:
            beside = self.tokens[relays[0] - 1].used and relays[0] > 0
            sure = plain or beside or int(self.found["distance"]) >= SHORTEST_RELAY
        else:
            sure = plain or bool(self.found.keys() & {"round", "sex", "heat", "laps"})
        if sure:
            self.found["relay"] = "relay"
            self._use(relays[0], relays[0])

    def _take_category(self) -> None:
        """Takes the remaining words if all fit a category, or else those before the distance."""
        free = [n for n, t in enumerate(self.tokens) if not t.used and t.text[0] != "'"]
        tokens = [self.tokens[n] for n in free]
        if not (any("category" in t.kinds for t in tokens) and all(map(_is_category_word, tokens))):
            free = [n for n in free if self.tokens[n].end <= self.length_at]
        if not free or free != [*range(free[0], free[-1] + 1)] or words_of(self.text) == "open":
            return
        if not any(self.tokens[n].kinds & {"results", "track", "female", "male"} for n in free):
            self.found["category"] = re.sub("'[sS]$", "", self._use(free[0], free[-1]))


def names_the_track(text: str, start: int, end: int) -> bool:
    """Whether the length at that span is the track's, as in "111 m oval"."""
    beside = text[max(start - 10, 0) : end + 10]
    return "track" in vocabulary("word").within(re.sub(r"(?i)short.?track", "", beside))


def _is_category_word(token: _Token) -> bool:
    """Whether the word may be part of a category's name, such as Junior B, U14 or Team."""
    kinds = {"category", "club", "female", "male", "mixed", "results", "round"}
    return bool(token.kinds & kinds or _AGE_CLASS.fullmatch(token.text))
