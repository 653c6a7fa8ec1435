"""Opens the season's SQLite file for one transaction, and brings an older one up to date.

It has a write-ahead log, so reading never waits for another copy of the app that writes.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.season.schema import (
    APPLICATION_ID,
    VERSION,
    Database,
    add_squad_tables,
    column,
    create_tables,
)
from game.support import paths
from game.support.documents import refuse_newer
from game.support.errors import UserError
from game.support.files import atomic_write, free_name
from game.support.parallel import Progress

LOCK_TIMEOUT = 600.0  # s to wait for another copy of the app, which may be adding years of races
CACHE_SIZE = 30_000  # kB; a large import writes all over the table `clues`
LOCK_RETRY = 0.05  # s between tries, when the user can cancel the wait


@contextmanager
def reading(progress: Progress = lambda _: None) -> Iterator[Database]:
    """Opens a snapshot of the season. Until something is added it is empty, and has no file."""
    with open_migrated(paths.SEASON if paths.SEASON.exists() else None, progress) as database:
        database.execute("BEGIN")
        _retry_if_locked(database, "SELECT * FROM revision", progress)
        yield database


@contextmanager
def changing(progress: Progress = lambda _: None, waits: bool = True) -> Iterator[Database]:
    """Opens a transaction that is committed whole or not at all. `progress` may cancel the wait."""
    with open_migrated(ensure_file(), progress) as database:
        _retry_if_locked(database, "BEGIN IMMEDIATE", progress, LOCK_TIMEOUT if waits else 0)
        yield database
        database.commit()


def needs_migration() -> bool:
    """Never waits for a lock. A file that cannot be read just now is taken to need a migration."""
    try:
        with connect(paths.SEASON if paths.SEASON.exists() else None) as database:
            return paths.SEASON.exists() and column(database, "PRAGMA user_version") != [VERSION]
    except (sqlite3.Error, UnicodeDecodeError):
        return True


def ensure_file() -> Path:
    """Returns the season's file. A missing one is created, readable only by its owner."""
    try:
        paths.SEASON.parent.mkdir(parents=True, exist_ok=True)
        if not paths.SEASON.exists():
            paths.SEASON.touch(0o600)
    except OSError as error:
        raise UserError(f"{paths.SEASON}: cannot be written: {error.strerror}") from None
    return paths.SEASON


@contextmanager
def open_migrated(path: Path | None, progress: Progress = lambda _: None) -> Iterator[Database]:
    """Connects and migrates, but begins no transaction. Closing rolls back an unfinished one."""
    try:
        with connect(path) as database:
            if _version(database, progress) != VERSION:
                _migrate(database, progress)
            _retry_if_locked(database, "PRAGMA journal_mode = WAL", progress)
            _retry_if_locked(database, f"PRAGMA cache_size = -{CACHE_SIZE}", progress)
            yield database
    except sqlite3.Error as error:
        raise UserError(f"{paths.SEASON}: {error}. The season is left as it was.") from None
    except UnicodeDecodeError:  # SQLite's own message quotes the damaged bytes
        raise UserError(f"{paths.SEASON}: it is damaged. Restore a backup.") from None


@contextmanager
def connect(path: Path | None) -> Iterator[Database]:
    connection = sqlite3.connect(os.fspath(path or ":memory:"), LOCK_RETRY, isolation_level=None)
    with closing(connection) as database:
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA secure_delete = ON")
        yield database


def _retry_if_locked(
    database: Database, statement: str, progress: Progress, timeout: float = LOCK_TIMEOUT
) -> list[tuple[int, ...]]:
    """Executes the statement, and tries again for as long as the file is locked."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            return database.execute(statement).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            if time.monotonic() >= deadline:
                raise UserError("Another copy of Inside Line is writing the season.") from None
        progress(0.0)
        time.sleep(LOCK_RETRY / 5)  # SQLite does not wait itself where two would block each other


def _version(database: Database, progress: Progress) -> int:
    query = """SELECT *, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    ((version, application, tables),) = _retry_if_locked(database, query, progress)
    if tables and application != APPLICATION_ID:
        raise UserError(f"{paths.SEASON}: not a season of Inside Line")
    refuse_newer(paths.SEASON, version, VERSION)
    return version


def _migrate(database: Database, progress: Progress) -> None:
    from game.season.version_1 import migrate

    _retry_if_locked(database, "BEGIN IMMEDIATE", progress)
    version = _version(database, progress)  # afresh, since another copy may have been first
    if version == 1:
        copy = _copy_of_the_file(version)
        try:
            migrate(database, progress)
            _retry_if_locked(database, "COMMIT", progress)
        except BaseException:
            copy.unlink()  # or each new try would leave one more
            raise
        return
    if version == 2:
        add_squad_tables(database)
    elif version != VERSION:
        create_tables(database)
    _retry_if_locked(database, "COMMIT", progress)


def _copy_of_the_file(version: int) -> Path:
    copy = free_name(paths.BACKUPS, f"season-version-{version}", ".sqlite")
    with atomic_write(copy) as draft, connect(paths.SEASON) as source, connect(draft) as target:
        draft.chmod(0o600)
        source.backup(target)
    return copy


def wipe_traces(progress: Progress) -> None:
    """Rewrites the file and empties its log, in which deleted rows may linger."""
    with open_migrated(paths.SEASON, progress) as database:
        _retry_if_locked(database, "VACUUM", progress)
        deadline = time.monotonic() + LOCK_TIMEOUT
        while _retry_if_locked(database, "PRAGMA wal_checkpoint(TRUNCATE)", progress)[0][0]:
            progress(0.0)
            if time.monotonic() > deadline:
                raise UserError("It is erased, but traces remain until Inside Line is closed.")
