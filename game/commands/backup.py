"""The commands `backup` and `restore`, which take all of a user's work to another computer."""

from pathlib import Path
from typing import Annotated

import typer

from game.backup.contents import SETTINGS, SUFFIX
from game.commands.context import Context
from game.commands.options import Force, Json
from game.commands.output import check_suffix, print_json, showing_progress
from game.support import paths
from game.support.errors import UserError


def backup(context: Context, out: Path, force: Force = False, as_json: Json = False) -> None:
    """Write all your work to one .zip. It holds the athletes' profiles, so keep it private."""
    from game.backup.making import make_backup, summary_of, videos_of

    check_suffix(out, SUFFIX, force)
    with showing_progress("Backing up") as progress:
        contents = make_backup(out, force, context.obj.config_file, progress)
    if as_json:
        print_json(file=str(out), files=[*contents.files], videos=videos_of(contents))
        return
    print(f"Backed up {summary_of(contents)}: {out}")
    _print_videos("Videos are not in it. Copy these yourself:", videos_of(contents))


def restore(
    file: Path,
    keep: Annotated[
        bool, typer.Option("--keep", help="Where a file of yours differs, keep yours.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Where a file of yours differs, take the backup's.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Put a backup's work into your folders. Nothing is overwritten unasked."""
    from game.backup import restoring
    from game.backup.making import videos_of

    if keep and force:
        raise UserError("give either --keep or --force")
    with showing_progress("Restoring") as progress:
        done = restoring.restore(file, "keep" if keep else "replace" if force else "ask", progress)
    videos = videos_of(done.contents)
    if as_json:
        replaced_in = done.replaced_in and str(done.replaced_in)
        print_json(files=done.written, kept=done.kept, replaced_in=replaced_in, videos=videos)
        return
    print(done.words)
    if SETTINGS in done.written:
        print(f"To use your own settings, give --config {paths.OWN_SETTINGS}")
    _print_videos("Open each of these videos once, and its marks are found:", videos)


def _print_videos(heading: str, videos: list[str]) -> None:
    if videos:
        print(heading, *videos, sep="\n  ")
