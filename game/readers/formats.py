"""Finds out what kind of file a user gave, and has that kind's reader turn it into tables."""

import re
from pathlib import Path

from game.readers import finishlynx, isu, kinovea, orbits, tracker, web_pages, workbooks, zan
from game.readers.printed import pdfs
from game.readers.printed import tables as printed
from game.readers.spreadsheet_xml import tables_in as tables_in_xml
from game.readers.tables import MAX_BYTES, Table, table_of_text
from game.support.errors import UserError
from game.support.files import decoded, read_limited
from game.support.parallel import Progress

SUFFIXES = {".csv", ".tsv", ".txt", ".lif", ".json", ".xml", ".dat", ".pdf"}
SUFFIXES |= {*workbooks.SUFFIXES, *web_pages.SUFFIXES}
VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".mts", ".m2ts"}
_OTHER_VIDEOS = ".avi", ".mkv", ".webm", ".wmv", ".3gp", ".mpg"
_UNREAD = (".numbers", ".docx", ".doc")
_PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff")


def read_file(
    path: Path, encoding: str | None = None, progress: Progress = lambda _: None
) -> tuple[list[Table], str | None]:
    """Returns its tables and, for a text file, its encoding, which is guessed unless given."""
    suffix = path.suffix.lower()
    if suffix == ".replay":
        raise UserError(f"{path}: is a replay, where a sheet is expected")
    if suffix in VIDEO_SUFFIXES:
        raise UserError(f"{path}: is a video. Mark its race in the window, under Add races, Video")
    if suffix in _OTHER_VIDEOS:
        raise UserError(f"{path}: {suffix} videos are not read; save it as .mp4 or .mov")
    if suffix in _UNREAD:
        raise UserError(f"{path}: {suffix} files are not read; save it as .xlsx or .csv")
    if suffix in _PICTURES:
        raise UserError(f"{path}: is a picture, and only text is read; type its results")
    content = read_limited(path, MAX_BYTES)
    if content.startswith(workbooks.SIGNATURES):
        tables, encoding = workbooks.tables_of_workbook(content, str(path)), None
    elif pdfs.SIGNATURE in content[:1024]:
        tables, encoding = [pdfs.table_of_pdf(content, str(path), progress)], None
    else:
        text, encoding = decoded(web_pages.unpack_archive(content, str(path)), path, encoding)
        tables = _tables_of_text(text, suffix, str(path))
    return [_tidied(table, str(path)) for table in tables], encoding


def read_pasted(text: str, source: str) -> list[Table]:
    return [_tidied(table, source) for table in _tables_of_text(text, "", source)]


def _tables_of_text(text: str, suffix: str, source: str) -> list[Table]:
    if suffix == ".lif":
        return finishlynx.tables_in(text, source)
    if suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return isu.tables_in(text, source)
    if text.startswith(kinovea.SIGNATURE):
        return kinovea.tables_in(text, source)
    found = tables_in_xml(text, source) or zan.tables_in(text, source)
    found = found or web_pages.tables_in(text, source)
    return found or [printed.table_of_text(text, source) or table_of_text(text, source)]


def _tidied(table: Table, source: str) -> Table:
    return orbits.tidy_table(table) or tracker.tidy_table(table, source) or table


def read_tables(path: Path) -> list[Table]:
    return read_file(path)[0]
