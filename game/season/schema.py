"""The tables of the season's file, and what its modules share in querying them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from game.support.errors import UserError

APPLICATION_ID = int.from_bytes(b"InLn")
VERSION = 3

Database = sqlite3.Connection

# What the season consists of. Ids are never reused, since a decision may outlast its subject.
ENTRIES = {
    # One undo takes back a change: the imports and the decisions that refer to it.
    "changes": "(id INTEGER PRIMARY KEY AUTOINCREMENT, made TEXT)",
    "imports": """(id INTEGER PRIMARY KEY AUTOINCREMENT, change INTEGER, sheet TEXT, added TEXT,
        digest BLOB)""",
    # `meet` is the import's first account of the same competition. It orders races without a date.
    "accounts": """(id INTEGER PRIMARY KEY AUTOINCREMENT, import INTEGER, meet INTEGER,
        invented INTEGER, stood_alone INTEGER, race TEXT)""",
    "decisions": "(id INTEGER PRIMARY KEY AUTOINCREMENT, change INTEGER, decision TEXT)",
}
# What version 3 added. A repetition that was removed or corrected has that change in `removed`.
SQUAD_ENTRIES = {
    "squad": "(id INTEGER PRIMARY KEY AUTOINCREMENT, change INTEGER, choice TEXT)",
    "reps": """(id INTEGER PRIMARY KEY AUTOINCREMENT, change INTEGER, removed INTEGER, athlete TEXT,
        invented INTEGER, day TEXT, set_name TEXT, number INTEGER, opening TEXT, laps TEXT)""",
}
# What follows from the entries, and is kept only to save time.
DERIVED = {
    # The keys by which accounts of one race find each other, and the pairs that were found.
    "clues": "(clue INTEGER, account INTEGER, PRIMARY KEY (clue, account)) WITHOUT ROWID",
    "links": """(account INTEGER, other INTEGER, verdict INTEGER, facts_agree INTEGER, share REAL,
        same_title INTEGER, PRIMARY KEY (account, other)) WITHOUT ROWID""",
    "members": "(account INTEGER PRIMARY KEY, race INTEGER)",
    "races": """(id INTEGER PRIMARY KEY, invented INTEGER, rated INTEGER, disputes INTEGER,
        day TEXT, meet INTEGER, stage INTEGER, round TEXT, heat TEXT, category TEXT,
        date TEXT, event TEXT, which TEXT, skaters TEXT, sheet TEXT)""",
    "results": "(race INTEGER PRIMARY KEY, content TEXT)",
    "doubts": "(race INTEGER, other INTEGER, PRIMARY KEY (race, other)) WITHOUT ROWID",
    "starts": """(race INTEGER, row INTEGER, spelling INTEGER, PRIMARY KEY (race, row))
        WITHOUT ROWID""",
    "spellings": "(id INTEGER PRIMARY KEY, athlete INTEGER, spelling TEXT)",
    "outdated": "(race INTEGER PRIMARY KEY)",  # races whose replay may need to be rebuilt
    "revision": "(token TEXT)",  # changes whenever the races do
    # What the forecast had learned by the end of a day, and each race's ratings after it.
    "learned": "(invented INTEGER, method TEXT, day TEXT, state TEXT, fields BLOB)",
    "ratings": "(race INTEGER PRIMARY KEY, ratings TEXT)",
    "back_tests": "(invented INTEGER PRIMARY KEY, method TEXT, content TEXT)",
}
_INDICES = {
    "accounts_by_import": "accounts (import)",
    "members_by_race": "members (race)",
    "races_in_order": "races (invented, day, meet, stage)",
    "starts_by_spelling": "starts (spelling)",
    "spellings_by_athlete": "spellings (athlete)",
}

IN_IDS = "IN (SELECT value FROM json_each(?))"  # a piece of SQL, whose parameter is `listed(ids)`


def id_list(ids: Iterable[int]) -> tuple[str]:
    return (json.dumps(list(ids)),)


def column(database: Database, query: str, values: tuple[object, ...] = ()) -> list[int]:
    return [value for (value,) in database.execute(query, values)]


def insert(database: Database, query: str, values: tuple[object, ...]) -> int:
    return database.execute(query, values).lastrowid or 0


def create_tables(database: Database, version: int = VERSION) -> None:
    """Creates those of version 2 or later."""
    for name, columns in (ENTRIES | DERIVED).items():
        database.execute(f"CREATE TABLE {name} {columns}")
    for name, columns in _INDICES.items():
        database.execute(f"CREATE INDEX {name} ON {columns}")
    database.execute("INSERT INTO revision VALUES ('')")
    database.execute("PRAGMA user_version = 2")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    if version > 2:
        add_squad_tables(database)


def add_squad_tables(database: Database) -> None:
    """Makes version 3 of version 2."""
    for name, columns in SQUAD_ENTRIES.items():
        database.execute(f"CREATE TABLE {name} {columns}")
    database.execute("CREATE INDEX reps_by_athlete ON reps (athlete, day)")
    database.execute("CREATE INDEX reps_by_change ON reps (change)")
    database.execute("PRAGMA user_version = 3")


@contextmanager
def decoding() -> Iterator[None]:
    """Reports a failure to decode what the tables hold as damage to the file."""
    try:
        yield
    except (ValueError, TypeError, LookupError):
        raise UserError(
            "The season's file is damaged: a race in it cannot be read. Restore a backup."
        ) from None
