"""`season add`: puts result sheets into the season, and prints what changed."""

import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import AsRaces, Json
from game.commands.output import print_json, showing_progress
from game.commands.reading import (
    ResultSheetOptions,
    column_warnings,
    columns_json,
    file_remarks,
    open_with_progress,
    refuse_training,
)
from game.readers.skipped import Skipped
from game.readers.source import Answers, check_answers, save_answers
from game.recordings.library import imported_races
from game.season.sheet_import import add_sheets
from game.settings.config import Config
from game.sport.race import Race
from game.sport.sheet_remarks import sheet_remarks
from game.support.errors import UserError
from game.support.memory import collector_paused

TO_SETTLE = "Settle them in the window, under Season. `season show ID` has a race's sources."


class _FileSummary(NamedTuple):
    """What is kept of a file once its races are read, since the whole of it may be large."""

    sheets: list[tuple[str, list[Race]]]
    skipped: list[Skipped]
    columns: dict[str, Any]  # how it was read, for --json
    warnings: list[str]  # the same, in sentences
    remarks: list[str]


def _read(
    sheet: Path, hints: Answers, config: Config, distance: int | None, as_races: bool
) -> _FileSummary:
    from game.rebuild.importing import no_usable_race_error, races_in, results_of

    if sheet.is_dir() or sheet.suffix == ".replay":
        if not (earlier := imported_races(sheet)):
            raise UserError(f"{sheet}: holds no race that was rebuilt by `import`")
        return _FileSummary(earlier, [], {}, [], [])
    source = open_with_progress(sheet, hints)
    if not as_races:
        refuse_training(source)
    found = races_in(source, config, distance)
    check_answers(source, hints, found.columns)
    races, unread = results_of(found.races)
    if not races:
        raise no_usable_race_error(source.name, unread, found.questions)
    save_answers(source, hints, found.columns)
    columns, warnings = columns_json(source, found.columns), column_warnings(source, found.columns)
    return _FileSummary([(source.stem, races)], unread, columns, warnings, file_remarks(found))


@expand_option_groups
def add(
    context: Context,
    sheets: Annotated[
        list[Path],
        typer.Argument(help="Sheets, PDF protocols, saved pages, or folders of replays."),
    ],
    distance: Annotated[
        int | None, typer.Option(min=1, metavar="M", help="For races that give none.")
    ] = None,
    as_races: AsRaces = False,
    *,
    options: ResultSheetOptions,
    as_json: Json = False,
) -> None:
    """Put results into the season. Adding them again adds nothing."""
    hints = options.hints()
    with collector_paused():
        files = [_read(sheet, hints, context.obj.config, distance, as_races) for sheet in sheets]
        read = [sheet for file in files for sheet in file.sheets]
        skipped = [each for file in files for each in file.skipped]
        remarks = [each.line for _, races in read for each in sheet_remarks(races)]
        remarks += dict.fromkeys(remark for file in files for remark in file.remarks)
        with showing_progress("Adding") as progress:
            changes = add_sheets(read, progress)
    if as_json:
        tables = [file.columns for file in files if file.columns]
        columns = {json.dumps(c): c for table in tables for c in table["columns"]}
        print_json(
            changes.counts,
            questions=changes.questions,
            skipped=[each.figures for each in skipped],
            remarks=remarks,
            columns=[*columns.values()],
            encoding=tables[-1]["encoding"] if tables else None,
        )
        return
    lines = [f"Skipped {each.id}: {each.reason}" for each in skipped]
    lines += [*dict.fromkeys(line for file in files for line in file.warnings), *remarks]
    lines += [f"Corrected {title}" for title in changes.corrected]
    if changes.questions:
        lines.append(f"Some sheets disagree, or may tell of one race. {TO_SETTLE}")
    print(*lines, f"{changes.words}, {len(skipped)} skipped", sep="\n")
