"""Reads Excel and OpenDocument workbooks as tables."""

import io
import itertools
import zipfile
from pathlib import Path

from game.readers.subprocess_reader import lines_from
from game.readers.tables import Table, rows_of
from game.support.errors import UserError

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and Office's older container
MAX_UNPACKED_BYTES = 300_000_000
DAMAGED = "not a workbook, or damaged, or has a password"

_READER = Path(__file__).with_name("workbook_process.py")


def tables_of_workbook(content: bytes, source: str) -> list[Table]:
    """Returns a table for each visible worksheet."""
    if content.startswith(b"PK"):
        try:
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise UserError(f"{source}: {DAMAGED}") from None
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UserError(f"{source}: unpacks to over {MAX_UNPACKED_BYTES / 1e6:g} MB")
    tables: list[Table] = []
    with lines_from(_READER, content, source, DAMAGED) as lines:
        for are_names, run in itertools.groupby(lines, lambda line: isinstance(line, str)):
            if are_names:
                tables += [Table(name, []) for name in run]
            else:
                tables[-1].rows.extend(rows_of(run, f"{source}, {tables[-1].name}"))
    return tables
