"""What the season leaves to the user: sheets that disagree, and races that may be one."""

from collections.abc import Iterable
from typing import NamedTuple

from game.season.races import RaceSummary, summaries_by_id
from game.season.schema import IN_IDS, Database, column, id_list


class Question(NamedTuple):
    race: RaceSummary
    other: RaceSummary | None  # a race that may be the same; None if the race's sheets disagree


def questions(database: Database, invented: bool) -> list[Question]:
    """Returns the open questions, those about the latest races first."""
    query = """SELECT id, NULL FROM races WHERE invented = ?1 AND disputes UNION ALL
        SELECT race, other FROM doubts JOIN races ON race = id WHERE invented = ?1"""
    pairs = database.execute(query, (invented,)).fetchall()
    races = summaries_by_id(database, {race_id for pair in pairs for race_id in pair if race_id})
    found = (Question(races[race], races.get(other)) for race, other in pairs)
    return sorted(found, key=lambda each: (each.race.date, each.race.id), reverse=True)


def count_questions(database: Database, among: Iterable[int]) -> int:
    """Counts the open questions about any of the races `among`."""
    query = f"""WITH own AS (SELECT id, disputes FROM races WHERE id {IN_IDS})
        SELECT (SELECT count(*) FROM own WHERE disputes) + (SELECT count(*) FROM doubts
        WHERE race IN (SELECT id FROM own) OR other IN (SELECT id FROM own))"""
    return column(database, query, id_list(among))[0]
