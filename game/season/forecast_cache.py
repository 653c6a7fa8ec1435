"""Caches what the forecast has learned from the season, and the ratings after each race.

Real and invented races are learned separately. The season's file keeps the state at the end of a
few days, so that after a change only the races from that day on are learned again.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from game.season.database import changing, reading
from game.season.forecast import Forecaster, ForecastTrainer, TrainerState
from game.season.people import Person
from game.season.races import each_race, rated_races
from game.season.schema import IN_IDS, Database, decoding, id_list
from game.support.errors import UserError
from game.support.parallel import Progress

METHOD = "forecast 2"  # raise it with any change to how a forecast is made
REVIEW_METHOD = f"{METHOD}, line 1"  # raise it with any change to race_chances.py
DAYS_KEPT = 4
RECENT = 300  # a state this many races back is kept too, since recent sheets get corrected

StateRow = tuple[str, str, bytes]  # the day, the state as JSON, and the races' features
Ratings = dict[int, list[int | None]]  # by race, for each of its results


def revision_of(database: Database) -> str:
    return str(database.execute("SELECT token FROM revision").fetchone()[0])


@contextmanager
def cache_transaction(revision: str) -> Iterator[Database]:
    """Opens a transaction for a cache. It is dropped if the season is no longer at `revision`."""
    with changing(waits=False) as database:
        yield database
        if revision_of(database) != revision:
            database.rollback()


def _last_day(database: Database, invented: bool) -> str:
    query = "SELECT coalesce(max(day), '') FROM learned WHERE invented = ? AND method = ?"
    return str(database.execute(query, (invented, METHOD)).fetchone()[0])


def save_states(
    database: Database, invented: bool, method: str, rows: Iterable[StateRow], latest_by: str
) -> None:
    """Stores the states, and keeps only the DAYS_KEPT latest by the column `latest_by`."""
    values = ((invented, method, *row) for row in rows)
    database.executemany("INSERT INTO learned VALUES (?, ?, ?, ?, ?)", values)
    ours = "FROM learned WHERE invented = ?1 AND method = ?2"
    latest = f"SELECT rowid {ours} ORDER BY {latest_by} DESC LIMIT {DAYS_KEPT}"
    database.execute(f"DELETE {ours} AND rowid NOT IN ({latest})", (invented, method))


def _state_row(day: str, learning: ForecastTrainer) -> StateRow:
    state, fields = learning.state()
    return day, state.model_dump_json(), fields


def _load_state(database: Database, invented: bool, day: str) -> ForecastTrainer:
    query = "SELECT state, fields FROM learned WHERE invented = ? AND method = ? AND day = ?"
    for state, fields in database.execute(query, (invented, METHOD, day)):
        with decoding():
            return ForecastTrainer.resumed(TrainerState.model_validate_json(state), fields)
    return ForecastTrainer()


def _learn(invented: bool, progress: Progress) -> tuple[Forecaster, Ratings]:
    """Learns the races since the last stored state. The ratings are those of these races."""
    with reading(progress) as database:
        day, revision = _last_day(database, invented), revision_of(database)
        learning, ids = _load_state(database, invented, day), rated_races(database, invented, day)
        ratings, states = {}, list[StateRow]()
        for n, race in enumerate(each_race(database, ids)):
            progress(n / len(ids))
            if n and str(race.day) != day and len(ids) - n <= RECENT and not states:
                states.append(_state_row(day, learning))
            learning.learn(race)
            forms, distance = learning.forecaster.forms, race.race.distance or 0
            ratings[race.id] = [who and forms[who].rating(distance) for who in race.athletes]
            day = str(race.day)
    if ids:
        with suppress(UserError), cache_transaction(revision) as database:
            query = "DELETE FROM learned WHERE method NOT IN (?, ?)"
            database.execute(query, (METHOD, REVIEW_METHOD))
            save_states(database, invented, METHOD, [*states, _state_row(day, learning)], "day")
            texts = ((race, json.dumps(values)) for race, values in ratings.items())
            database.executemany("INSERT OR REPLACE INTO ratings VALUES (?, ?)", texts)
    return learning.forecaster, ratings


def forecaster_of(invented: bool, progress: Progress = lambda _: None) -> Forecaster:
    """Returns a forecaster that has learned all the real races, or all the invented ones."""
    return _learn(invented, progress)[0]


def races_to_learn(database: Database, invented: bool) -> int:
    return len(rated_races(database, invented, _last_day(database, invented)))


def ratings_of(people: Sequence[Person], progress: Progress = lambda _: None) -> Ratings:
    """Returns everyone's rating at that distance after each race of these people, who are all real
    or all invented."""
    if not people:
        return {}
    query = f"""SELECT races.id, ratings
        FROM spellings JOIN starts ON starts.spelling = spellings.id
        JOIN races ON races.id = starts.race LEFT JOIN ratings ON ratings.race = races.id
        WHERE athlete {IN_IDS} AND rated"""
    with reading(progress) as database:
        rows = database.execute(query, id_list(person.id for person in people)).fetchall()
        behind = races_to_learn(database, people[0].invented)
    fresh = _learn(people[0].invented, progress)[1] if behind else {}
    with decoding():
        return {race: fresh.get(race) or json.loads(text or "[]") for race, text in rows}
