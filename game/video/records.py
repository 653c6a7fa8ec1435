"""Stores the path and the marks of each video that the user has opened.

They are kept in the user's data folder, so that neither the video nor a replay must hold them.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import Field

from game.support import paths
from game.support.checked import Checked
from game.support.documents import SUFFIX, load_document, save_document
from game.support.errors import UserError
from game.support.files import locked, path_as_text, path_of_text
from game.video.marks import MarkedRace
from game.video.old_marks import convert_old_marks
from game.video.video import Video, fingerprint_of

Races = tuple[MarkedRace, ...]  # in order of their start times


class VideoRecord(Checked):
    format: Literal["inside-line-video"] = "inside-line-video"
    version: int = 2
    path: str
    races: Races = Field(default=(), max_length=500)
    on_old_clock: bool = False  # the marks are of format 1, and have not been converted yet

    @property
    def last_seen_at(self) -> Path:
        return path_of_text(self.path)


def load_known(file: Path) -> VideoRecord:
    migrations = {1: lambda fields: fields.update(on_old_clock=True)}
    return load_document(file, VideoRecord, "the marks of a video", migrations)


def _file_of(fingerprint: str) -> Path:
    return paths.VIDEOS / f"{fingerprint}{SUFFIX}"


def video_record(fingerprint: str) -> VideoRecord | None:
    return load_known(file) if (file := _file_of(fingerprint)).exists() else None


def all_video_records() -> dict[str, VideoRecord]:
    """Return the records by fingerprint, the most recently changed first."""
    found = {}
    with suppress(OSError):
        for file in sorted(paths.VIDEOS.glob(f"*{SUFFIX}"), key=lambda f: -f.stat().st_mtime):
            with suppress(UserError):
                found[file.stem] = load_known(file)
    return found


def video_path(fingerprint: str) -> Path | None:
    """Return the video's path, or None if it has moved or changed, or was never opened here."""
    if known := video_record(fingerprint):
        with suppress(UserError):
            if fingerprint_of(known.last_seen_at) == fingerprint:
                return known.last_seen_at
    return None


def update_video_record(
    video: Video, change: Callable[[Races], Races] = lambda races: races
) -> Races:
    """Save the video's path, apply `change` to its marked races, and return them."""
    file = _file_of(video.fingerprint)
    with locked(file):
        known = video_record(video.fingerprint)  # another copy of the app may have changed it
        before = known.races if known else ()
        if known and known.on_old_clock:
            before = convert_old_marks(before, video)
        races = sorted(change(before), key=lambda race: race.gun)
        kept = VideoRecord.from_user_values(path=path_as_text(video.path), races=tuple(races))
        if kept != known:
            save_document(kept, file, overwrite=True)
    return kept.races
