"""Queries the season's races and imports. An account is what one sheet said of one race."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.season import entries
from game.season.schema import IN_IDS, Database, column, decoding, id_list
from game.sport.claims import Claims
from game.sport.decision_scope import accounts_in, in_effect
from game.sport.entries import Account, Removed, Spelling
from game.sport.match_keys import MatchKeys, match_keys_of
from game.sport.merged_race import MergedRace, merge_accounts
from game.sport.qualifying import group_indices
from game.sport.race import Race
from game.sport.result import Result
from game.sport.stages import round_of
from game.sport.words import marked
from game.support.errors import UserError

# Within a day, meets are in the order of their sheets, and each meet's rounds in turn.
IN_ORDER = "ORDER BY day, meet, stage, id"
RACES_OF_ATHLETES = f"""(SELECT race FROM starts JOIN spellings ON starts.spelling = id
    WHERE athlete {IN_IDS})"""


@dataclass(frozen=True)
class SeasonRace:
    id: int
    sheet: str  # the name of the first sheet that had it
    day: datetime.date  # its date, or else the day on which it was added
    race: Race
    athletes: tuple[int | None, ...]  # for each of its results; None where it has no name
    ratings: tuple[int | None, ...] = ()  # each one's after the race; only a Page fills them in

    @property
    def skaters(self) -> list[tuple[int | None, Result]]:
        return list(zip(self.athletes, self.race.results, strict=True))

    def result_of(self, athlete: int) -> Result:
        return self.race.results[self.athletes.index(athlete)]


class RaceSummary(NamedTuple):
    """The short description of a race that a list shows."""

    id: int
    date: str
    event: str
    which: str
    skaters: str  # in order of finishing

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.date, self.event, self.which)))


class Import(NamedTuple):
    id: int
    sheet: str
    added: str
    races: int


def rounds_of(races: Sequence[SeasonRace]) -> list[list[SeasonRace]]:
    """Groups races by round. Without a date, only their sheet shows that they are of one meet."""
    meets = (each.race.facts.date or (each.day, each.sheet) for each in races)
    rounds = (round_of(each.race.distance, each.race.facts) for each in races)
    return [[races[n] for n in heats] for heats in group_indices(zip(meets, rounds, strict=True))]


def load_races(database: Database, ids: Iterable[int] | None = None) -> list[SeasonRace]:
    """Returns those races, or else all, the earliest first."""
    if ids is None:
        return list(each_race(database, column(database, f"SELECT id FROM races {IN_ORDER}")))
    query = f"SELECT id FROM races WHERE id {IN_IDS} {IN_ORDER}"
    return list(each_race(database, column(database, query, id_list(ids))))


def rated_races(database: Database, invented: bool, after: str = "") -> list[int]:
    """Returns the ids of the races after that day from which a forecast learns, in order."""
    query = f"SELECT id FROM races WHERE invented = ? AND rated AND day > ? {IN_ORDER}"
    return column(database, query, (invented, after))


def each_race(database: Database, ids: list[int]) -> Iterator[SeasonRace]:
    """Yields the races in the order of `ids`, loading only a few at a time."""
    for chunk in entries.in_chunks(ids):
        athletes = defaultdict(list)
        query = f"""SELECT race, athlete FROM starts JOIN spellings ON starts.spelling = id
            WHERE race {IN_IDS} ORDER BY race, row"""
        for race, athlete in database.execute(query, id_list(chunk)):
            athletes[race].append(athlete)
        query = f"""SELECT id, sheet, day, content
            FROM races JOIN results ON id = race WHERE id {IN_IDS}"""
        rows = {row[0]: row for row in database.execute(query, id_list(chunk))}
        for race_id in chunk:
            with decoding():
                _, sheet, day, content = rows[race_id]
                race, date = entries.race_from_json(content), datetime.date.fromisoformat(day)
                starters = tuple(a for a, _ in zip(athletes[race_id], race.results, strict=True))
            yield SeasonRace(race_id, sheet, date, race, starters)


def races_of(database: Database, athlete: int) -> list[SeasonRace]:
    return races_of_any(database, [athlete])


def races_of_any(
    database: Database, athletes: Iterable[int], distance: int | None = None
) -> list[SeasonRace]:
    """Returns the races of any of the athletes, at that distance or at all."""
    query = f"""SELECT race FROM results WHERE race IN
        {RACES_OF_ATHLETES}
        AND (?2 IS NULL OR json_extract(content, '$.distance') = ?2)"""
    return load_races(database, column(database, query, (*id_list(athletes), distance)))


def distances_raced(database: Database, athletes: Iterable[int]) -> list[int]:
    query = f"""SELECT DISTINCT json_extract(content, '$.distance') AS distance FROM results
        WHERE distance AND race IN
        {RACES_OF_ATHLETES}"""
    return column(database, query, id_list(athletes))


def accounts_of_race(database: Database, race: int) -> tuple[int, ...]:
    query = "SELECT account FROM members WHERE race = ? ORDER BY account"
    if not (accounts := column(database, query, (race,))):
        raise UserError(f"race {race}: the season has none with that id")
    return tuple(accounts)


def race_of_account(database: Database, account: int) -> int | None:
    """Returns the id of the account's race, or None if the account is removed."""
    found = column(database, "SELECT race FROM members WHERE account = ?", (account,))
    return found[0] if found else None


