"""What the commands that read a user's table share: their options, and their notes on the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from game.commands.output import showing_progress
from game.readers.dates import date_of
from game.readers.source import STATUSES, Answers, ColumnUse, Source, open_source
from game.season.selection import Selection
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


@dataclass
class TableOptions:
    meanings: Meanings = None
    encoding: Encoding = None

    def hints(self) -> Answers:
        """Return what the options tell the reader about the file."""
        meanings = {}
        for given in self.meanings or ():
            heading, _, meaning = given.rpartition("=")
            if not heading.strip():
                advice = "write a heading and its meaning, as in Tor=lane"
                raise UserError(f"--column {meaning}: {advice}")
            meanings[heading] = meaning
        return Answers(meanings=meanings, encoding=self.encoding)


@dataclass
class ResultSheetOptions(TableOptions):
    statuses: Statuses = None
    dates: Dates = None

    def hints(self) -> Answers:
        common = super().hints()
        known, explained = {status.casefold(): status for status in STATUSES}, {}
        for given in self.statuses or ():
            word, _, status = given.rpartition("=")
            if not word.strip() or status.strip().casefold() not in known:
                advice = f"write a word and one of {', '.join(STATUSES)}, as in EXC=PEN"
                raise UserError(f"--status {given}: {advice}")
            explained[word] = known[status.strip().casefold()]
        day_first = self.dates == "day-first" if self.dates else None
        return common.with_changes(statuses=explained, day_first=day_first)


def open_with_progress(path: Path, hints: Answers) -> Source:
    """Open the file under a progress bar, since a long PDF of results takes seconds."""
    with showing_progress("Reading") as progress:
        return open_source(path, hints, progress)


def file_remarks(found: "SheetRaces") -> list[str]:
    """Return the remarks on a sheet as a whole, and the questions that it leaves open."""
    return [*sentences(found.remarks), *(question.with_options for question in found.questions)]


def columns_json(source: Source, columns: Sequence[ColumnUse]) -> dict[str, Any]:
    """Describe for --json how the file was read: its columns and its encoding."""
    used = [{"heading": column.heading, "meaning": column.meaning} for column in columns]
    return {"columns": used, "encoding": source.encoding}


def column_warnings(source: Source, columns: Sequence[ColumnUse]) -> list[str]:
    """Warn of columns that were not used, and of an encoding that had to be guessed."""
    lines = []
    if unused := [column.heading for column in columns if column.meaning is None]:
        lines.append(f"Columns not used: {', '.join(unused)}.")
    if source.encoding and is_code_page(source.encoding):
        lines.append(f"Read as {source.encoding}. If a name looks wrong, give --encoding.")
    return lines


def days_between(first: str | None, last: str | None) -> Selection:
    """Read --from and --to."""
    return Selection(
        None if first is None else date_of(first, "--from"),
        None if last is None else date_of(last, "--to"),
    )


def refuse_training(source: Source) -> None:
    from game.readers.training.telling_apart import why_it_looks_like_training

    if why := why_it_looks_like_training(source):
        raise UserError(
            f"{source.name}: is this training? It looks so, since {why}. `training add` takes "
            "practice laps. If these are races, give the file again with --as-races"
        )
