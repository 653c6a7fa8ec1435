"""Who an athlete is. A name is only a label: two people may share one, and one may have several."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Self

from game.support.checked import Checked, Label

Sex = Literal["female", "male"]


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """The same for VELT Ada, Ada Velt, AdaVELT and "Velt, Ada"."""
    name = unicodedata.normalize("NFKC", name).replace("\u2019", "'")
    parted = "".join(
        f" {letter}" if name[n - 1 : n].islower() and name[n : n + 3].isupper() else letter
        for n, letter in enumerate(name)
    )
    return " ".join(sorted(re.findall(r"[^\s,]+", parted.casefold())))


def unnamed(lane: int) -> str:
    return f"Lane {lane}"


def is_unnamed(name: str) -> bool:
    """Whether it only stands for a lane or a helmet in one race."""
    return bool(re.fullmatch(r"(?:Lane|No\.) \d+", name))


class Athlete(Checked):
    """In a relay, a team. Whatever is not known is empty."""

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
        """The name with all that tells it from a namesake's."""
        facts = filter(None, (self.club, self.nation, self.sex, self.id and f"id {self.id}"))
        return f"{self.name} ({about})" if (about := ", ".join(facts)) else self.name

    def is_called(self, name_or_id: str) -> bool:
        wanted = name_or_id.strip()
        return bool(wanted) and (name_key(wanted) in self.names or wanted == self.id)

    def may_be(self, other: "Athlete") -> bool:
        """Whether they share a name, and nothing that is known of both tells them apart. One id
        outweighs a change of club. An id alone is not enough, since clubs each count from 1."""
        if self.names.isdisjoint(other.names):
            return False
        if self.id and other.id:
            return self.id == other.id
        pairs = (self.nation, other.nation), (self.club, other.club), (self.sex, other.sex)
        return not any(a and b and a.casefold() != b.casefold() for a, b in pairs)

    def joined(self, other: "Athlete") -> Self:
        """With whatever else `other` knows of the same person."""
        spellings = {name_key(name): name for name in (*other.aliases, other.name, *self.aliases)}
        spellings.pop(name_key(self.name), None)
        known = self.model_dump(exclude_defaults=True)
        return self.model_validate(dict(other) | known | {"aliases": tuple(spellings.values())})


def people_among(athletes: Iterable[Athlete]) -> list[Athlete]:
    """Each person once, with all that is known of them. A bare name that could be either of two
    people stays apart from both."""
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
