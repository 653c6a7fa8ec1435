"""What the words of one part of a title name: a meet, a category, a distance, a round, a heat."""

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
SHORTEST_RELAY = 600  # m; a shorter one must be called a relay in so many words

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
    """A single letter is an age class or a final's, and never a word."""
    bare = word.partition("'")[0]
    if len(bare) < 2 and bare.isascii():
        return frozenset()
    kinds = words.within(bare) | {words.meaning(bare) or ""} | vocabulary("sex").within(bare)
    return frozenset(kinds | vocabulary("sheet").within(bare) - {"round"}) - {""}


class Part:
    """Words that belong together, such as "Open Women's 1000 Semi-Finals"."""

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
        return [n for n, own in enumerate(self.tokens) if not own.used and own.kinds & {*kinds}]

    def _use(self, first: int, last: int) -> str:
        for token in self.tokens[first : last + 1]:
            token.used = True
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def _text_at(self, n: int) -> str:
        inside = 0 <= n < len(self.tokens) and not self.tokens[n].used
        return self.tokens[n].text if inside else ""

    def _is(self, n: int, *kinds: str) -> bool:
        return bool(self._text_at(n) and self.tokens[n].kinds & {*kinds})

    def _take_meet(self) -> None:
        """All up to such a word as Cup is the meet's name, and so is a Final or a year after it."""
        series = [n for n, token in enumerate(self.tokens) if n and token.text == "Series"]
        if not (meets := self._free("meet") or series):  # with its accent, the word is a round
            return
        last, metres = meets[-1], METRES.search(self.text)
        if metres and metres.start() < self.tokens[last].start:
            return
        while re.fullmatch(r"#|\d\d?|(?:19|20)\d\d|Finale?", self._text_at(last + 1)):
            if metres and self.tokens[last + 1].end > metres.start():
                break
            last += 1
        self.found["competition"] = self._use(0, last)

    def _take_section(self) -> None:
        """A ranking, a list of skaters or another page that holds no race."""
        phrases = vocabulary("section")
        spans = [(n, n + more) for more in (3, 2, 1, 0) for n in range(len(self.tokens) - more)]
        for first, last in spans:
            own = self.tokens[first : last + 1]
            meaning = phrases.meaning("".join(token.text for token in own))
            if not meaning or any(token.used for token in own):
                continue
            others = (
                t for t in self.tokens if not t.used and t not in own and not t.text.isdigit()
            )
            if first == last and not all(
                _is_of_a_class(t) or t.kinds & {"distance"} for t in others
            ):
                continue  # as in Provincial Ranking Meet
            if first == last and self._is(last + 1, "round", "round part", "heat"):
                continue  # as in Ranking Final
            self.found["section"] = meaning
            self._use(first, last)
            return

    def _take_metres(self) -> None:
        for found in METRES.finditer(self.text):
            end = len(self.text) - len(self.text[found.end() :].lstrip("ersi"))  # as of meters
            for token in self.tokens:
                inside = found.start() < token.end and token.start < end
                token.used |= inside and (token.end <= end or token.text.isascii())
            beside = self.text[max(found.start() - 10, 0) : end + 10]
            if "track" in vocabulary("word").within(re.sub(r"(?i)short.?track", "", beside)):
                self.found.setdefault("track", self.text)
                if int(re.sub(r"\D", "", found[1])) < 500:
                    continue
            if "distance" not in self.found:
                self.found["distance"], self.length_at = re.sub(r"\D", "", found[1]), found.start()
        for n, token in enumerate(self.tokens):
            if re.fullmatch(r"\(\d\)", token.text):
                self.found["repeat"] = self._use(n, n)
            elif re.fullmatch(r"\d\d?(?:[.,]5)?", self._text_at(n)) and self._is(n + 1, "laps"):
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
        if re.fullmatch(r"[A-L]", self._text_at(last + 1)):
            last += 1
        elif re.fullmatch(r"[A-L]", self._text_at(first - 1)) and not self._is(
            first - 2, "category", "heat"
        ):
            first -= 1
        self.found["round"] = self._use(first, last).lstrip("米")
        if re.fullmatch(r"\d\d?", self._text_at(last + 1)) and not self._is(last + 2, "heat word"):
            self.found["heat"] = self._use(last + 1, last + 1)

    def _take_heats(self) -> None:
        """A heat is counted within its round, and a race or a group perhaps through the day."""
        if asian := re.search(r"(\d+) ?[조组組]", self.text):
            self.found["heat"] = asian[1]
        if (
            re.fullmatch(r"\d\d?", self._text_at(0))
            and self._is(1, "heat word")
            and len(self.tokens) == 2
        ):
            self.found["heat"] = self.tokens[0].text  # as in 2. Lauf
            self._use(0, 1)
        for n in self._free("heat", "round", "separate races", "event", "heat word"):
            at = n + 1 + (self._text_at(n + 1).lower() in ("#", "no", "nr"))
            number, own = self._text_at(at), self.tokens[n]
            in_a_round = "heat word" in own.kinds
            of_a_group = self._text_at(at + 1)[:1] == "'" or (
                "distance" in self.found and not in_a_round and words_of(own.text) == "group"
            )
            if own.used or of_a_group or not re.fullmatch(r"\d{1,5}|[A-Z]", number):
                continue
            counted = self._text_at(at + 1).lower() in ("of", "de", "van", "von", "di", "sur")
            whole = self._use(n, at + 2 if counted and self._text_at(at + 2).isdigit() else at)
            if in_a_round:
                self.found["heat"] = number
            elif "round" in own.kinds:
                self.found.setdefault("round", whole)
            elif "event" not in own.kinds:
                self.found["race"] = number

    def _take_sex(self) -> None:
        if named := self._free("female", "male", "mixed"):
            kinds = {kind for n in named for kind in self.tokens[n].kinds}
            sexes = kinds & {"female", "male", "mixed"}
            self.found["sex"] = sexes.pop() if len(sexes) == 1 else "mixed"
            for n in named:
                self.tokens[n].used = self.tokens[n].text.isascii()

    def _take_bare_distance(self) -> None:
        """As in "Group 2's 777 Finals". Only a relay is as long as a year's number."""
        for n, token in enumerate(self.tokens):
            if "distance" in self.found or not re.fullmatch(
                r"[5-9]\d|[1-9]\d{2,3}", self._text_at(n)
            ):
                continue
            if self._text_at(n + 1)[:1] == "'":  # it names a group
                continue
            metres, before = int(token.text), self.tokens[n - 1].text if n else ""
            a_relay = self._is(n + 1, "relay")
            of_an_event = self.found.keys() & {"round", "sex", "heat"} or before.lower().endswith(
                "'s"
            )
            year = 1900 < metres < 2100 and not (a_relay and metres == 2000)
            if metres < 100 and not before.lower().endswith("'s"):
                continue  # it may be an age, as in Masters 60
            if (of_an_event or a_relay) and metres <= 5000 and not year and before != "#":
                self.found["distance"], self.length_at = self._use(n, n), token.start

    def _take_relay(self) -> None:
        """The word alone may be of a meet's name or of a sentence."""
        if legs := re.search(r"\b([2-8]) ?[x×] ?(\d{3,4})", self.text):
            self.found |= {"relay": "relay", "distance": str(int(legs[1]) * int(legs[2]))}
            self.length_at = legs.start()
        elif (
            self.found.get("sex") == "mixed"
            and (teams := self._free("club"))
            and "distance" in self.found
        ):
            self.found["relay"] = "relay"
            self._use(teams[0], teams[0])
        if not (relays := self._free("relay")):
            return
        others = [own for own in self.tokens if not own.used and "relay" not in own.kinds]
        plain = all(_is_of_a_class(token) for token in others)
        if "distance" in self.found:
            beside = self.tokens[relays[0] - 1].used and relays[0] > 0
            sure = plain or beside or int(self.found["distance"]) >= SHORTEST_RELAY
        else:
            sure = plain or bool(self.found.keys() & {"round", "sex", "heat", "laps"})
        if sure:
            self.found["relay"] = "relay"
            self._use(relays[0], relays[0])

    def _take_category(self) -> None:
        """Words that are all of an age class, or else those before the distance."""
        free = [n for n, own in enumerate(self.tokens) if not own.used and own.text[0] != "'"]
        tokens = [self.tokens[n] for n in free]
        if not (
            any("category" in own.kinds for own in tokens) and all(map(_is_of_a_class, tokens))
        ):
            free = [n for n in free if self.tokens[n].end <= self.length_at]
        if not free or free != [*range(free[0], free[-1] + 1)] or words_of(self.text) == "open":
            return
        if not any(self.tokens[n].kinds & {"results", "track", "female", "male"} for n in free):
            self.found["category"] = re.sub("'[sS]$", "", self._use(free[0], free[-1]))


def _is_of_a_class(token: _Token) -> bool:
    """Such as each word of Junior B, U14 or Team."""
    return bool(
        token.kinds & {"category", "club", "female", "male", "mixed", "results", "round"}
        or _AGE_CLASS.fullmatch(token.text)
    )
