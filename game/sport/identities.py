"""Groups spellings (a skater's name, id, club and so on, as one race has them) into athletes."""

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
from game.sport.labels import event_key, label_key, round_key
from game.sport.race import Race


class Appearance(NamedTuple):
    """Where a skater started. Two spellings that started in parallel heats are two people."""

    race: int
    round: str  # the same for all the heats of one round; empty if that cannot be told
    heat: str  # empty unless both the round and the heat are named
    category: str


def appearance_in(race_id: int, race: Race) -> Appearance:
    facts = race.facts
    stage = round_key(facts.round)
    meet = facts.date or (stage and label_key(facts.competition))
    round_id = f"{meet} {race.distance} {event_key(facts.event)} {stage}" if meet else ""
    heat = label_key(facts.heat) if stage else ""
    return Appearance(race_id, round_id, heat, label_key(facts.category))


def spellings_in(race: Race, namesakes: Sequence[int] = ()) -> list[Spelling]:
    """Returns each result's spelling. `namesakes` has the number that the user gave each, or 0."""
    spellings: dict[int, Spelling] = {}
    of_the_race = race.facts.category, race.facts.relay, race.invented
    for n, result in sorted(enumerate(race.results), key=lambda pair: pair[1].lane):
        who = result.athlete
        about = (who.id, who.club, who.nation, who.sex) if who else ("", "", "", None)
        spelling = Spelling(result.name, *about, *of_the_race, namesakes[n] if namesakes else 0)
        while spelling in spellings.values():  # nobody races against themselves
            spelling = spelling._replace(namesake=min(spelling.namesake, 0) - 1)
        spellings[n] = spelling
    return [spellings[n] for n in range(len(spellings))]


@lru_cache(maxsize=50_000)
def id_of(spelling: Spelling) -> int:
    """Returns a positive id, which is the same in every season."""
    digest = hashlib.blake2b(json.dumps(spelling).encode(), digest_size=6).digest()
    return 1 + int.from_bytes(digest)


Appearances = Callable[[Spelling], Iterable[Appearance]]


@dataclass(eq=False)
class _Person:
    appearances: Appearances  # called only where a spelling might join another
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
        """Whether they skated different heats of one round, or, `by_category`, two categories."""
        rounds = defaultdict(set)
        for start in other._starts:
            rounds[start.round].add(start)
        rounds.pop("", None)
        for mine in self._starts:
            for theirs in rounds.get(mine.round, ()):
                if mine.category and theirs.category and mine.category != theirs.category:
                    if by_category:
                        return True
                elif mine.heat and theirs.heat and mine.heat != theirs.heat:
                    return True
        return False


def are_two_people(spellings: Iterable[Spelling], appearances: Appearances) -> bool:
    """Whether the races show that any two of the spellings are different people."""
    pairs = itertools.combinations([_Person(appearances, [each]) for each in spellings], 2)
    return any(a.has_met(b) or a.was_elsewhere(b, by_category=True) for a, b in pairs)


def fits_by_id(spelling: Spelling, others: Collection[Spelling]) -> bool:
    same = (other for other in others if spelling.id and other.id == spelling.id)
    return any(may_share_an_id(spelling.who, other.who) for other in same)


def fits_by_name(spelling: Spelling, others: Collection[Spelling]) -> bool:
    """Whether the name matches, and the club, nation and sex do where both sides give them."""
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
    """Returns the id of each spelling's athlete. A placeholder such as "Lane 2" has none.

    The user's decisions come first. Each other spelling then joins the one athlete whom it fits,
    the most detailed going first. A spelling that could be either of two athletes joins neither.
    """
    groups = _decided_groups(spellings, decisions)
    people = [person for group in groups for person in _people_in_group(group, appearances)]
    index: dict[Hashable, list[_Person]] = defaultdict(list)

    def add_to_index(person: _Person, new: Iterable[Spelling]) -> None:
        for key in (key for spelling in new for key in _keys(spelling)):
            if person not in index[key]:
                index[key].append(person)

    for person in people:
        add_to_index(person, person.spellings)
    decided = {spelling for person in people for spelling in person.spellings}
    named = (s for s in spellings if s not in decided and (s.id or not is_unnamed(s.name)))
    for spelling in sorted(named, key=_most_detailed_first):
        alone = _Person(appearances, [spelling])
        near = dict.fromkeys(person for key in _keys(spelling) for person in index[key])
        if fitting := _only_match(alone, near):
            fitting.take(alone)
        else:
            people.append(alone)
        add_to_index(fitting or alone, [spelling])
    return {s: id_of(p.spellings[0]) for p in people for s in p.spellings if s in spellings}


def _keys(spelling: Spelling) -> list[Hashable]:
    """Returns the keys to look a spelling up by. An invented skater never matches a real one."""
    kind = spelling.team, spelling.invented, spelling.namesake
    by_name = kind, "name", name_key(spelling.name)
    return [by_name, (kind, "id", spelling.id)] if spelling.id else [by_name]


def _most_detailed_first(spelling: Spelling) -> tuple[object, ...]:
    facts = spelling.id, spelling.club, spelling.nation, spelling.sex, spelling.category
    return *(not fact for fact in facts), json.dumps(spelling)


def _only_match(alone: _Person, near: Collection[_Person]) -> _Person | None:
    """Returns the person whom the spelling fits, or None if it fits nobody or several."""
    (spelling,) = alone.spellings
    by_id = [person for person in near if fits_by_id(spelling, person.spellings)]
    candidates = by_id or [person for person in near if fits_by_name(spelling, person.spellings)]
    unmet = (person for person in candidates if not person.has_met(alone))
    fitting = [person for person in unmet if not person.was_elsewhere(alone, by_category=not by_id)]
    exact = [p for p in fitting if any(s.personal == spelling.personal for s in p.spellings)]
    same_order = [p for p in fitting if any(s.name == spelling.name for s in p.spellings)]
    # Lin Yao is not Yao Lin where both race, but a bare name may be either of two clubs' skaters.
    only_names_differ = len({s.personal[1:] for person in fitting for s in person.spellings}) == 1
    best = exact or (same_order if only_names_differ and same_order else fitting)
    return best[0] if len(best) == 1 else None


def _decided_groups(
    spellings: Collection[Spelling], decisions: Sequence[Decision]
) -> list[list[Spelling]]:
    """Returns the groups of spellings that the user has declared to be one athlete. They may hold
    spellings that no longer have a start, so that a merge outlasts the sheet that led to it."""
    group_of: dict[Spelling, Hashable] = {s: s.namesake for s in spellings if s.namesake > 0}
    for n, decision in enumerate(decisions):
        if isinstance(decision, Identified):
            now = {s: (n, g) for g, group in enumerate(decision.groups) for s in group}
            followed = {group_of[s]: now[s] for s in reversed(now) if s in group_of}
            group_of = {s: followed.get(group, group) for s, group in group_of.items()} | now
    groups = defaultdict(list)
    for spelling in sorted(group_of, key=_most_detailed_first):
        groups[group_of[spelling]].append(spelling)
    return list(groups.values())


def _people_in_group(group: list[Spelling], appearances: Appearances) -> list[_Person]:
    """Makes one person of the group, unless a later sheet shows two of them in one race."""
    people: list[_Person] = []
    for alone in (_Person(appearances, [spelling]) for spelling in group):
        if person := next((each for each in people if not each.has_met(alone)), None):
            person.take(alone)
        else:
            people.append(alone)
    return people
