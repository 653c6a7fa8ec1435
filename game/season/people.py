"""The season's athletes, each with their spellings: the ways in which sheets have written them."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Self

from rapidfuzz import fuzz, process

from game.season.database import reading
from game.season.derived_tables import load_spellings
from game.season.schema import Database
from game.sport.athlete import Athlete, name_key
from game.sport.entries import Spelling
from game.sport.identities import fits_by_id, fits_by_name, id_of
from game.sport.namesakes import answers_to
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError
from game.support.parallel import Progress
from game.support.searching import folded

SIMILAR = 86  # similarity, out of 100, from which two names are suggested as one
MOST_SUGGESTED = 200


@dataclass
class Person:
    """An athlete of the season or, in a relay, a team."""

    id: int
    spellings: list[Spelling]  # the most used first
    starts: int = 0
    which: str = ""  # tells them from a namesake of the same club: their category, or a number

    @cached_property
    def variants(self) -> list[Athlete]:
        """The distinct ways in which sheets write them, ignoring the category."""
        return list(dict.fromkeys(spelling.who for spelling in self.spellings))

    @cached_property
    def who(self) -> Athlete:
        return reduce(Athlete.joined, self.variants)

    @property
    def name(self) -> str:
        return self.spellings[0].name

    @property
    def team(self) -> bool:
        return self.spellings[0].team

    @property
    def invented(self) -> bool:
        return self.spellings[0].invented

    @property
    def label(self) -> str:
        """Their name, with enough facts to tell them from everyone else."""
        if not self.which:
            return self.who.label
        if self.who.label == self.name:
            return f"{self.name} ({self.which})"
        return f"{self.who.label[:-1]}, {self.which})"

    @property
    def as_starter(self) -> Athlete:
        """An entry for a start list that `People.fitting` matches to exactly this person."""
        who = next((who for who in self.variants if who.id or who.club), self.variants[0])
        return who.with_changes(aliases=(self.label[:MAX_LABEL_LENGTH],)) if self.which else who

    @property
    def ids(self) -> set[str]:
        return {spelling.id for spelling in self.spellings} - {""}

    def answers_to(self, text: str) -> bool:
        variants = [*self.variants, self.who]
        variants += [who.with_changes(nation=self.which) for who in variants if self.which]
        return text.strip() == self.label or any(answers_to(who, text) for who in variants)


class People:
    """A snapshot of the season's real athletes, or of its invented ones."""

    def __init__(self, database: Database, invented: bool = False) -> None:
        self.invented, self.by_id = invented, dict[int, Person]()
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_sheet_id: dict[str, set[int]] = defaultdict(set)
        query = "SELECT spelling, count(*) FROM starts GROUP BY spelling"
        starts, athletes = defaultdict(int, database.execute(query)), load_spellings(database)
        for spelling in sorted(athletes, key=lambda s: (-starts[id_of(s)], s.name, id_of(s))):
            if (athlete := athletes[spelling]) and spelling.invented == invented:
                person = self.by_id.setdefault(athlete, Person(athlete, []))
                person.spellings.append(spelling)
                person.starts += starts[id_of(spelling)]
                self._by_name[name_key(spelling.name)].add(athlete)
                self._by_sheet_id[spelling.id].add(athlete)
        for ids in (ids for ids in self._by_name.values() if len(ids) > 1):
            _tell_apart(self._among(ids))

    @classmethod
    def of_athlete(cls, database: Database, text: str) -> Self:
        """Returns the real athletes, unless only an invented one has that name or id."""
        real, invented = cls(database), cls(database, invented=True)
        only_invented = invented.any_called(text) or (invented.by_id and not real.by_id)
        return invented if only_invented and not real.any_called(text) else real

    @classmethod
    def of_starters(cls, database: Database, starters: Iterable[Athlete]) -> Self:
        """Returns the real athletes, unless only the invented ones include any of the starters."""
        sides, names = (cls(database), cls(database, invented=True)), set(starters)
        return next((side for side in sides if any(map(side._has_named, names))), sides[0])

    def _has_named(self, who: Athlete) -> bool:
        return bool(self.fitting(Athlete(name=who.name, id=who.id)))

    def fitting(self, who: Athlete) -> list[Person]:
        """Returns the skaters who may be `who`: by the id where both have one, or else by the name
        with the club, nation and sex. An alias of `who` may be a person's label."""
        names = who.name, *who.aliases
        variants = [Spelling(name, who.id, who.club, who.nation, who.sex) for name in names]
        named = self._among({n for name in who.names for n in self._by_name.get(name, ())})
        same_id = self._among(self._by_sheet_id.get(who.id, ()) if who.id else ())
        plain = variants[0].who
        return (
            [person for person in named if person.which and person.label in who.aliases]
            or [person for person in named if (who.id or who.club) and plain in person.variants]
            or [person for person in same_id if fits_by_id(variants[0], person.spellings)]
            or [p for p in named if any(fits_by_name(way, p.spellings) for way in variants)]
        )

    def _among(self, ids: Iterable[int]) -> list[Person]:
        return [self.by_id[n] for n in sorted(ids) if not self.by_id[n].team]

    def any_called(self, text: str) -> list[Person]:
        return [person for person in self.by_id.values() if person.answers_to(text)]

    def called(self, text: str) -> Person:
        """Finds one person by name or id, or as in "Sam Test (North)". Raises UserError if not."""
        found = self.any_called(text)
        found = [person for person in found if person.label == text.strip()] or found
        found = [person for person in found if not person.team] or found
        # Of Lin Yao and Yao Lin, prefer the one whose words are in the order given.
        written = [person for person in found if person.name == text.strip()]
        others = [person.name.casefold().split() for person in found if person not in written]
        reordered = text.casefold().split() not in others
        if written and reordered and len({person.who.club for person in found}) == 1:
            found = written
        if len(found) > 1:
            variants = " or ".join(f'"{person.label}"' for person in found[:5])
            raise UserError(f"Which {found[0].name} is meant? Write {variants}.")
        if not found:
            near = self.nearest(text)
            hint = f"Is it {near}?" if near else "`season add SHEET` puts results in."
            raise UserError(f"athlete '{text}': nobody in the season has that name or id. {hint}")
        return found[0]

    def athlete_called(self, text: str) -> Person:
        if (person := self.called(text)).team:
            raise UserError(
                f"'{text}' is a relay team, and no athlete. `season list` has its races."
            )
        return person

    def nearest(self, name: str) -> str | None:
        return nearest_name(name, (person.name for person in self.by_id.values()))

    def similar(self, database: Database) -> list[tuple[Person, Person]]:
        """Returns pairs who may be one person, the most alike first. Two who have met, whose sexes
        differ, or who both have an id are left out."""
        people = [person for person in self.by_id.values() if not person.team]
        keys = [folded(name_key(person.name)) for person in people]
        pairs: list[tuple[float, Person, Person]] = []
        for n, key in enumerate(keys, 1):
            near = process.extract(key, keys[n:], scorer=fuzz.ratio, score_cutoff=SIMILAR, limit=5)
            pairs += [(score, people[n - 1], people[n + later]) for _, score, later in near]
        # This finds names like Min Jeong and Minjeong, whose words sort differently.
        by_letters = defaultdict(list)
        for person, key in zip(people, keys, strict=True):
            by_letters["".join(sorted(filter(str.isalnum, key)))].append(person)
        pairs += [(100.0, alike[0], alike[1]) for alike in by_letters.values() if len(alike) > 1]
        unique = {
            (one.id, other.id): (one, other)
            for _, one, other in sorted(pairs, key=lambda pair: -pair[0])
            if not (one.ids and other.ids) and len({one.who.sex, other.who.sex} - {None}) < 2
        }
        apart = (pair for pair in unique.values() if not have_met(database, *pair))
        return list(itertools.islice(apart, MOST_SUGGESTED))


def nearest_name(name: str, names: Iterable[str]) -> str | None:
    """Returns the most similar name, to suggest, if any is close."""
    near = process.extractOne(
        name, list(names), scorer=fuzz.token_set_ratio, processor=folded, score_cutoff=SIMILAR - 4
    )
    return near[0] if near else None


def _tell_apart(namesakes: list[Person]) -> None:
    by_label = defaultdict(list)
    for person in namesakes:
        by_label[person.who.label].append(person)
    for alike in (alike for alike in by_label.values() if len(alike) > 1):
        alike.sort(key=lambda person: abs(person.spellings[0].namesake))
        categories = [person.spellings[0].category for person in alike]
        distinct = all(categories) and len(set(categories)) == len(alike)
        for n, (person, category) in enumerate(zip(alike, categories, strict=True), 1):
            person.which = category if distinct else f"no. {n}"


def everyone(invented: bool = False, progress: Progress = lambda _: None) -> People:
    with reading(progress) as database:
        return People(database, invented)


def have_met(database: Database, one: Person, other: Person) -> bool:
    races = "SELECT race FROM starts JOIN spellings ON starts.spelling = id WHERE athlete = ?"
    return bool(database.execute(f"{races} INTERSECT {races}", (one.id, other.id)).fetchone())
