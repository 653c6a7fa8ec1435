"""What the commands that read a user's table share: their options, and what they say of it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from game.commands.common import reporting
from game.readers.source import STATUSES, ColumnUse, Source, Told, open_source
from game.sport.remarks import sentences
from game.support.errors import UserError
from game.support.files import is_code_page

if TYPE_CHECKING:
    from game.rebuild.importing import SheetRaces

Meanings = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="HEADING=MEANING",
        help="What a column means, or =ignore. It is remembered. May be given again.",
    ),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="E", help="Of a text file, such as cp1252. It is remembered.")
]
Statuses = Annotated[
    list[str] | None,
    typer.Option(
        "--status",
        metavar="WORD=MEANING",
        help=f"What an unknown status means: {', '.join(STATUSES)}. It is remembered.",
    ),
]
Dates = Annotated[
    Literal["day-first", "month-first"] | None,
    typer.Option(help="How to read a date such as 03/04/2026. It is remembered."),
]


def told_by(
    meanings: list[str] | None,
    encoding: str | None,
    statuses: list[str] | None = None,
    dates: str | None = None,
) -> Told:
    pairs = [given.rpartition("=") for given in meanings or ()]
    for heading, _, meaning in pairs:
        if not heading.strip():
            raise UserError(f"--column {meaning}: write a heading and its meaning, as in Tor=lane")
    known, explained = {status.casefold(): status for status in STATUSES}, {}
    for given in statuses or ():
        word, _, status = given.rpartition("=")
        if not word.strip() or status.strip().casefold() not in known:
            raise UserError(
                f"--status {given}: write a word and one of {', '.join(STATUSES)}, as in EXC=PEN"
            )
        explained[word] = known[status.strip().casefold()]
    return Told(
        meanings={heading: meaning for heading, _, meaning in pairs},
        encoding=encoding,
        statuses=explained,
        day_first=dates == "day-first" if dates else None,
    )


def opened(path: Path, told: Told) -> Source:
    """With a progress bar, since a long protocol takes seconds."""
    with reporting("Reading") as progress:
        return open_source(path, told, progress)


def file_remarks(found: SheetRaces) -> list[str]:
    """Those on a sheet as a whole, and what it leaves to be asked."""
    return [*sentences(found.remarks), *(question.with_options for question in found.questions)]


def column_figures(source: Source, columns: Sequence[ColumnUse]) -> dict[str, Any]:
    """How a file was read, for --json."""
    used = [{"heading": column.heading, "meaning": column.meaning} for column in columns]
    return {"columns": used, "encoding": source.encoding}


def column_words(source: Source, columns: Sequence[ColumnUse]) -> list[str]:
    """What a user should know of how their file was read."""
    lines = []
    if unused := [column.heading for column in columns if column.meaning is None]:
        lines.append(f"Columns not used: {', '.join(unused)}.")
    if source.encoding and is_code_page(source.encoding):
        lines.append(f"Read as {source.encoding}. If a name looks wrong, give --encoding.")
    return lines
