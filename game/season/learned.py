"""What the forecast has learned from the season, and each athlete's rating after each race.

Real and invented races are learned from apart. The season's file keeps what was known at the end of
a few days, so after a change only the races from that day on are gone through again.
"""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np

from game.season.database import changing, reading
from game.season.forecast import Forecaster, Learning, LearningState
from game.season.people import Person
from game.season.races import each_race, rated_races
from game.season.tables import Database, decoding
from game.support.errors import UserError
from game.support.parallel import Progress

METHOD = "forecast 2"  # raise it with any change to how a forecast is made
PAST_METHOD = f"{METHOD}, line 1"  # and this, with one to the chances at the line
DAYS_KEPT = 4
RECENT = 300  # races before the last, at which a day is kept for the sake of a corrected sheet


class _Learned(NamedTuple):
    forecaster: Forecaster
    ratings: dict[int, list[int | None]]  # by race and result; only those just worked out


def revision_of(database: Database) -> str:
    return str(database.execute("SELECT token FROM revision").fetchone()[0])


@contextmanager
def keeping(revision: str) -> Iterator[Database]:
    """For what only saves time. It is dropped if the season has changed, or is being changed."""
    with changing(waits=False) as database:
        yield database
        if revision_of(database) != revision:
            database.rollback()


def _last_day(database: Database, invented: bool) -> str:
    query = "SELECT coalesce(max(day), '') FROM learned WHERE invented = ? AND method = ?"
    return str(database.execute(query, (invented, METHOD)).fetchone()[0])


def _packed(learning: Learning) -> tuple[str, bytes]:
    state, fields = learning.state()
    np.save(content := io.BytesIO(), fields, allow_pickle=False)
    return state.model_dump_json(), content.getvalue()


def _resumed(database: Database, invented: bool, day: str) -> Learning:
    query = "SELECT state, fields FROM learned WHERE invented = ? AND method = ? AND day = ?"
    for state, fields in database.execute(query, (invented, METHOD, day)):
        with decoding():
            arrays = np.load(io.BytesIO(fields), allow_pickle=False)
            return Learning.resumed(LearningState.model_validate_json(state), arrays)
    return Learning()


def _learn(invented: bool, progress: Progress) -> _Learned:
    with reading(progress) as database:
        day, revision = _last_day(database, invented), revision_of(database)
        learning, ids = _resumed(database, invented, day), rated_races(database, invented, day)
        ratings, days, kept = {}, {}, False
        for n, race in enumerate(each_race(database, ids)):
            progress(n / len(ids))
            if n and str(race.day) != day and len(ids) - n <= RECENT and not kept:
                days[day], kept = _packed(learning), True
            learning.learn(race)
            forms, distance = learning.forecaster.forms, race.race.distance or 0
            ratings[race.id] = [own and forms[own].rating(distance) for own in race.athletes]
            day = str(race.day)
    if ids:
        days[day] = _packed(learning)
        with suppress(UserError), keeping(revision) as database:
            database.execute(
                "DELETE FROM learned WHERE method NOT IN (?, ?)", (METHOD, PAST_METHOD)
            )
            rows = ((invented, METHOD, own, *packed) for own, packed in days.items())
            database.executemany("INSERT INTO learned VALUES (?, ?, ?, ?, ?)", rows)
            database.execute(
                """DELETE FROM learned WHERE invented = ?1 AND method = ?2 AND rowid NOT IN
                (SELECT rowid FROM learned WHERE invented = ?1 AND method = ?2
                ORDER BY day DESC LIMIT ?3)""",
                (invented, METHOD, DAYS_KEPT),
            )
            texts = ((race, json.dumps(own)) for race, own in ratings.items())
            database.executemany("INSERT OR REPLACE INTO ratings VALUES (?, ?)", texts)
    return _Learned(learning.forecaster, ratings)


def forecaster_of(invented: bool, progress: Progress = lambda _: None) -> Forecaster:
    """One that has seen all the real races, or all the invented ones."""
    return _learn(invented, progress).forecaster


def races_to_learn(database: Database, invented: bool) -> int:
    return len(rated_races(database, invented, _last_day(database, invented)))


def ratings_of(person: Person, progress: Progress = lambda _: None) -> dict[int, list[int | None]]:
    """By race of theirs: the rating of each of its results at its distance, after it."""
    query = """SELECT races.id, ratings
        FROM spellings JOIN starts ON starts.spelling = spellings.id
        JOIN races ON races.id = starts.race LEFT JOIN ratings ON ratings.race = races.id
        WHERE athlete = ? AND rated"""
    with reading(progress) as database:
        rows = database.execute(query, (person.id,)).fetchall()
        behind = races_to_learn(database, person.invented)
    fresh = _learn(person.invented, progress).ratings if behind else {}
    with decoding():
        return {race: fresh.get(race) or json.loads(text or "[]") for race, text in rows}
