"""Excel's and OpenDocument's workbooks as tables.

A few damaged or far-flung cells can make the library ask for any amount of memory, or end the
process. So it runs in one of its own, which is watched.
"""

import io
import itertools
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from game.readers.tables import Table, rows_of, too_large
from game.support.errors import UserError

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and Office's older container
MAX_UNPACKED_BYTES = 300_000_000
MAX_MEMORY = 900_000_000  # bytes
MAX_SECONDS = 120

_READER = Path(__file__).with_name("workbook_process.py")


def tables_of_workbook(content: bytes, source: str) -> list[Table]:
    """One for each visible worksheet."""
    damaged = UserError(f"{source}: not a workbook, or damaged, or has a password")
    if content.startswith(b"PK"):
        try:
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise damaged from None
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UserError(f"{source}: unpacks to over {MAX_UNPACKED_BYTES / 1e6:g} MB")
    try:
        with tempfile.TemporaryFile() as book, tempfile.TemporaryFile() as lines:
            book.write(content)
            book.seek(0)
            if not _converted(book, lines, source):
                raise damaged
            lines.seek(0)
            return _tables(lines, source)
    except OSError as error:
        raise UserError(f"{source}: cannot be unpacked: {error.strerror}") from None


def _converted(book: IO[bytes], lines: IO[bytes], source: str) -> bool:
    command = [sys.executable, "-P", str(_READER)]
    deadline = time.monotonic() + MAX_SECONDS
    with psutil.Popen(command, stdin=book, stdout=lines, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):  # it has just ended
                family = [process, *process.children()]  # on Windows, python.exe starts another
                memory = sum(each.memory_info().rss for each in family)
                written = lines.tell() > 2 * MAX_UNPACKED_BYTES
                if memory > MAX_MEMORY or written or time.monotonic() > deadline:
                    for each in family:
                        each.kill()
                    raise too_large(source)
            time.sleep(0.01)
        return not process.returncode


def _tables(lines: IO[bytes], source: str) -> list[Table]:
    tables: list[Table] = []
    for are_names, run in itertools.groupby(map(json.loads, lines), lambda x: isinstance(x, str)):
        if are_names:
            tables += [Table(name, []) for name in run]
        else:
            tables[-1].rows.extend(rows_of(run, f"{source}, {tables[-1].name}"))
    return tables
