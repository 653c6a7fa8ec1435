"""The season's athletes, each with the spellings under which sheets have given them."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce

from game.season.database import Database, reading
from game.sport.athlete import Athlete, is_unnamed, name_key
from game.sport.namesakes import Namesakes, answers_to
from game.support.errors import UserError
from game.support.searching import folded

LONG_ID = 5  # characters from which an id is nobody else's, though clubs each count from 1
SIMILAR = 86  # of 100, for two names to be suggested as one
MOST_SUGGESTED = 200


@dataclass
class Person:
    """In a relay, a team."""

    id: int
    team: bool
    spellings: dict[int, Athlete] = field(default_factory=dict)  # by their id, the most used first
    starts: int = 0

    @cached_property
    def who(self) -> Athlete:
        return reduce(Athlete.joined, self.spellings.values())

    @property
    def name(self) -> str:
        return next(iter(self.spellings.values())).name

    @property
    def ids(self) -> set[str]:
        return {spelling.id for spelling in self.spellings.values()} - {""}


class People:
    """All of them, as they were when it was made."""

    def __init__(self, database: Database) -> None:
        self.by_id: dict[int, Person] = {}
        self._spellings: dict[tuple[Athlete, bool], tuple[int, int | None]] = {}
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_sheet_id: dict[str, set[int]] = defaultdict(set)
        for own_id, athlete, team, starts, name, sheet_id, club, nation, sex in database.execute(
            """SELECT id, athlete, team, (SELECT count(*) FROM starts WHERE spelling = id) AS used,
            name, sheet_id, club, nation, sex FROM spellings ORDER BY used DESC, id"""
        ):
            who = Athlete(name=name, id=sheet_id, club=club, nation=nation, sex=sex)
            self._note(own_id, athlete, who, bool(team), starts)

    def _note(
        self, spelling: int, athlete: int | None, who: Athlete, team: bool, starts: int
    ) -> None:
        self._spellings[who, team] = spelling, athlete
        if athlete is not None:
            person = self.by_id.setdefault(athlete, Person(athlete, team))
            person.spellings[spelling] = who
            person.starts += starts
            self._by_name[name_key(who.name)].add(athlete)
            self._by_sheet_id[who.id].add(athlete)

    def fitting(self, who: Athlete, team: bool = False) -> list[Person]:
        """Those whom `who` may be: by the id where both have one, and else by the name with the
        club, nation and sex."""
        plain = who.model_copy(update={"aliases": ()})
        if (athlete := self._spellings.get((plain, team), (0, None))[1]) and (who.id or who.club):
            return [self.by_id[athlete]]  # where the user has merged or parted them, too
        same_id = self._among(self._by_sheet_id.get(who.id, ()) if who.id else (), team)
        by_id = [p for p in same_id if any(_may_share_an_id(who, s) for s in p.spellings.values())]
        named = self._among({n for name in who.names for n in self._by_name.get(name, ())}, team)
        return by_id or [
            person for person in named if not (who.id and person.ids) and _agrees(who, person)
        ]

    def spellings_like(self, who: Athlete) -> list[int]:
        """Of everyone with that name."""
        named = self._by_name.get(name_key(who.name), ())
        return [spelling for athlete in named for spelling in self.by_id[athlete].spellings]

    def _among(self, ids: Iterable[int], team: bool) -> list[Person]:
        return [self.by_id[n] for n in sorted(ids) if self.by_id[n].team == team]

    def spelling_of(self, database: Database, who: Athlete, team: bool) -> int:
        """It is stored if it is new. One that could be either of two athletes stays apart."""
        who = who.model_copy(update={"aliases": ()}) if who.aliases else who
        if known := self._spellings.get((who, team)):
            return known[0]
        fitting, facts = self.fitting(who, team), (who.name, who.id, who.club, who.nation, who.sex)
        query = "INSERT INTO spellings VALUES (NULL, NULL, ?, ?, ?, ?, ?, ?)"
        spelling, athlete = database.execute(query, (*facts, team)).lastrowid or 0, None
        if not is_unnamed(who.name) or who.id:
            athlete = fitting[0].id if len(fitting) == 1 else spelling
            database.execute("UPDATE spellings SET athlete = ? WHERE id = ?", (athlete, spelling))
        self._note(spelling, athlete, who, team, 0)
        return spelling

    def called(self, text: str) -> Person:
        """By a name or an id, or as in "Sam Test (North)"."""
        found = [
            person
            for person in self.by_id.values()
            if any(answers_to(who, text) for who in (*person.spellings.values(), person.who))
        ]
        found = [person for person in found if person.who.label == text.strip()] or found
        found = [person for person in found if not person.team] or found
        if len(found) > 1:
            ways = " or ".join(f'"{person.who.label}"' for person in found[:5])
            raise Namesakes([person.who for person in found[:5]], f"Write {ways}.")
        if not found:
            near = self.nearest(text)
            hint = f"Is it {near}?" if near else "`season add SHEET` puts results in."
            raise UserError(f"athlete '{text}': nobody in the season has that name or id. {hint}")
        return found[0]

    def nearest(self, name: str) -> str | None:
        """A name that is much like it, to suggest."""
        from rapidfuzz import fuzz, process

        names = [person.name for person in self.by_id.values()]
        near = process.extractOne(
            name, names, scorer=fuzz.token_set_ratio, processor=folded, score_cutoff=SIMILAR - 4
        )
        return near[0] if near else None

    def similar(self, database: Database) -> list[tuple[Person, Person]]:
        """Pairs who may be one, the most alike first: unless they have met, or their
        sex or their ids differ."""
        from rapidfuzz import fuzz, process

        people = [person for person in self.by_id.values() if not person.team]
        keys = [folded(name_key(person.name)) for person in people]
        pairs = [
            (score, person, people[n + 1 + later])
            for n, person in enumerate(people)
            for _, score, later in process.extract(
                keys[n], keys[n + 1 :], scorer=fuzz.ratio, score_cutoff=SIMILAR, limit=5
            )
        ]
        # Such as Min Jeong and Minjeong, whose words sort differently.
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


def everyone() -> People:
    with reading() as database:
        return People(database)


def _may_share_an_id(who: Athlete, other: Athlete) -> bool:
    """A short id needs the name, or a part of it within one club. A long one is doubted only
    where both the name and the club are another's, as after a slip in typing it."""
    words, theirs = (set(name_key(each.name).split()) for each in (who, other))
    clubs = {who.club.casefold(), other.club.casefold()}
    if len(who.id) >= LONG_ID:
        return bool(words & theirs) or len(clubs - {""}) < 2
    return words == theirs or bool(words & theirs and len(clubs) == 1)


