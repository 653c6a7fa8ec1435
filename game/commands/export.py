"""`export`: a replay as a GIF, an MP4, a still or a CSV, or a playlist as an MP4."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from game.commands.context import Context
from game.commands.options import Force, Json
from game.commands.output import report, showing_progress
from game.meeting.playlist import SUFFIX as PLAYLIST
from game.meeting.playlist import MissingFile, load_playlist
from game.recordings.replay import Replay
from game.recordings.replay_file import load_replay, load_rink_replay
from game.season.squad import default_seat
from game.settings.camera_view import CameraView
from game.settings.config import Display
from game.support.errors import UserError
from game.support.files import check_free
from game.ui.sound.effects import RATE
from game.video.player import Footage, Player
from game.video.video import open_video


def export(
    context: Context,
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
        CameraView | None,
        typer.Option(
            case_sensitive=False,
            help="`follow` stays with the skater of --lane. It is the default with --thinking, "
            "and otherwise `rink` is.",
        ),
    ] = None,
    thinking: Annotated[
        bool, typer.Option("--thinking", help="Show the agent's options for that skater.")
    ] = False,
    shape: Annotated[
        Literal["wide", "phone"],
        typer.Option(help="`phone` is upright, and follows the skater of --lane."),
    ] = "wide",
    highlights: Annotated[
        bool, typer.Option("--highlights", help="Only the start, passes, incidents and finish.")
    ] = False,
    video: Annotated[
        Path | None, typer.Option(metavar="CLIP", help="A phone's video, to show beside the race.")
    ] = None,
    gun: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds of that video at the gun.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a replay as .gif, .mp4, .png or .csv, by OUT's ending; or a playlist as .mp4."""
    from game.coaching.thinking import Thinker
    from game.ui.film.export import export as export_replay
    from game.ui.film.export import export_highlights
    from game.ui.views.look import Look

    check_free(out, force)
    sources = (each for each in (video, file) if each and each.exists())
    if out.exists() and any(map(out.samefile, sources)):
        raise UserError(f"{out}: is what is being read; choose another name")
    display = context.obj.config.display
    upright = shape == "phone"
    if upright and (
        video or camera not in (None, CameraView.FOLLOW) or out.suffix.lower() == ".csv"
    ):
        raise UserError(
            "--shape phone follows one skater, so it takes no --video, --camera or .csv"
        )
    if file.suffix.lower() == PLAYLIST:
        if upright:
            raise UserError("--shape phone is for one race; give its replay, with --from and --to")
        own_camera = camera not in (None, CameraView.RINK)
        if highlights or thinking or own_camera or {start, end, lane, video, gun} != {None}:
            raise UserError("a playlist has its own ranges, cameras and videos, so it takes none")
        steps = _playlist(file, out, display, force)
    elif highlights and (start is not None or end is not None):
        raise UserError("--highlights chooses its own moments, so it takes no --from or --to")
    elif thinking and (video or out.suffix.lower() == ".csv"):
        raise UserError("--thinking is drawn on a race alone, so it takes no --video and no .csv")
    else:
        camera = camera or (CameraView.FOLLOW if thinking else CameraView.RINK)
        needs_rink = upright or highlights or thinking or lane is not None or video
        replay = load_rink_replay(file) if needs_rink else load_replay(file)
        if gun is not None and video is None:
            raise UserError("--gun is a time of a video, so it needs --video")
        look = Look(shot=camera)
        if isinstance(replay, Replay):
            seat = None if lane is None else replay.header.seat_of(lane)
            footage = _footage(replay, video, gun) if video else None
            seat = default_seat(replay.header) if upright and seat is None else seat
            thinker = Thinker() if thinking else None
            look = Look(seat, camera, footage=footage, thinker=thinker, upright=upright)
        if highlights and isinstance(replay, Replay):
            steps = export_highlights(replay, out, display, look, force)
        else:
            steps = export_replay(replay, out, display, start, end, force, look)
    with closing(steps), showing_progress("Exporting") as progress:
        for share in steps:
            progress(share)
    report({"file": str(out), "bytes": out.stat().st_size}, as_json)


def _playlist(file: Path, out: Path, display: Display, force: bool) -> Generator[float, None, None]:
    from game.meeting.segments import segments_of
    from game.ui.film.meeting import export_meeting

    try:
        return export_meeting(segments_of(load_playlist(file), file), out, display, force)
    except MissingFile as missing:
        raise UserError(f"{missing}. In the window you can find it, or go on without it") from None


def _footage(replay: Replay, path: Path, gun: float | None) -> Footage:
    """Open the video. Without `gun`, take the time that the replay has stored for this video."""
    linked, video = replay.header.video, open_video(path)
    if gun is None and linked and linked.fingerprint == video.fingerprint:
        gun = linked.gun
    if gun is None:
        raise UserError("--video needs --gun: the seconds of the video at which the gun goes")
    if not 0 <= gun < video.duration:
        raise UserError(f"--gun {gun:g}: the video runs from 0 to {video.duration:.1f} s")
    return Footage(Player(video, RATE), gun)
