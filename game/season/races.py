"""The season's races: read in order of time, and removed."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from game.season.database import Database
from game.sport.athlete import Athlete
from game.sport.race import Race, RaceFacts
from game.sport.result import Result
from game.sport.stages import stage_order
from game.sport.words import event_text, facts_text
from game.support.errors import UserError

FACTS = "competition", "date", "event", "sex", "category", "round", "heat", "relay"


@dataclass(frozen=True)
class SeasonRace:
    id: int
    sheet: str
    day: datetime.date  # its date, or else the day on which it was added
    race: Race
    athletes: tuple[int | None, ...]  # for each of its results; None where it has no name

    def result_of(self, athlete: int) -> Result:
        return self.race.results[self.athletes.index(athlete)]


class Listed(NamedTuple):
    """A race in a list."""

    id: int
    date: str
    event: str
    which: str
    skaters: str  # in order of finishing


class Import(NamedTuple):
    id: int
    sheet: str
    added: str
    races: int


def which_race(race: Race) -> str:
    """Without its date."""
    return facts_text(race.facts.model_copy(update={"date": None})) or race.title


def load_races(database: Database, ids: Iterable[int] | None = None) -> list[SeasonRace]:
    """Those, or else all, the earliest first."""
    among, given = "", []
    if ids is not None:
        among, given = "WHERE {} IN (SELECT value FROM json_each(?))", [json.dumps(list(ids))]
    try:
        starts = defaultdict(list)
        for race, athlete, *row in database.execute(
            f"""SELECT race, athlete, lane, place, time, status, reason, mark, splits,
            name, sheet_id, club, nation, sex FROM starts JOIN spellings ON spelling = id
            {among.format("race")} ORDER BY race, row""",
            given,
        ):
            starts[race].append((athlete, _result(*row)))
        rows = database.execute(
            f"""SELECT races.id, import_id, sheet, added, title, distance, invented, remarks,
            {", ".join(FACTS)} FROM races JOIN imports ON import_id = imports.id
            {among.format("races.id")} ORDER BY races.id""",
            given,
        )
        races, meets = [], dict[tuple[int, str], int]()
        for own_id, source, sheet, added, title, distance, invented, remarks, *known in rows:
            athletes, results = zip(*starts[own_id], strict=True)
            facts = RaceFacts(**dict(zip(FACTS, known, strict=True)))
            race = Race(title, distance, results, facts, tuple(json.loads(remarks)), bool(invented))
            day = facts.date or datetime.date.fromisoformat(added)
            # Within a day, meets go as their sheets have them, and each one's rounds in turn.
            meet = 0 if facts.date else meets.setdefault((source, facts.competition), len(meets))
            order = day, meet, stage_order(facts.round), own_id
            races.append((order, SeasonRace(own_id, sheet, day, race, athletes)))
    except (ValueError, TypeError):
        raise UserError("The season's file is damaged: a race in it cannot be read.") from None
    return [race for _, race in sorted(races, key=lambda pair: pair[0])]


@lru_cache(maxsize=20_000)
def _athlete(name: str, sheet_id: str, club: str, nation: str, sex: Any) -> Athlete | None:
    known = sheet_id or club or nation or sex
    return Athlete(name=name, id=sheet_id, club=club, nation=nation, sex=sex) if known else None


def _result(
    lane: int, place: int, time: float, status: Any, reason: str, mark: Any, splits: str, *who: str
) -> Result:
    return Result(
        lane=lane,
        name=who[0],
        place=place,
        time=time,
        splits=json.loads(splits),
        status=status,
        reason=reason,
        mark=mark,
        athlete=_athlete(*who),
    )


def races_of(database: Database, athlete: int) -> list[SeasonRace]:
    query = "SELECT race FROM starts JOIN spellings ON spelling = id WHERE athlete = ?"
    return load_races(database, [race for (race,) in database.execute(query, (athlete,))])


def listed_races(database: Database) -> list[Listed]:
    """The latest first. It is much quicker than loading them."""
    rows = database.execute(
        f"""SELECT id, title, distance, (SELECT group_concat(name, ', ') FROM starts
        JOIN spellings ON spelling = spellings.id WHERE race = races.id), {", ".join(FACTS)}
        FROM races ORDER BY date DESC, id DESC"""
    )
    listed = []
    for own_id, title, distance, names, *known in rows:
        facts = dict(zip(FACTS, known, strict=True))
        undated = RaceFacts.model_validate(facts | {"date": None})
        which = facts_text(undated) or title
        listed.append(
            Listed(own_id, facts["date"] or "", event_text(distance, undated), which, names)
        )
    return listed


def count_races(database: Database) -> int:
    return int(database.execute("SELECT count(*) FROM races").fetchone()[0])


def imports(database: Database) -> list[Import]:
    """The latest first."""
    query = """SELECT id, sheet, added, (SELECT count(*) FROM races WHERE import_id = imports.id)
        FROM imports ORDER BY id DESC"""
    return [Import(*row) for row in database.execute(query)]


def remove_race(database: Database, race: int) -> None:
    if not database.execute("DELETE FROM races WHERE id = ?", (race,)).rowcount:
        raise UserError(f"race {race}: the season has none with that id")
    sweep(database)


def remove_import(database: Database, source: int) -> None:
    if not database.execute("DELETE FROM imports WHERE id = ?", (source,)).rowcount:
        raise UserError(f"import {source}: the season has none with that id")
    sweep(database)


def sweep(database: Database) -> None:
    """Nothing is kept of a sheet or a person without a race."""
    database.execute("DELETE FROM imports WHERE id NOT IN (SELECT import_id FROM races)")
    database.execute("DELETE FROM corrections WHERE race NOT IN (SELECT id FROM races)")
    database.execute("DELETE FROM spellings WHERE id NOT IN (SELECT spelling FROM starts)")
    database.execute(
        """DELETE FROM changes WHERE NOT EXISTS (SELECT 1 FROM json_each(before)
        JOIN spellings ON spellings.id = json_extract(value, '$[1]'))"""
    )
