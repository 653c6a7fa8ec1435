"""Copies the season's whole file into a backup, and restores it from one."""

import hashlib
import sqlite3
from pathlib import Path
from typing import Literal

from game.season.database import connect, ensure_file, open_migrated, reading
from game.season.schema import (
    APPLICATION_ID,
    SQUAD_ENTRIES,
    VERSION,
    Database,
    column,
    create_tables,
)
from game.support import paths
from game.support.documents import refuse_newer
from game.support.errors import UserError
from game.support.files import free_name
from game.support.parallel import Progress

CHECK_TIMEOUT = 10_000  # ms to wait for a lock


def copy_season(out: Path, progress: Progress) -> bool:
    """Copies a consistent snapshot, even while the app writes. Returns False if it is damaged."""
    if _is_damaged():
        return False
    with reading(progress) as database, connect(out) as copy:
        database.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
    return True


def _is_sound(database: Database) -> bool:
    return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _is_damaged() -> bool:
    try:
        with connect(paths.SEASON) as database:
            database.execute(f"PRAGMA busy_timeout = {CHECK_TIMEOUT}")
            ours = column(database, "PRAGMA application_id") == [APPLICATION_ID]
            empty = not column(database, "SELECT count(*) FROM sqlite_master")[0]
            return not ((ours or empty) and _is_sound(database))
    except sqlite3.OperationalError as error:  # it may only be locked, or the disk full
        raise UserError(f"{paths.SEASON}: {error}. The season is left as it was.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return True


def check_copy(copy: Path) -> None:
    """Raises ValueError unless the copy is sound, and has our own tables and nothing else. A
    trigger or a view would run somebody else's code."""
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    try:
        with connect(copy) as database, connect(None) as fresh:
            (version,) = column(database, "PRAGMA user_version")
            refuse_newer(Path(copy.name), version, VERSION)
            create_tables(fresh, version)
            for query in (schema, "PRAGMA user_version", "PRAGMA application_id"):
                if database.execute(query).fetchall() != fresh.execute(query).fetchall():
                    raise ValueError
            if not _is_sound(database):
                raise ValueError
    except sqlite3.Error:
        raise ValueError from None


def _digest_of_entries(database: Database) -> bytes:
    digest = hashlib.blake2b()
    has_squad = column(database, "PRAGMA user_version") != [2]
    for table in ("imports", "accounts", "decisions", *(SQUAD_ENTRIES if has_squad else ())):
        for row in database.execute(f"SELECT * FROM {table} ORDER BY id"):
            digest.update(repr(row).encode())
    return digest.digest()


def compare_with_season(copy: Path, progress: Progress) -> Literal["missing", "same", "different"]:
    """A season that holds nothing counts as missing, and a damaged one as different."""
    if paths.SEASON.exists() and _is_damaged():
        return "different"
    with connect(copy) as database:
        theirs = _digest_of_entries(database)
    with reading(progress) as database:
        ours = _digest_of_entries(database)
    if ours == theirs:
        return "same"
    return "missing" if ours == hashlib.blake2b().digest() else "different"


def set_aside_if_damaged() -> Path | None:
    """Renames the season's file if it is damaged, and returns its new path."""
    if not _is_damaged():
        return None
    kept = free_name(paths.SEASON.parent, paths.SEASON.name, ".damaged")
    for ending in ("-wal", "-shm", ""):
        if (file := Path(f"{paths.SEASON}{ending}")).exists():
            file.rename(f"{kept}{ending}")
    return kept


def restore_copy(copy: Path, progress: Progress) -> None:
    """Replaces the season in one transaction, so that a running app sees the old or the new."""

    def while_waiting(status: int, *_: int) -> None:
        if status != sqlite3.SQLITE_DONE:
            progress(1.0)

    with open_migrated(ensure_file(), progress) as database, connect(copy) as source:
        source.backup(database, progress=while_waiting)
