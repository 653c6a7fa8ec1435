"""`export`: a replay as a GIF, an MP4, a still or a CSV."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.commands.common import Force, Json, report, reporting
from game.recordings.replay_file import load_replay, load_rink_replay
from game.settings.shot import Shot
from game.support.errors import UserError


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
    lane: Annotated[
        int | None,
        typer.Option(metavar="N", help="Show this skater's charts, and the notes about them."),
    ] = None,
    camera: Annotated[
        Shot, typer.Option(case_sensitive=False, help="`follow` stays with the skater of --lane.")
    ] = Shot.RINK,
    highlights: Annotated[
        bool, typer.Option("--highlights", help="Only the start, passes, incidents and finish.")
    ] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a replay as .gif, .mp4, .png or .csv, by OUT's ending."""
    from game.ui.film.export import export as exporting
    from game.ui.film.export import export_highlights
    from game.ui.views.look import Look

    seat = None if lane is None else load_rink_replay(file).header.seat_of(lane)
    display, look = context.obj.config.display, Look(seat, camera)
    if not highlights:
        steps = exporting(load_replay(file), out, display, start, end, force, look)
    elif start is None and end is None:
        steps = export_highlights(load_rink_replay(file), out, display, look, force)
    else:
        raise UserError("--highlights chooses its own moments, so it takes no --from or --to")
    with closing(steps), reporting("Exporting") as progress:
        for share in steps:
            progress(share)
    report({"file": str(out), "bytes": out.stat().st_size}, as_json)