def outdated_races(database: Database) -> set[int]:
    """Returns the races that have changed since the library's replays were last updated."""
    return set(column(database, "SELECT race FROM outdated JOIN races ON race = id"))


def races_like(database: Database, accounts: Sequence[Account], keys: Iterable[int]) -> set[int]:
    """Returns the season's races that may be the same as any of these accounts, and those with an
    account whose `key_of` is among the `keys`."""
    match_keys = [*map(match_keys_of, accounts), MatchKeys(set(), dict.fromkeys(keys, ""))]
    near = {n for others in entries.candidate_accounts(database, match_keys) for n in others}
    return set(column(database, f"SELECT race FROM members WHERE account {IN_IDS}", id_list(near)))


def merged_race_of(database: Database, race: int) -> MergedRace:
    """Returns the race with everything that each source claims about it."""
    ids = accounts_of_race(database, race)
    decisions = in_effect(entries.load_decisions(database).values())
    about = (d for d in decisions if not isinstance(d, Removed) and {*ids} & {*accounts_in(d)})
    return merge_accounts(entries.load_accounts(database, ids), list(about))


def claims_about(database: Database, race: SeasonRace, athlete: int) -> Claims:
    return merged_race_of(database, race.id).claims.skaters[race.athletes.index(athlete)]


def spellings_of_race(database: Database, race: int) -> list[Spelling]:
    """Returns the spelling of the skater in each of the race's results."""
    query = """SELECT spellings.spelling FROM starts JOIN spellings ON starts.spelling = id
        WHERE race = ? ORDER BY row"""
    with decoding():
        return [Spelling(*json.loads(text)) for (text,) in database.execute(query, (race,))]


def race_summaries(database: Database, invented: bool) -> list[RaceSummary]:
    """Describes the races, the latest first. This is much quicker than loading them."""
    query = f"SELECT {', '.join(RaceSummary._fields)} FROM races WHERE invented = ?"
    rows = database.execute(f"{query} ORDER BY date DESC, id DESC", (invented,))
    return list(map(RaceSummary._make, rows))


def with_squad_marked(
    database: Database, races: Sequence[RaceSummary], squad: Iterable[int]
) -> list[RaceSummary]:
    query = f"""SELECT race, json_extract(spellings.spelling, '$[0]'), athlete {IN_IDS}
        FROM starts JOIN spellings ON starts.spelling = id WHERE race IN
        {RACES_OF_ATHLETES}
        ORDER BY race, row"""
    names = defaultdict(list)
    for race, name, is_own in database.execute(query, 2 * id_list(squad)):
        names[race].append(marked(name, is_own))
    return [r._replace(skaters=", ".join(names[r.id])) if r.id in names else r for r in races]


def summaries_by_id(database: Database, ids: Iterable[int]) -> dict[int, RaceSummary]:
    query = f"SELECT {', '.join(RaceSummary._fields)} FROM races WHERE id {IN_IDS}"
    return {row[0]: RaceSummary(*row) for row in database.execute(query, id_list(ids))}


def count_races(database: Database, invented: bool) -> int:
    return column(database, "SELECT count(*) FROM races WHERE invented = ?", (invented,))[0]


def imports(database: Database, invented: bool | None = None) -> list[Import]:
    """Returns the imports that still have a race in the season, the latest first."""
    query = """SELECT imports.id, sheet, added, count(DISTINCT members.race)
        FROM imports JOIN accounts ON import = imports.id JOIN members ON account = accounts.id
        WHERE ?1 IS NULL OR invented = ?1 GROUP BY imports.id ORDER BY imports.id DESC"""
    return list(map(Import._make, database.execute(query, (invented,))))
