"""`import`: a replay for each race of a split sheet."""

from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import Force, Json, Setting, progress_bar, report
from game.readers.formats import read_tables


def import_sheet(
    context: typer.Context,
    sheet: Path,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the replays.")],
    distance: Annotated[
        int | None, typer.Option(metavar="M", help="For races that give none.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Rebuild the races of a split sheet, or of measured positions, as replays."""
    from game.records.importing import file_names, nothing_usable, parted, races_in, write_races

    setting: Setting = context.obj
    races = races_in(read_tables(sheet), str(sheet), setting.config, distance)
    writing = write_races(races, file_names(races, sheet.stem, out), force)
    with progress_bar() as progress:
        imported, skipped = parted(progress.track(writing, len(races), description="Rebuilding"))
    if not imported:
        raise nothing_usable(str(sheet), skipped)

    if as_json:
        rows = [
            {
                "id": race.id,
                "file": str(race.path),
                "distance": race.header.distance,
                "results": [result.model_dump() for result in race.header.results],
                "remarks": race.header.remarks,
            }
            for race in imported
        ]
        report({"races": rows, "skipped": [vars(race) for race in skipped]}, True)
        return
    for race in imported:
        print(f"{race.id}: {race.header.distance} m, {race.path}")
        for remark in race.header.remarks:
            print(f"  {remark}")
    for fault in skipped:
        print(f"Skipped {fault.id}: {fault.reason}")
    print(f"{len(imported)} imported, {len(skipped)} skipped")
