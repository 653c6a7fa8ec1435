"""What is kept about each video that has been opened: where it lies, and its marks.

It is kept in the user's own folder, so that neither the video nor a replay needs to hold it.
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
from game.support.files import editing, path_as_text, path_of_text
from game.video.marks import MarkedRace
from game.video.old_marks import on_same_pictures
from game.video.video import Video, fingerprint_of

Races = tuple[MarkedRace, ...]  # in order of their guns


class KnownVideo(Checked):
    format: Literal["inside-line-video"] = "inside-line-video"
    version: int = 2
    path: str
    races: Races = Field(default=(), max_length=500)
    on_old_clock: bool = False  # they are of format 1, and their video has not been opened since

    @property
    def last_seen_at(self) -> Path:
        return path_of_text(self.path)


def load_known(file: Path) -> KnownVideo:
    migrations = {1: lambda fields: fields.update(on_old_clock=True)}
    return load_document(file, KnownVideo, "the marks of a video", migrations)


def _file_of(fingerprint: str) -> Path:
    return paths.VIDEOS / f"{fingerprint}{SUFFIX}"


def known_as(fingerprint: str) -> KnownVideo | None:
    return load_known(file) if (file := _file_of(fingerprint)).exists() else None


def every_known() -> dict[str, KnownVideo]:
    """By fingerprint, the latest first."""
    found = {}
    with suppress(OSError):
        for file in sorted(paths.VIDEOS.glob(f"*{SUFFIX}"), key=lambda f: -f.stat().st_mtime):
            with suppress(UserError):
                found[file.stem] = load_known(file)
    return found


def place_of(fingerprint: str) -> Path | None:
    """None if it has moved or changed, or was never opened here."""
    if known := known_as(fingerprint):
        with suppress(UserError):
            if fingerprint_of(known.last_seen_at) == fingerprint:
                return known.last_seen_at
    return None


def keep(video: Video, change: Callable[[Races], Races] = lambda races: races) -> Races:
    """Notes where it lies, and changes its marks. Returns them as they are now."""
    file = _file_of(video.fingerprint)
    with editing(file):
        known = known_as(video.fingerprint)  # afresh, since another copy of the app may have it
        before = known.races if known else ()
        if known and known.on_old_clock:
            before = on_same_pictures(before, video)
        races = sorted(change(before), key=lambda race: race.gun)
        kept = KnownVideo.checked(path=path_as_text(video.path), races=tuple(races))
        if kept != known:
            save_document(kept, file, overwrite=True)
    return kept.races
