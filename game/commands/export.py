"""`export`: a replay as a GIF, an MP4, a still or a CSV."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import Force, Json, report, reporting
from game.records.replay_file import load_replay


def export(
    context: typer.Context,
    file: Path,
    out: Path,
    start: Annotated[
        float | None, typer.Option("--from", metavar="S", help="Seconds from the gun.")
    ] = None,
    end: Annotated[
        float | None, typer.Option("--to", metavar="S", help="Seconds from the gun.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a replay as .gif, .mp4, .png or .csv, by OUT's ending."""
    from game.ui.export import export as exporting

    steps = exporting(load_replay(file), out, context.obj.config.display, start, end, force)
    with closing(steps), reporting("Exporting") as progress:
        for share in steps:
            progress(share)
    report({"file": str(out), "bytes": out.stat().st_size}, as_json)
