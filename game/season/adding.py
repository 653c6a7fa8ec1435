"""Puts a sheet's races into the season, among those of other sheets and of earlier imports.

A race is the same as an earlier one if no fact such as the date or the heat differs, and half of
its skaters have the same times. In doubt it is another race, since keeping both loses nothing.
"""

import datetime
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from game.season.database import Database, changing
from game.season.people import People
from game.season.races import FACTS, SeasonRace, load_races, sweep
from game.sport.athlete import name_key
from game.sport.race import NO_LANES, Race, RaceFacts
from game.sport.result import Result
from game.sport.sheet_names import of_another_day
from game.support.parallel import Progress

Change = Literal["added", "unchanged", "corrected"]
LEAST_BEYOND_DOUBT = 3  # skaters with the same times on one day
MOST_ALIKE = 20  # earlier races that are looked at, for each way of finding them


class Changes(NamedTuple):
    added: int
    unchanged: int
    corrected: list[str]  # their titles

    @property
    def counts(self) -> dict[str, int]:
        return self._asdict() | {"corrected": len(self.corrected)}

    @property
    def words(self) -> str:
        return ", ".join(f"{n} {word}" for word, n in self.counts.items() if n or word == "added")


def add_sheets(
    sheets: Sequence[tuple[str, Sequence[Race]]],
    progress: Progress = lambda _: None,
    by_title: bool = False,
) -> Changes:
    """Each is the stem of its file's name, and its races. All go in, or none. With
    `by_title`, a race corrects the one of that sheet and title, whatever its times."""
    changes, corrected = Counter[Change](), []
    total = sum(len(races) for _, races in sheets)
    with changing() as database:
        people = People(database)
        for sheet, races in sheets:
            adding = _Adding(database, people, sheet.encode(errors="replace").decode()[:200])
            # The very same races first, so that none is taken for a correction of its neighbour.
            fresh = [race for race in races if not adding.has(race)]
            changes["unchanged"] += len(races) - len(fresh)
            for race in fresh:
                progress(changes.total() / total)
                earlier = adding.titled(race) if by_title else adding.most_alike(race)
                changes[change := adding.add(race, earlier)] += 1
                corrected += [race.title] * (change == "corrected")
        if corrected:
            sweep(database)
    return Changes(changes["added"], changes["unchanged"], corrected)


def _digest(*parts: object) -> bytes:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).digest()


def _facts(facts: RaceFacts) -> list[object]:
    return list(map(facts.model_dump(mode="json").get, FACTS))


def _splits(result: Result) -> list[float]:
    return [round(split, 3) for split in result.splits]


def _fingerprint(race: Race) -> bytes:
    rows = [
        (
            r.lane,
            r.name,
            r.who.id,
            r.who.club,
            r.who.nation,
            r.who.sex,
            r.place,
            r.time,
            r.status,
            r.mark,
            _splits(r),
        )
        for r in race.results
    ]
    return _digest(race.distance, _facts(race.facts), sorted(rows, key=lambda row: row[0]))


def _slot(race: Race, sheet: str) -> bytes:
    """Which race it claims to be: by its facts if they are enough, or else by its sheet."""
    facts = race.facts
    if facts.date and facts.round and (facts.heat or facts.competition):
        return _digest(race.distance, [str(fact).casefold() for fact in _facts(facts)])
    return _digest(sheet, race.title)


def _is_finely_timed(race: Race) -> bool:
    """Times in tenths often agree by chance."""
    return any(r.time and round(r.time, 1) != r.time for r in race.results)


