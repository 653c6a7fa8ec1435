"""Who an athlete is. A name is only a label: two people may share one, and one may have several."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Self

from game.support.checked import Checked, Label

Sex = Literal["female", "male"]

LONG_ID = 5  # characters; an id this long is unique, while clubs each count short ones from 1

# These may begin a surname, as in McVeagh and DiMARCO, without being a word of their own.
_PREFIX = re.compile(r"Mc|Mac|D[aeiu]|De[ls]|L[ae]|V[ao]n|Fitz")


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """Returns one key for VELT Ada, Ada Velt, AdaVELT, VELTAda and "Velt, Ada"."""
    words = re.findall(r"[^\s,]+", unicodedata.normalize("NFKC", name).replace("\u2019", "'"))
    parts = [part for word in words for part in _split_run_together(word, alone=len(words) == 1)]
    prefixes = "mc|mac" if len(parts) > 2 else "mc"  # Mac may be a given name too
    joined = re.sub(rf"(?<!\S)({prefixes}) (?=\S)", r"\1", " ".join(parts).casefold())
    return " ".join(sorted(joined.split()))


def _split_run_together(word: str, alone: bool) -> list[str]:
    """Splits names that have run together, where capitals begin or end. Unless the word is the
    whole name (`alone`), a single capital within it, as in JiYoo, does not split it."""
    shape = "".join("A" if c.isupper() else "a" if c.islower() else "-" for c in word)
    begins = "(?<=a)(?=A)" if alone else "(?<=a)(?=AA)"
    cuts = [found.start() for found in re.finditer(f"{begins}|(?<=AA)(?=Aa)", shape)]
    if cuts and not alone and _PREFIX.fullmatch(word[: cuts[0]]):
        del cuts[0]
    return [word[start:end] for start, end in itertools.pairwise([0, *cuts, len(word)])]


def lane_name(lane: int) -> str:
    return f"Lane {lane}"


def is_unnamed(name: str) -> bool:
    """Whether the name is only a placeholder made from a lane or a helmet number."""
    return bool(re.fullmatch(r"(?:Lane|No\.) \d+", name))


class Athlete(Checked):
    """A skater or, in a relay, a team. Whatever is not known is empty."""

    name: Label
    id: Label = ""  # as a federation or a sheet gives it
    aliases: tuple[Label, ...] = ()  # other spellings of the name
    nation: Label = ""
    club: Label = ""
    sex: Sex | None = None

    @property
    def names(self) -> set[str]:
        return {name_key(name) for name in (self.name, *self.aliases)}

    @property
    def label(self) -> str:
        """The name, with the club and other facts that tell it from a namesake's."""
        facts = filter(None, (self.club, self.nation, self.sex, self.id and f"id {self.id}"))
        return f"{self.name} ({about})" if (about := ", ".join(facts)) else self.name

    def is_called(self, name_or_id: str) -> bool:
        wanted = name_or_id.strip()
        return bool(wanted) and (name_key(wanted) in self.names or wanted == self.id)

    def may_be(self, other: "Athlete") -> bool:
        """Whether they share a name, and no fact that is known of both differs. Equal ids outweigh
        a change of club. An id without the name is not enough, since clubs each count from 1."""
        if self.names.isdisjoint(other.names):
            return False
        if self.id and other.id:
            return self.id == other.id
        pairs = (self.nation, other.nation), (self.club, other.club), (self.sex, other.sex)
        return not any(a and b and a.casefold() != b.casefold() for a, b in pairs)

    def joined(self, other: "Athlete") -> Self:
        """Returns this athlete with the blanks filled in from `other`, who is the same person."""
        spellings = {name_key(name): name for name in (*other.aliases, other.name, *self.aliases)}
        spellings.pop(name_key(self.name), None)
        known = self.model_dump(exclude_defaults=True)
        return self.model_validate(dict(other) | known | {"aliases": tuple(spellings.values())})


def may_share_an_id(who: Athlete, other: Athlete) -> bool:
    """Whether two with the same id may be one person. A short id needs the same name, or a word of
    it and the same club. A long id is taken for a typing slip only if name and club both differ."""
    words, theirs = (set(name_key(each.name).split()) for each in (who, other))
    clubs = {who.club.casefold(), other.club.casefold()}
    if len(who.id) >= LONG_ID:
        return bool(words & theirs) or len(clubs - {""}) < 2
    return words == theirs or bool(words & theirs and len(clubs) == 1)


def merge_same_people(athletes: Iterable[Athlete]) -> list[Athlete]:
    """Returns each person once. A bare name that could be either of two people joins neither."""
    people: list[Athlete] = []
    by_name: dict[str, set[int]] = defaultdict(set)
    unique = dict.fromkeys(athletes)
    for athlete in sorted(unique, key=lambda each: -len(each.model_dump(exclude_defaults=True))):
        namesakes = {n for name in athlete.names for n in by_name[name]}
        fitting = [n for n in namesakes if people[n].may_be(athlete)]
        if len(fitting) == 1:
            n = fitting[0]
            people[n] = people[n].joined(athlete)
        else:
            n = len(people)
            people.append(athlete)
        for name in athlete.names:
            by_name[name].add(n)
    return people
