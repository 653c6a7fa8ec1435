"""`import`: a replay for each race of a split sheet."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import AsRaces, DefaultDistance, Json
from game.commands.output import print_json, progress_bar
from game.commands.reading import (
    ResultSheetOptions,
    column_warnings,
    columns_json,
    file_remarks,
    open_with_progress,
    refuse_training,
)
from game.readers.skipped import Skipped, split_skipped
from game.readers.source import check_answers, save_answers
from game.sport.race import Race
from game.sport.remarks import Remark, sentence, sentences
from game.sport.words import summary

if TYPE_CHECKING:
    from game.rebuild.saving import ImportedReplay


@expand_option_groups
def import_sheet(
    context: Context,
    sheet: Path,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the replays.")],
    distance: DefaultDistance = None,
    as_races: AsRaces = False,
    *,
    options: ResultSheetOptions,
    force: Annotated[
        bool, typer.Option("--force", help="Rebuild unchanged races too. Notes are kept.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Rebuild the races of a split sheet, or of measured positions, as replays."""
    from game.rebuild.importing import no_usable_race_error, races_in
    from game.rebuild.saving import write_races

    hints = options.hints()
    source = open_with_progress(sheet, hints)
    if not as_races:
        refuse_training(source)
    found = races_in(source, context.obj.config, distance)
    check_answers(source, hints, found.columns)
    writing = write_races(found.races, source.stem, out, context.obj.config, force)
    with progress_bar() as progress:
        outcomes = progress.track(writing, len(found.races), description="Rebuilding")
        imported, skipped = split_skipped(outcomes)
    if not imported and not any(each.race for each in skipped):
        raise no_usable_race_error(source.name, skipped, found.questions)
    save_answers(source, hints, found.columns)

    if as_json:
        races = {"races": [*map(_imported_json, imported)]}
        others = {"skipped": [*map(_skipped_json, skipped)], "remarks": file_remarks(found)}
        print_json(races, others, columns_json(source, found.columns))
        return
    _print(imported, skipped)
    for line in (*column_warnings(source, found.columns), *file_remarks(found)):
        print(line)
    changes = Counter(race.change for race in imported)
    repeats = [f"{changes[word]} {word}" for word in ("corrected", "unchanged") if changes[word]]
    print(", ".join([f"{changes['new']} imported", *repeats, f"{len(skipped)} skipped"]))


def _print(imported: list[ImportedReplay], skipped: list[Skipped]) -> None:
    printed: set[Remark] = set()

    def print_remarks(race: Race) -> None:
        """A remark on the sheet's columns comes with every race, but is printed only once."""
        for remark in race.remarks:
            if remark not in printed:
                print(f"  {sentence(remark)}")
            if remark.kind.topic == "sheet":
                printed.add(remark)

    for race in imported:
        change = "" if race.change == "new" else f" ({race.change})"
        print(f"{race.id}: {race.header.distance} m, {race.path}{change}")
        print_remarks(race.header.race)
    for each in skipped:
        print(f"Skipped {each.id}: {each.reason}")
        if each.race:
            print(f"  Its result: {summary(each.race)}")
            print_remarks(each.race)


def _imported_json(race: ImportedReplay) -> dict[str, Any]:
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


def _skipped_json(skipped: Skipped) -> dict[str, Any]:
    race = skipped.race or Race(skipped.id, None, ())
    return skipped.figures | {
        "distance": race.distance,
        "facts": race.facts.model_dump(mode="json"),
        "results": [result.model_dump() for result in race.results],
        "remarks": sentences(race.remarks),
    }