def _agrees(who: Athlete, person: Person) -> bool:
    for fact in ("club", "nation", "sex"):
        known = {(getattr(each, fact) or "").casefold() for each in person.spellings.values()} - {
            ""
        }
        if known and (given := getattr(who, fact)) and given.casefold() not in known:
            return False
    return True


def have_met(database: Database, one: Person, other: Person) -> bool:
    races = "SELECT race FROM starts JOIN spellings ON spelling = id WHERE athlete = ?"
    return bool(database.execute(f"{races} INTERSECT {races}", (one.id, other.id)).fetchone())


def merge(database: Database, kept: Person, other: Person) -> str:
    if kept.id == other.id:
        raise UserError(f"Both names are {kept.name}'s already.")
    if have_met(database, kept, other):
        raise UserError(f"{kept.name} and {other.name} have raced each other, so they are two.")
    words = f"{other.who.label} merged into {kept.who.label}"
    return _move(database, list(other.spellings), kept.id, words)


def part(database: Database, person: Person, spelling: int) -> str:
    """That spelling becomes an athlete of its own."""
    words = f"{person.spellings[spelling].label} parted from {person.name}"
    # Below zero, since a new athlete takes the id of their first spelling.
    lowest = database.execute("SELECT min(min(athlete), 0) FROM spellings").fetchone()[0]
    return _move(database, [spelling], lowest - 1, words)


def _move(database: Database, spellings: list[int], athlete: int, words: str) -> str:
    query = "SELECT athlete, id FROM spellings WHERE id IN (SELECT value FROM json_each(?))"
    before = database.execute(query, (json.dumps(spellings),)).fetchall()
    database.execute("INSERT INTO changes VALUES (NULL, ?, ?)", (words, json.dumps(before)))
    _assign(database, [(athlete, spelling) for spelling in spellings])
    return words


def _assign(database: Database, pairs: Iterable[tuple[int, int]]) -> None:
    database.executemany("UPDATE spellings SET athlete = ? WHERE id = ?", pairs)


def last_change(database: Database) -> str:
    """Empty if there is none to undo."""
    row = database.execute("SELECT words FROM changes ORDER BY id DESC").fetchone()
    return str(row[0]) if row else ""


def undo(database: Database) -> str:
    if not (row := database.execute("SELECT * FROM changes ORDER BY id DESC").fetchone()):
        raise UserError("There is no merge or parting to undo.")
    _assign(database, json.loads(row[2]))
    database.execute("DELETE FROM changes WHERE id = ?", row[:1])
    return f"Undone: {row[1]}"
