"""`season add`: sheets put into the season, and what came of them."""

import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from game.commands.common import Json, Setting, report, reporting
from game.commands.reading import (
    Dates,
    Encoding,
    Meanings,
    Statuses,
    column_figures,
    column_words,
    file_remarks,
    opened,
    told_by,
)
from game.readers.skipped import Skipped
from game.readers.source import Told, check_told, remember
from game.recordings.library import imported_races
from game.season.adding import add_sheets
from game.settings.config import Config
from game.sport.race import Race
from game.sport.sheet_remarks import sheet_remarks
from game.support.errors import UserError
from game.support.memory import collector_paused

TO_SETTLE = "Settle them in the window, under Season. `season show ID` has a race's sources."


class _Read(NamedTuple):
    """What is needed of a file once its races are read. The rest may be large."""

    sheets: list[tuple[str, list[Race]]]
    skipped: list[Skipped]
    figures: dict[str, Any]  # of its columns
    lines: list[str]
    remarks: list[str]


def _read(sheet: Path, told: Told, config: Config, distance: int | None) -> _Read:
    from game.rebuild.importing import nothing_usable, races_in, results_of

    if sheet.is_dir() or sheet.suffix == ".replay":
        if not (earlier := imported_races(sheet)):
            raise UserError(f"{sheet}: holds no race that was rebuilt by `import`")
        return _Read(earlier, [], {}, [], [])
    source = opened(sheet, told)
    found = races_in(source, config, distance)
    check_told(source, told, found.columns)
    races, unread = results_of(found.races)
    if not races:
        raise nothing_usable(source.name, unread, found.questions)
    remember(source, told, found.columns)
    figures, lines = column_figures(source, found.columns), column_words(source, found.columns)
    return _Read([(source.stem, races)], unread, figures, lines, file_remarks(found))


def add(
    context: typer.Context,
    sheets: Annotated[
        list[Path],
        typer.Argument(help="Sheets, PDF protocols, saved pages, or folders of replays."),
    ],
    distance: Annotated[
        int | None, typer.Option(min=1, metavar="M", help="For races that give none.")
    ] = None,
    meanings: Meanings = None,
    encoding: Encoding = None,
    statuses: Statuses = None,
    dates: Dates = None,
    as_json: Json = False,
) -> None:
    """Put results into the season. Adding them again adds nothing."""
    setting: Setting = context.obj
    told = told_by(meanings, encoding, statuses, dates)
    with collector_paused():
        files = [_read(sheet, told, setting.config, distance) for sheet in sheets]
        read = [sheet for file in files for sheet in file.sheets]
        skipped = [each for file in files for each in file.skipped]
        remarks = [each.line for _, races in read for each in sheet_remarks(races)]
        remarks += dict.fromkeys(remark for file in files for remark in file.remarks)
        with reporting("Adding") as progress:
            changes = add_sheets(read, progress)
    if as_json:
        tables = [file.figures for file in files if file.figures]
        columns = {json.dumps(c): c for figures in tables for c in figures["columns"]}
        figures = {"skipped": [each.figures for each in skipped], "remarks": remarks}
        how = {
            "columns": [*columns.values()],
            "encoding": tables[-1]["encoding"] if tables else None,
        }
        report(changes.counts | {"questions": changes.questions} | figures | how, True)
        return
    lines = [f"Skipped {each.id}: {each.reason}" for each in skipped]
    lines += [*dict.fromkeys(line for file in files for line in file.lines), *remarks]
    lines += [f"Corrected {title}" for title in changes.corrected]
    if changes.questions:
        lines.append(f"Some sheets disagree, or may tell of one race. {TO_SETTLE}")
    print(*lines, f"{changes.words}, {len(skipped)} skipped", sep="\n")
