"""The season's SQLite file: its tables, its migrations and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.support import paths
from game.support.documents import refuse_newer
from game.support.errors import UserError

APPLICATION_ID = int.from_bytes(b"InLn")
PATIENCE = 120.0  # s to wait for another copy of the app

# The statements that lead from each version to the next. Add a step, and never change one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, sheet TEXT, added TEXT)",
        """CREATE TABLE races (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
            title TEXT, distance INTEGER, competition TEXT, date TEXT, event TEXT, sex TEXT,
            category TEXT, round TEXT, heat TEXT, relay INTEGER, invented INTEGER, remarks TEXT,
            fingerprint BLOB, slot BLOB)""",
        # A spelling is an athlete as a sheet gave them. Those of one athlete share `athlete`.
        """CREATE TABLE spellings (
            id INTEGER PRIMARY KEY AUTOINCREMENT, athlete INTEGER,
            name TEXT, sheet_id TEXT, club TEXT, nation TEXT, sex TEXT, team INTEGER)""",
        """CREATE TABLE starts (
            race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE, row INTEGER,
            spelling INTEGER NOT NULL REFERENCES spellings, lane INTEGER, place INTEGER, time REAL,
            status TEXT, reason TEXT, mark TEXT, splits TEXT,
            PRIMARY KEY (race, row)) WITHOUT ROWID""",
        # Each merge or parting, with the athlete that its spellings had before.
        "CREATE TABLE changes (id INTEGER PRIMARY KEY AUTOINCREMENT, words TEXT, before TEXT)",
        # Each earlier form of a race, and the sheet that corrected it.
        "CREATE TABLE corrections (fingerprint BLOB, race INTEGER, sheet TEXT)",
        "CREATE INDEX corrections_by_fingerprint ON corrections (fingerprint)",
        # What has been worked out from the rest. It is emptied by every change.
        "CREATE TABLE learned (name TEXT PRIMARY KEY, content TEXT)",
        "CREATE INDEX races_by_import ON races (import_id)",
        "CREATE INDEX races_by_fingerprint ON races (fingerprint)",
        "CREATE INDEX races_by_slot ON races (slot)",
        "CREATE INDEX starts_by_spelling ON starts (spelling, time)",
        "CREATE INDEX spellings_by_athlete ON spellings (athlete)",
    ),
)
VERSION = len(MIGRATIONS)

Database = sqlite3.Connection


@contextmanager
def reading() -> Iterator[Database]:
    """The season as it is at one moment. Until something is added it is empty, and has no file."""
    with _transaction(paths.SEASON if paths.SEASON.exists() else None, "DEFERRED") as database:
        yield database


@contextmanager
def changing(forgets: bool = True) -> Iterator[Database]:
    """All of the change is kept, or none. Another copy of the app waits its turn. Unless it
    `forgets`, what has been learned stays."""
    try:
        paths.SEASON.parent.mkdir(parents=True, exist_ok=True)
        if not paths.SEASON.exists():
            paths.SEASON.touch(0o600)
    except OSError as error:
        raise UserError(f"{paths.SEASON}: cannot be written: {error.strerror}") from None
    with _transaction(paths.SEASON, "IMMEDIATE") as database:
        before = database.total_changes
        yield database
        if forgets and database.total_changes != before:
            database.execute("DELETE FROM learned")


@contextmanager
def _transaction(path: Path | None, kind: str) -> Iterator[Database]:
    try:
        connection = sqlite3.connect(os.fspath(path or ":memory:"), PATIENCE, isolation_level=None)
        with closing(connection) as database:  # closing without a commit undoes all
            database.execute("PRAGMA trusted_schema = OFF")
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA secure_delete = ON")
            if _version(database) != VERSION:
                _migrate(database)
            database.execute(f"BEGIN {kind}")
            yield database
            database.execute("COMMIT")
    except sqlite3.Error as error:
        raise UserError(f"{paths.SEASON}: {error}. The season is left as it was.") from None


def _version(database: Database) -> int:
    query = """SELECT *, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    version, application, tables = database.execute(query).fetchone()
    if tables and application != APPLICATION_ID:
        raise UserError(f"{paths.SEASON}: not a season of Inside Line")
    refuse_newer(paths.SEASON, version, VERSION)
    return int(version)


def _migrate(database: Database) -> None:
    database.execute("BEGIN IMMEDIATE")
    for step in MIGRATIONS[_version(database) :]:  # afresh, since another copy may have been first
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute("COMMIT")
