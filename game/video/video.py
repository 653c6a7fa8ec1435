"""Opens a video, and finds its size and the time of each frame. The file is never written."""

import datetime
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.support.errors import UserError
from game.support.parallel import Progress
from game.video import packets
from game.video.dates import date_of
from game.video.decoder import VideoFile, video_file
from game.video.probing import Hdr, first_stamps, probe, tags_of
from game.video.timeline import KeyFrames, Part, key_frames_of, parts_of, times_of, with_fields
from game.video.tracks import Edit, Orientation, Track, tracks_of

MAX_SIZE = 1280, 720  # px on the long and the short side; larger frames are scaled down
FINGERPRINT_BYTES = 1_000_000  # read from each end of the file
MAX_DURATION = 1e6  # s, which is as late as a mark can be
MIN_SLOW_MOTION = 3.5  # a smaller factor may be only a frame rate that drops in poor light


@dataclass(frozen=True, eq=False)
class Video:
    """An opened video. In an interlaced one, each field (half picture) counts as a frame."""

    file: VideoFile
    fingerprint: str  # identifies the video even if it is renamed
    size: tuple[int, int]  # px of the frames as they are handed out, upright
    orientation: Orientation
    hdr: Hdr | None
    field_gap: float  # ticks from one field to the next, or 0 if it is not interlaced
    parts: tuple[Part, ...]
    key_frames: KeyFrames
    tick: float  # s, the unit of the timestamps
    times: np.ndarray  # real seconds from the first frame to each
    slowed: float  # the slow-motion factor, or 1
    sound_edits: tuple[Edit, ...]  # shifted to the clock of `times`; none if it is silent
    date: datetime.date | None

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def has_sound(self) -> bool:
        return bool(self.sound_edits)

    @property
    def duration(self) -> float:
        return float(self.times[-1])

    def frame_at(self, time: float) -> int:
        """Return the last frame at or before `time` [s], allowing for times rounded to 0.1 ms."""
        return max(int(np.searchsorted(self.times, time + 1e-4, "right")) - 1, 0)

    def stepped(self, time: float, steps: int) -> float:
        """Return the time [s] of the frame that is `steps` after the one at `time`."""
        return float(self.times[min(max(self.frame_at(time) + steps, 0), len(self.times) - 1)])

    def frame_gap(self, time: float) -> float:
        """Return the longer of the gaps [s] before and after the frame at `time` [s]."""
        frame = self.frame_at(time)
        return float(np.diff(self.times[max(frame - 1, 0) : frame + 2]).max())


def fingerprint_of(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: is not a file")
        size = path.stat().st_size
        with path.open("rb") as file:
            head = file.read(FINGERPRINT_BYTES)
            file.seek(max(size - FINGERPRINT_BYTES, 0))
            return hashlib.sha256(b"%d" % size + head + file.read()).hexdigest()[:32]
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None


def open_video(path: Path, progress: Progress = lambda _: None) -> Video:
    fingerprint = fingerprint_of(path)
    try:
        return _opened(video_file(path), fingerprint, progress)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None


def _opened(file: VideoFile, fingerprint: str, progress: Progress) -> Video:
    found, tags = probe(file), tags_of(file)
    track, sound = (Track(), Track()) if file.is_transport_stream else tracks_of(file.path)
    stored = packets.packets_of(file, track.samples, progress)
    stamps, field_gap = _stamps_of(file, stored.pts, found.interlaced)
    per_tick = 2 if field_gap else 1
    tick = stored.tick / per_tick
    parts = tuple(parts_of(stamps, tick, track.edits))
    count = sum(len(part.stamps) for part in parts)
    if count < 2:
        raise UserError(f"{file.path}: holds a single picture, and no video")
    if count > packets.MAX_FRAMES:
        raise packets.too_many_frames(file)
    times = times_of(parts, tick)
    if times[-1] > MAX_DURATION:
        raise UserError(f"{file.path}: its clock is damaged; copy it from the phone again")
    slowed = _slow_motion_factor(tags, times)
    start = float(parts[0].stamps[0] * tick + parts[0].edit.shift)
    sound_edits = sound.edits if found.has_sound and slowed == 1 else ()
    return Video(
        file=file._replace(path=file.path.absolute()),
        fingerprint=fingerprint,
        size=_scaled_down(found.size[::-1] if track.orientation.transposed else found.size),
        orientation=track.orientation,
        hdr=found.hdr,
        field_gap=field_gap,
        parts=parts,
        key_frames=key_frames_of(stored, file.is_transport_stream, per_tick),
        tick=tick,
        times=times / slowed,
        slowed=slowed,
        sound_edits=tuple(edit._replace(shift=edit.shift - start) for edit in sound_edits),
        date=date_of(file, tags),
    )


def _stamps_of(file: VideoFile, pts: np.ndarray, interlaced: bool) -> tuple[np.ndarray, float]:
    """Return the frames' sorted timestamps and `field_gap`. Interlaced video uses half ticks."""
    decoded = np.unique(first_stamps(file) if interlaced or file.is_transport_stream else [])
    stamps = np.unique(pts)
    if file.is_transport_stream and len(decoded):  # it may begin between two key frames
        stamps = stamps[stamps >= decoded[0]]
    if not interlaced or min(len(decoded), len(stamps)) < 2:
        return stamps, 0.0
    period = float(np.diff(decoded).min())
    return with_fields(stamps, period), period


def _slow_motion_factor(tags: dict[str, str], times: np.ndarray) -> float:
    """Some Android phones stretch the timestamps of slow motion, and note the true rate."""
    taken_at = re.match(r"\d{1,4}\b", tags.get("com.android.capture.fps", ""))
    slowed = int(taken_at[0]) * float(np.median(np.diff(times))) if taken_at else 1.0
    return slowed if slowed >= MIN_SLOW_MOTION else 1.0


def _scaled_down(sides: tuple[int, int]) -> tuple[int, int]:
    scale = min(MAX_SIZE[0] / max(sides), MAX_SIZE[1] / min(sides), 1)
    return max(round(sides[0] * scale), 1), max(round(sides[1] * scale), 1)
