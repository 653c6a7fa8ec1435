"""Which spellings are one athlete. It depends on no order but that of the user's decisions."""

import hashlib
import itertools
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from game.sport.athlete import is_unnamed, may_share_an_id, name_key
from game.sport.entries import Decision, Identified, Spelling
from game.sport.race import Race
from game.sport.same_race import event_key, label_key, round_key


class Appearance(NamedTuple):
    """A start, as far as it may show that two spellings are two people."""

    race: int
    round: str  # the same for all the heats of one round; empty if that cannot be told
    heat: str  # empty unless both the round and the heat are named
    category: str


def appearance_in(race_id: int, race: Race) -> Appearance:
    facts = race.facts
    stage = round_key(facts.round)
    meet = facts.date or (stage and label_key(facts.competition))
    own_round = f"{meet} {race.distance} {event_key(facts.event)} {stage}" if meet else ""
    heat = label_key(facts.heat) if stage else ""
    return Appearance(race_id, own_round, heat, label_key(facts.category))


def spellings_in(race: Race, namesakes: Sequence[int]) -> list[Spelling]:
    """For each result. `namesakes` are the numbers under which the user has parted them, or 0."""
    spellings: dict[int, Spelling] = {}
    of_the_race = race.facts.category, race.facts.relay, race.invented
    for n, result in sorted(enumerate(race.results), key=lambda pair: pair[1].lane):
        who = result.athlete
        about = (who.id, who.club, who.nation, who.sex) if who else ("", "", "", None)
        spelling = Spelling(result.name, *about, *of_the_race, namesakes[n])
        while spelling in spellings.values():  # nobody races against themselves
            spelling = spelling._replace(namesake=min(spelling.namesake, 0) - 1)
        spellings[n] = spelling
    return [spellings[n] for n in range(len(spellings))]


@lru_cache(maxsize=50_000)
def id_of(spelling: Spelling) -> int:
    """Above 0, and the same in every season."""
    return 1 + int.from_bytes(
        hashlib.blake2b(json.dumps(spelling).encode(), digest_size=6).digest()
    )


Appearances = Callable[[Spelling], Iterable[Appearance]]


@dataclass(eq=False)
class _Person:
    appearances: Appearances  # asked only where a spelling might join another
    spellings: list[Spelling] = field(default_factory=list)

    @cached_property
    def _starts(self) -> list[Appearance]:
        return [start for spelling in self.spellings for start in self.appearances(spelling)]

    def take(self, other: "_Person") -> None:
        if "_starts" in vars(self):
            self._starts += other._starts
        self.spellings += other.spellings

    def has_met(self, other: "_Person") -> bool:
        return not {start.race for start in self._starts}.isdisjoint(s.race for s in other._starts)

    def was_elsewhere(self, other: "_Person", by_category: bool) -> bool:
        """In another heat of the same round, or in the same round of another category."""
        rounds = defaultdict(set)
        for start in other._starts:
            rounds[start.round].add(start)
        rounds.pop("", None)
        for own in self._starts:
            for theirs in rounds.get(own.round, ()):
                if own.category and theirs.category and own.category != theirs.category:
                    if by_category:
                        return True
                elif own.heat and theirs.heat and own.heat != theirs.heat:
                    return True
        return False


def are_two_people(spellings: Iterable[Spelling], appearances: Appearances) -> bool:
    """Whether the races show it of any two of them."""
    pairs = itertools.combinations([_Person(appearances, [own]) for own in spellings], 2)
    return any(a.has_met(b) or a.was_elsewhere(b, by_category=True) for a, b in pairs)


def fits_by_id(spelling: Spelling, others: Collection[Spelling]) -> bool:
    same = (other for other in others if spelling.id and other.id == spelling.id)
    return any(may_share_an_id(spelling.who, other.who) for other in same)


def fits_by_name(spelling: Spelling, others: Collection[Spelling]) -> bool:
    """With the club, nation and sex, as far as both give them."""
    if spelling.id and any(other.id for other in others):
        return False
    for fact in ("club", "nation", "sex"):
        known = {(getattr(other, fact) or "").casefold() for other in others} - {""}
        if known and (given := getattr(spelling, fact)) and given.casefold() not in known:
            return False
    return any(name_key(other.name) == name_key(spelling.name) for other in others)


