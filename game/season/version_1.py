"""Migrates version 1 of the season's file, which stored races and not what each sheet said.

Each race becomes its import's account, under the same id. Each merge or separation of athletes
becomes a decision that can still be undone.
"""

import json
from collections import defaultdict
from collections.abc import Iterator

from game.season import entries
from game.season.derived_tables import appearances_of, load_spellings, refresh
from game.season.schema import Database, column, create_tables, decoding
from game.sport.athlete import Athlete
from game.sport.entries import Identified, Spelling
from game.sport.identities import are_two_people
from game.sport.race import Race, RaceFacts
from game.sport.result import Result
from game.sport.stored_sentences import remark_of
from game.support.parallel import Progress, part_of

_TABLES = "starts", "corrections", "learned", "changes", "races", "spellings", "imports"
_FACTS = "competition", "date", "event", "sex", "category", "round", "heat", "relay"
_ENDING = "lane", "place", "time", "status", "reason", "mark"


def migrate(database: Database, progress: Progress) -> None:
    query = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    for (index,) in database.execute(query).fetchall():
        database.execute(f'DROP INDEX "{index.replace(chr(34), "")}"')
    for table in _TABLES:
        database.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    create_tables(database)
    database.execute("INSERT INTO imports SELECT id, NULL, sheet, added, NULL FROM old_imports")
    sheets = column(database, "SELECT id FROM imports ORDER BY id")
    for n, sheet in enumerate(sheets):
        ids, meets = [], dict[str, int]()
        with decoding():
            for race_id, race in _races_of(database, sheet):
                meet = meets.setdefault(race.facts.competition, race_id)
                row = race_id, sheet, meet, race.invented, entries.race_to_json(race)
                database.execute("INSERT INTO accounts VALUES (?, ?, ?, ?, 1, ?)", row)
                ids.append(race_id)
        share = part_of(progress, n / len(sheets) / 2, (n + 1) / len(sheets) / 2)
        entries.link_accounts(database, entries.load_accounts(database, ids), share)
    refresh(database, column(database, "SELECT id FROM accounts"), part_of(progress, 0.5, 1))
    with decoding():
        _decide_who_is_who(database)
    for table in _TABLES:
        database.execute(f"DROP TABLE old_{table}")


def _races_of(database: Database, sheet: int) -> Iterator[tuple[int, Race]]:
    races = f"""SELECT id, title, distance, invented, remarks, {", ".join(_FACTS)}
        FROM old_races WHERE import_id = ? ORDER BY id"""
    starts = """SELECT lane, place, time, status, reason, mark, splits, name, sheet_id, club,
        nation, sex FROM old_starts JOIN old_spellings ON spelling = id
        WHERE race = ? ORDER BY row"""
    for race_id, title, distance, invented, remarks, *known in database.execute(races, (sheet,)):
        results = []
        rows = database.execute(starts, (race_id,))
        for *ending, splits, name, sheet_id, club, nation, sex in rows:
            who = Athlete(name=name, id=sheet_id, club=club, nation=nation, sex=sex)
            fields = dict(zip(_ENDING, ending, strict=True))
            athlete = who if who != Athlete(name=name) else None
            results.append(Result(name=name, splits=json.loads(splits), athlete=athlete, **fields))
        facts = RaceFacts(**dict(zip(_FACTS, known, strict=True)))
        as_data = tuple(map(remark_of, json.loads(remarks)))
        yield race_id, Race(title, distance, tuple(results), facts, as_data, bool(invented))


def _decide_who_is_who(database: Database) -> None:
    """Version 1 stored each spelling's athlete, and for each change what they had been before."""
    now = load_spellings(database)
    alike = defaultdict(list)
    for spelling in now:
        alike[*spelling.personal, spelling.team].append(spelling)
    query = "SELECT id, athlete, name, sheet_id, club, nation, sex, team FROM old_spellings"
    rows = [row for row in database.execute(query) if row[1] is not None]
    spellings = {row[0]: alike[row[2:]] for row in rows}
    athletes = {row[0]: row[1] for row in rows}

    def group_of(athlete: int, invented: bool) -> tuple[Spelling, ...]:
        """Version 1 mixed an athlete's real starts with their invented ones."""
        theirs = (s for n, each in athletes.items() if each == athlete for s in spellings[n])
        return tuple(spelling for spelling in theirs if spelling.invented == invented)

    changes = []
    for (before,) in database.execute("SELECT before FROM old_changes ORDER BY id DESC").fetchall():
        moved = {n: athlete for athlete, n in json.loads(before) if n in athletes}
        for n, was in list(moved.items())[:1]:
            sides = {spelling.invented for key in moved for spelling in spellings[key]}
            pairs = ((group_of(was, side), group_of(athletes[n], side)) for side in sorted(sides))
            changes.append([Identified(groups=tuple(filter(None, pair))) for pair in pairs])
        athletes |= moved

    # Spellings that version 1 took for one athlete stay one, unless the races show two people.
    now_taken_for: dict[tuple[int, bool], set[int | None]] = defaultdict(set)
    for n, athlete in athletes.items():
        for spelling in spellings[n]:
            now_taken_for[athlete, spelling.invented].add(now[spelling])
    for group in (group_of(*key) for key, found in now_taken_for.items() if len(found) > 1):
        if not are_two_people(group, lambda spelling: appearances_of(database, spelling)):
            entries.store_decision(database, None, Identified(groups=(group,)))
    for decisions in filter(None, reversed(changes)):
        change = entries.begin_change(database)
        for decision in decisions:
            entries.store_decision(database, change, decision)
    refresh(database, ())
