"""A user's file as tables, with whatever they have said about how to read it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from game.readers.formats import read_file, read_pasted
from game.readers.tables import Row, Table
from game.support import paths
from game.support.checked import Checked
from game.support.documents import load_document, save_document
from game.support.errors import UserError
from game.support.files import is_code_page, locked, renaming_if_damaged
from game.support.parallel import Progress

IGNORE = "ignore"  # the meaning of a column that is to be left out
STATUSES = {
    "PEN": "a penalty",
    "DNF": "did not finish",
    "DNS": "did not start",
    "ADV": "advanced",
    "Q": "qualified",
    "finished": "an ordinary finish",
}
HEADER_WITHIN = 200  # rows
MOST_REMEMBERED = 500  # headers; the oldest is forgotten


class ColumnUse(NamedTuple):
    heading: str
    meaning: str | None  # None if it was not used
    example: str = ""  # a few of its cells


class UnclearColumns(UserError):
    """A file that could be read if the user said what its columns mean."""

    def __init__(self, message: str, columns: Sequence[ColumnUse]) -> None:
        super().__init__(message)
        self.columns = list(columns)


class Answers(Checked):
    """What the user has said about a file."""

    meanings: dict[str, str] = Field(default_factory=dict)  # by heading
    encoding: str | None = None
    statuses: dict[str, str] = Field(default_factory=dict)  # one of STATUSES, by the file's word
    day_first: bool | None = None  # in dates such as 03/04/2026

    def over(self, earlier: "Answers") -> "Answers":
        """Merges the two, with these answers overriding the `earlier` ones."""
        return Answers(
            meanings=_with_folded_keys(earlier.meanings) | _with_folded_keys(self.meanings),
            encoding=self.encoding or earlier.encoding,
            statuses=_with_folded_keys(earlier.statuses) | _with_folded_keys(self.statuses),
            day_first=earlier.day_first if self.day_first is None else self.day_first,
        )


NO_ANSWERS = Answers()


class _SavedAnswers(Checked):
    format: Literal["inside-line-columns"] = "inside-line-columns"
    version: int = 1
    headers: dict[str, Answers] = Field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    name: str  # for messages
    stem: str  # for the names of files that are made from it
    tables: list[Table]
    encoding: str | None = None  # None unless it was a text file
    answers: Answers = NO_ANSWERS  # the user's answers, given now or remembered
    needs_times: bool = True  # false for a start list

    def meaning_of(self, heading: str) -> str | None:
        """Returns what the user says a column means: IGNORE, a meaning, or a known heading."""
        meaning = self.answers.meanings.get(_folded(heading))
        left_out = meaning is not None and _folded(meaning) in ("", "none", "null", "-", IGNORE)
        return IGNORE if left_out else meaning

    def with_answers(self, answers: Answers) -> "Source":
        return replace(self, answers=answers.over(self.answers))


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _with_folded_keys(answers: dict[str, str]) -> dict[str, str]:
    return {_folded(text): meaning for text, meaning in answers.items()}


def distinct_headings(cells: Sequence[str], width: int = 0) -> list[str]:
    """Makes a unique heading for each of at least `width` columns, so the user can name it."""
    headings: dict[str, str] = {}
    for n, cell in enumerate([*cells, *[""] * (width - len(cells))], 1):
        heading = cell or f"column {n}"
        while _folded(heading) in headings:
            heading += f" (column {n})"
        headings[_folded(heading)] = heading
    return list(headings.values())


def open_source(
    path: Path, answers: Answers = NO_ANSWERS, progress: Progress = lambda _: None
) -> Source:
    known = _load_answers().headers
    tables, encoding = read_file(path, answers.encoding, progress)
    # If the code page was only guessed, try those that the user has given for earlier files.
    if encoding and not answers.encoding and is_code_page(encoding):
        for other in sorted({each.encoding for each in known.values() if each.encoding}):
            with suppress(UserError):
                if _answers_for((again := read_file(path, other))[0], known).encoding == other:
                    tables, encoding = again
                    break
    return Source(str(path), path.stem, tables, encoding, answers.over(_answers_for(tables, known)))


def source_of_text(text: str, name: str, stem: str, answers: Answers = NO_ANSWERS) -> Source:
    source = Source(name, stem, read_pasted(text, name))
    return source.with_answers(answers.over(_answers_for(source.tables, _load_answers().headers)))


def check_answers(source: Source, answers: Answers, columns: Sequence[ColumnUse]) -> None:
    """Refuses a meaning that the user gave for a column which the file does not have."""
    headings = {_folded(column.heading) for column in columns}
    for heading in answers.meanings:
        if _folded(heading) not in headings:
            has = ", ".join(column.heading for column in columns[:40])
            raise UserError(f"{source.name}: has no column '{heading}'; it has {has}")


def save_answers(source: Source, answers: Answers, columns: Sequence[ColumnUse]) -> None:
    """Stores the user's answers, to use them for other files with the same header."""
    if answers == NO_ANSWERS:
        return
    headings = {_folded(column.heading) for column in columns}
    top = _top_rows(source.tables)
    header = max(top, key=lambda row: len(headings & {*map(_folded, row.cells)}))
    answers = answers.with_changes(encoding=answers.encoding and source.encoding)
    with locked(paths.COLUMNS):
        headers = dict(_load_answers().headers)
        headers[_key(header)] = answers.over(headers.pop(_key(header), NO_ANSWERS))
        latest = dict(list(headers.items())[-MOST_REMEMBERED:])
        save_document(_SavedAnswers(headers=latest), paths.COLUMNS, overwrite=True)


def _load_answers() -> _SavedAnswers:
    if not paths.COLUMNS.is_file():
        return _SavedAnswers()
    with renaming_if_damaged(paths.COLUMNS):
        return load_document(paths.COLUMNS, _SavedAnswers, "the remembered meanings of columns")


def _top_rows(tables: list[Table]) -> list[Row]:
    return [row for table in tables for row in table.rows[:HEADER_WITHIN]]


def _key(header: Row) -> str:
    return " | ".join(map(_folded, header.cells))[:2000]


def _answers_for(tables: list[Table], known: Mapping[str, Answers]) -> Answers:
    keys = map(_key, _top_rows(tables) if known else ())
    return next((known[key] for key in keys if key in known), NO_ANSWERS)