def athletes_of(
    spellings: Collection[Spelling], appearances: Appearances, decisions: Sequence[Decision]
) -> dict[Spelling, int]:
    """The id of each spelling's athlete. One that only stands for a lane has none.

    The user's decisions come first. Each other spelling then joins the one athlete whom it fits,
    those that say most going first. One that could be either of two stays apart from both.
    """
    people = [
        person
        for group in _decided_groups(spellings, decisions)
        for person in _unless_they_met(group, appearances)
    ]
    index: dict[Hashable, list[_Person]] = defaultdict(list)

    def file(person: _Person, own: Iterable[Spelling]) -> None:
        for key in (key for spelling in own for key in _keys(spelling)):
            if person not in index[key]:
                index[key].append(person)

    for person in people:
        file(person, person.spellings)
    decided = {spelling for person in people for spelling in person.spellings}
    named = (s for s in spellings if s not in decided and (s.id or not is_unnamed(s.name)))
    for spelling in sorted(named, key=_most_telling_first):
        alone = _Person(appearances, [spelling])
        near = dict.fromkeys(person for key in _keys(spelling) for person in index[key])
        if fitting := _only_fitting(alone, near):
            fitting.take(alone)
        else:
            people.append(alone)
        file(fitting or alone, [spelling])
    return {
        s: id_of(person.spellings[0])
        for person in people
        for s in person.spellings
        if s in spellings
    }


def _keys(spelling: Spelling) -> list[Hashable]:
    """Invented skaters are never real ones, whatever they are called."""
    kind = spelling.team, spelling.invented, spelling.namesake
    return [
        (kind, "name", name_key(spelling.name)),
        *[(kind, "id", spelling.id)] * bool(spelling.id),
    ]


def _most_telling_first(spelling: Spelling) -> tuple[object, ...]:
    facts = spelling.id, spelling.club, spelling.nation, spelling.sex, spelling.category
    return *(not fact for fact in facts), json.dumps(spelling)


def _only_fitting(alone: _Person, near: Collection[_Person]) -> _Person | None:
    (spelling,) = alone.spellings
    by_id = [person for person in near if fits_by_id(spelling, person.spellings)]
    fitting = [
        person
        for person in by_id or (p for p in near if fits_by_name(spelling, p.spellings))
        if not (person.has_met(alone) or person.was_elsewhere(alone, by_category=not by_id))
    ]
    to_the_letter = [p for p in fitting if any(s[:5] == spelling[:5] for s in p.spellings)]
    same_order = [p for p in fitting if any(s.name == spelling.name for s in p.spellings)]
    # Lin Yao is not Yao Lin where both race, but a bare name may be either of two clubs' skaters.
    reordered = len({s[1:5] for person in fitting for s in person.spellings}) == 1
    best = to_the_letter or (same_order if reordered and same_order else fitting)
    return best[0] if len(best) == 1 else None


def _decided_groups(
    spellings: Collection[Spelling], decisions: Sequence[Decision]
) -> list[list[Spelling]]:
    """They may have spellings without a start, so a merge outlasts the sheet that led to it."""
    group_of: dict[Spelling, Hashable] = {s: s.namesake for s in spellings if s.namesake > 0}
    for n, decision in enumerate(decisions):
        if isinstance(decision, Identified):
            now = {s: (n, g) for g, group in enumerate(decision.groups) for s in group}
            followed = {group_of[s]: now[s] for s in reversed(now) if s in group_of}
            group_of = {s: followed.get(group, group) for s, group in group_of.items()} | now
    groups = defaultdict(list)
    for spelling in sorted(group_of, key=_most_telling_first):
        groups[group_of[spelling]].append(spelling)
    return list(groups.values())


def _unless_they_met(group: list[Spelling], appearances: Appearances) -> list[_Person]:
    """A sheet that came after the merge may show two of them in one race."""
    people: list[_Person] = []
    for alone in (_Person(appearances, [spelling]) for spelling in group):
        if person := next((each for each in people if not each.has_met(alone)), None):
            person.take(alone)
        else:
            people.append(alone)
    return people
