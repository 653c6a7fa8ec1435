"""`import`: a replay for each race of a split sheet."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.commands.common import Json, Setting, progress_bar, report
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
from game.readers.skipped import Skipped, parted
from game.readers.source import check_told, remember
from game.sport.race import Race
from game.sport.remarks import Remark, sentence, sentences
from game.sport.words import summary

if TYPE_CHECKING:
    from game.rebuild.filing import Imported


def import_sheet(
    context: typer.Context,
    sheet: Path,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the replays.")],
    distance: Annotated[
        int | None, typer.Option(metavar="M", help="For races that give none.")
    ] = None,
    meanings: Meanings = None,
    encoding: Encoding = None,
    statuses: Statuses = None,
    dates: Dates = None,
    force: Annotated[
        bool, typer.Option("--force", help="Rebuild unchanged races too. Notes are kept.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Rebuild the races of a split sheet, or of measured positions, as replays."""
    from game.rebuild.filing import write_races
    from game.rebuild.importing import nothing_usable, races_in

    setting: Setting = context.obj
    told = told_by(meanings, encoding, statuses, dates)
    source = opened(sheet, told)
    found = races_in(source, setting.config, distance)
    check_told(source, told, found.columns)
    writing = write_races(found.races, source.stem, out, setting.config, force)
    with progress_bar() as progress:
        outcomes = progress.track(writing, len(found.races), description="Rebuilding")
        imported, skipped = parted(outcomes)
    if not imported and not any(each.race for each in skipped):
        raise nothing_usable(source.name, skipped, found.questions)
    remember(source, told, found.columns)

    if as_json:
        rows = {"races": [*map(_figures, imported)], "skipped": [*map(_skipped, skipped)]}
        report(
            rows | {"remarks": file_remarks(found)} | column_figures(source, found.columns), True
        )
        return
    _print(imported, skipped)
    for line in (*column_words(source, found.columns), *file_remarks(found)):
        print(line)
    changes = Counter(race.change for race in imported)
    again = [f"{changes[word]} {word}" for word in ("corrected", "unchanged") if changes[word]]
    print(", ".join([f"{changes['new']} imported", *again, f"{len(skipped)} skipped"]))


def _print(imported: list[Imported], skipped: list[Skipped]) -> None:
    said: set[Remark] = set()

    def print_remarks(race: Race) -> None:
        """One on the sheet's columns goes with every race, and is said once."""
        for remark in race.remarks:
            if remark not in said:
                print(f"  {sentence(remark)}")
            if remark.kind.topic == "sheet":
                said.add(remark)

    for race in imported:
        change = "" if race.change == "new" else f" ({race.change})"
        print(f"{race.id}: {race.header.distance} m, {race.path}{change}")
        print_remarks(race.header.race)
    for each in skipped:
        print(f"Skipped {each.id}: {each.reason}")
        if each.race:
            print(f"  Its result: {summary(each.race)}")
            print_remarks(each.race)


def _figures(race: Imported) -> dict[str, Any]:
    header = race.header
    assert header.origin
    return {
        "id": race.id,
        "file": str(race.path),
        "change": race.change,
        "distance": header.distance,
        "facts": header.origin.facts.model_dump(mode="json"),
        "results": [result.model_dump() for result in header.results],
        "remarks": header.remarks,
    }


def _skipped(skipped: Skipped) -> dict[str, Any]:
    race = skipped.race or Race(skipped.id, None, ())
    return skipped.figures | {
        "distance": race.distance,
        "facts": race.facts.model_dump(mode="json"),
        "results": [result.model_dump() for result in race.results],
        "remarks": sentences(race.remarks),
    }