class _Adding:
    """One sheet's. No earlier race is given to two of its races."""

    def __init__(self, database: Database, people: People, sheet: str) -> None:
        self.database, self.people, self.sheet = database, people, sheet
        self.taken: set[int] = set()
        self.source: int | None = None  # its id, once it has added a race

    def _may_be(self, race: Race, sheet: str) -> bool:
        return (
            bool(race.facts.date)
            or not of_another_day(self.sheet, sheet)
            or (_is_finely_timed(race) and len(race.results) > 1)
        )

    def has(self, race: Race) -> bool:
        query = """SELECT races.id, sheet FROM races JOIN imports ON import_id = imports.id
            WHERE fingerprint = ?"""
        for earlier, sheet in self.database.execute(query, (_fingerprint(race),)):
            if earlier not in self.taken and self._may_be(race, sheet):
                self.taken.add(earlier)
                return True
        # A sheet that another has corrected must not bring its mistake back.
        query = "SELECT 1 FROM corrections WHERE fingerprint = ? AND sheet != ?"
        return bool(self.database.execute(query, (_fingerprint(race), self.sheet)).fetchone())

    def add(self, race: Race, earlier: SeasonRace | None) -> Change:
        if earlier is None:
            self._store(race, None)
            return "added"
        self.taken.add(earlier.id)
        race = _with_what_was_known(race, earlier.race, self.sheet == earlier.sheet)
        if _fingerprint(race) == _fingerprint(earlier.race):
            return "unchanged"
        correction = _fingerprint(earlier.race), earlier.id, self.sheet
        self.database.execute("INSERT INTO corrections VALUES (?, ?, ?)", correction)
        self._store(race, earlier.id)
        return "corrected"

    def titled(self, race: Race) -> SeasonRace | None:
        query = """SELECT races.id FROM races JOIN imports ON import_id = imports.id
            WHERE sheet = ? AND title = ?"""
        found = {n for (n,) in self.database.execute(query, (self.sheet, race.title))}
        return load_races(self.database, found)[0] if found else None

    def most_alike(self, race: Race) -> SeasonRace | None:
        run, slot = self.database.execute, _slot(race, self.sheet)
        same_slot = {
            n
            for (n,) in run(
                "SELECT id FROM races WHERE slot = ? ORDER BY id DESC LIMIT ?", (slot, MOST_ALIKE)
            )
        }
        same_times: Counter[int] = Counter()
        query = "SELECT race FROM starts WHERE spelling = ? AND time = ? LIMIT ?"
        for result in race.results if _is_finely_timed(race) else ():
            for spelling in self.people.spellings_like(result.who) if result.time else ():
                same_times.update(n for (n,) in run(query, (spelling, result.time, MOST_ALIKE)))
        near = (same_slot | {n for n, count in same_times.items() if count > 1}) - self.taken
        scored = [
            (likeness, -earlier.id, earlier)
            for earlier in (load_races(self.database, near) if near else ())
            if (likeness := self._likeness(race, earlier, earlier.id in same_slot))
        ]
        return max(scored, key=lambda each: each[:2])[2] if scored else None

    def _likeness(self, race: Race, earlier: SeasonRace, same_slot: bool) -> float:
        """0 for another race."""
        old = earlier.race
        theirs = {name_key(result.name): result for result in old.results}
        pairs = [(r, theirs[name_key(r.name)]) for r in race.results if name_key(r.name) in theirs]
        alike = sum(
            new.time == was.time if new.time else new.place == was.place for new, was in pairs
        )
        starters, fine = min(len(race.results), len(old.results)), _is_finely_timed(race)
        if len({race.distance, old.distance} - {None}) > 1:
            return 0
        if race.facts.contradict(
            old.facts
        ):  # two sheets may have other names for a meet or a round
            one_day = race.facts.date is not None and race.facts.date == old.facts.date
            return alike * (one_day and fine and alike == starters >= LEAST_BEYOND_DOUBT)
        if not same_slot and not self._may_be(race, earlier.sheet):
            return 0
        half_will_do = fine or (same_slot and race.facts.date is not None)
        return alike * (alike == starters or (half_will_do and 2 * alike >= starters))

    def _store(self, race: Race, in_place_of: int | None) -> None:
        """A corrected race keeps its id, and stays with the import that added it."""
        run = self.database.execute
        if in_place_of:
            (source,) = run("SELECT import_id FROM races WHERE id = ?", (in_place_of,)).fetchone()
            run("DELETE FROM races WHERE id = ?", (in_place_of,))
        else:
            today = datetime.date.today().isoformat()
            query = "INSERT INTO imports VALUES (NULL, ?, ?)"
            source = self.source = self.source or run(query, (self.sheet, today)).lastrowid
        row = (
            *(in_place_of, source, race.title, race.distance, *_facts(race.facts), race.invented),
            *(json.dumps(race.remarks), _fingerprint(race), _slot(race, self.sheet)),
        )
        own = run(f"INSERT INTO races VALUES ({', '.join('?' * len(row))})", row).lastrowid or 0
        self.taken.add(own)
        starts = [
            (
                *(own, n, self.people.spelling_of(self.database, r.who, race.facts.relay), r.lane),
                *(r.place, r.time, r.status, r.reason, r.mark, json.dumps(_splits(r))),
            )
            for n, r in enumerate(race.results)
        ]
        self.database.executemany(
            "INSERT INTO starts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", starts
        )


def _with_what_was_known(race: Race, old: Race, same_sheet: bool) -> Race:
    """Another sheet may only know less of the same race, and must not wipe out the rest."""
    if same_sheet:
        return race
    theirs, results = {name_key(result.name): result for result in old.results}, []
    keeps_lanes = (
        not race.has_lanes
        and old.has_lanes
        and theirs.keys() == {name_key(r.name) for r in race.results}
    )
    for new in race.results:
        was = theirs.get(name_key(new.name))
        if was and (new.time, new.status) == (was.time, was.status):
            known = {"splits": new.splits or was.splits, "mark": new.mark or was.mark}
            who = was.who.joined(new.who).model_copy(update={"aliases": ()})
            new = new.model_copy(update=known | {"name": was.name, "athlete": who})
        results.append(new.model_copy(update={"lane": was.lane}) if was and keeps_lanes else new)
    if set(results_by_name := {name_key(r.name) for r in results}) < set(theirs):
        lanes = {result.lane for result in results}
        missing = [r for key, r in theirs.items() if key not in results_by_name]
        if race.has_lanes and lanes.isdisjoint(r.lane for r in missing):
            results = sorted(results + missing, key=lambda r: (r.place is None, r.place))
        else:
            return old
    facts = race.facts.model_copy(update=old.facts.model_dump(exclude_defaults=True))
    remarks = tuple(remark for remark in race.remarks if not (keeps_lanes and remark == NO_LANES))
    distance = race.distance or old.distance
    return replace(race, distance=distance, results=tuple(results), facts=facts, remarks=remarks)
