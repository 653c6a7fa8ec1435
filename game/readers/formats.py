"""Finds out what kind of file it is, and has that kind's reader make tables of it."""

from pathlib import Path

from game.errors import UserError
from game.files import decoded, read_limited
from game.readers import workbooks
from game.readers.tables import MAX_BYTES, Table, table_of_text

SUFFIXES = {".csv", ".tsv", ".txt", ".lif", ".xml", ".dat", *workbooks.SUFFIXES}
_UNREAD = (".numbers", ".pdf")


def read_file(path: Path, encoding: str | None = None) -> tuple[list[Table], str | None]:
    """Its tables, and if it is text its encoding, which is guessed unless it is given."""
    suffix = path.suffix.lower()
    if suffix == ".replay":
        raise UserError(f"{path}: is a replay, where a sheet is expected")
    if suffix in _UNREAD:
        raise UserError(f"{path}: {suffix} files are not read; save it as .xlsx or .csv")
    content = read_limited(path, MAX_BYTES)
    if content.startswith(workbooks.SIGNATURES):
        return workbooks.tables_of_workbook(content, str(path)), None
    text, encoding = decoded(content, path, encoding)
    return [table_of_text(text, str(path))], encoding


def read_tables(path: Path) -> list[Table]:
    return read_file(path)[0]
