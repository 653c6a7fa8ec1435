"""A playlist: clips of replays, in the order in which a team is to see them at a meeting."""

import math
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.recordings.annotations import NOTE_SHOWN
from game.recordings.facts import Lane
from game.recordings.library import BIN, recordings
from game.recordings.markings import Note
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import load_header
from game.settings.camera_view import CameraView
from game.support import paths
from game.support.checked import MAX_LABEL_LENGTH, Checked, Label
from game.support.documents import load_document, save_document
from game.support.errors import UserError
from game.support.files import free_name, locked, path_as_text, path_of_text, slug

SUFFIX = ".playlist"
MAX_CLIPS = 500
CHANGED_ELSEWHERE = "Another window has changed this playlist. Open it again."

Seconds = Annotated[float, Field(ge=0, le=1e4)]  # after the start gun


class MissingFile(UserError):
    """A replay or a video cannot be found. `key` is the replay's id or the video's fingerprint."""

    def __init__(self, words: str, key: str, is_video: bool = False) -> None:
        super().__init__(words)
        self.key, self.is_video = key, is_video


class Reference(Checked):
    """A replay is identified by its id. `file` only says where to look first."""

    id: Label
    file: str  # relative to the playlist's folder


class SecondRace(Checked):
    """A race that is shown beside the clip's own."""

    race: Reference
    lane: Lane
    by_place: bool = False  # keep the two races in step by distance skated, and not by time


class Clip(Checked):
    race: Reference
    start: Seconds
    end: Seconds
    title: Label = ""
    note: Label = ""  # for the team
    own_note: Label = ""  # for the coach alone
    camera: CameraView = CameraView.PACK
    lane: Lane | None = None  # of the skater that the clip is about
    speed: float = Field(default=1.0, ge=0.1, le=4)
    ask_at: Seconds | None = None  # where it stops to ask "what would you do?"
    with_notes: bool = True  # show the replay's own notes about that skater
    with_video: bool = False
    second: SecondRace | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.end <= self.start:
            raise ValueError("a clip must end after it begins")
        if self.ask_at is not None and not self.start <= self.ask_at < self.end:
            raise ValueError("the question must come within the clip")
        return self

    def notes_in(self, header: Header) -> list[Note]:
        """Return the notes of the replay that the team may see."""
        return header.notes_about(self.lane) if self.lane and self.with_notes else []

    @classmethod
    def of(
        cls, replay: Replay, path: Path, playlist: Path, start: float, end: float, seat: int | None
    ) -> Self:
        """Make a clip of that range, titled with the skater's name and the lap."""
        header = replay.header
        skater = replay.states[replay.tick_at((start + end) / 2)[0]]
        lap = header.lap_number(
            skater["progress"].max() if seat is None else skater["progress"][seat]
        )
        who = header.title if seat is None else header.entries[seat].name
        return cls.from_user_values(
            race=reference_to(path, header, playlist),
            start=math.floor(start * 10 + 1e-6) / 10,
            end=math.ceil(end * 10 - 1e-6) / 10,
            title=f"{who}, lap {lap}"[:MAX_LABEL_LENGTH],
            lane=None if seat is None else header.lanes[seat],
        )


class Playlist(Checked):
    format: Literal["inside-line-playlist"] = "inside-line-playlist"
    version: int = 1
    name: Label
    clips: tuple[Clip, ...] = Field(default=(), max_length=MAX_CLIPS)


def load_playlist(file: Path) -> Playlist:
    return load_document(file, Playlist, "a playlist")


def new_playlist_path(name: str) -> Path:
    return free_name(paths.PLAYLISTS, slug(name)[:50], SUFFIX)


def new_playlist(name: str) -> Path:
    save_document(Playlist(name=name), file := new_playlist_path(name))
    return file


def change_playlist(file: Path, change: Callable[[Playlist], Playlist]) -> Playlist:
    with locked(file):
        playlist = change(load_playlist(file))  # read again, as it may have changed
        save_document(playlist, file, overwrite=True)
    return playlist


def add_clip(file: Path, clip: Clip) -> Playlist:
    return change_playlist(
        file, lambda playlist: playlist.with_changes(clips=(*playlist.clips, clip))
    )


def reference_to(replay: Path, header: Header, playlist: Path) -> Reference:
    with suppress(ValueError):  # on Windows, two drives have no relative path
        replay = Path(os.path.relpath(replay, playlist.parent))
    return Reference(id=header.id, file=path_as_text(replay))


def file_of(race: Reference, playlist: Path) -> Path:
    """Find a replay: at its old path, or else in the library, beside the playlist or in the bin."""
    named = Path(os.path.normpath(playlist.parent / path_of_text(race.file)))
    with suppress(UserError):
        if os.path.isfile(named) and load_header(named).id == race.id:  # noqa: PTH113 (long names)
            return named
    for folder in (paths.REPLAYS, playlist.parent, paths.REPLAYS / BIN):
        for found in recordings(folder):
            if found.header and found.header.id == race.id:
                return found.path
    raise MissingFile(f"{named.name} is no longer there", race.id)


def skaters_notes(clip: Clip, playlist: Path) -> list[str]:
    """Return the texts of the replay's notes that are shown during the clip."""
    with suppress(UserError):
        header = load_header(file_of(clip.race, playlist))
        notes = clip.notes_in(header) if isinstance(header, Header) else []
        return [note.text for note in notes if clip.start - NOTE_SHOWN < note.time <= clip.end]
    return []
