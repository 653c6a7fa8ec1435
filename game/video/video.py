"""A phone's video: its size, and when each frame was taken. The file is only ever read."""

import datetime
import hashlib
import re
from collections import deque
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np

from game.support.errors import UserError
from game.support.parallel import Progress
from game.video.decoder import Decoder

LARGEST = 1280, 720  # px to which frames are brought down, on the long and the short side
MOST_FRAMES = 2_000_000  # over two hours at 240 a second
MOST_PIXELS = 8192 * 4320
SAMPLED = 1_000_000  # bytes at each end of the file that make its fingerprint
LEAST_SLOWING = 3.5  # times; a smaller ratio may be a varying rate in poor light
KEY_FRAME, CUT_OFF = 1, 4  # ffmpeg's flags. A trimmed file keeps frames that are never shown


@dataclass(frozen=True, eq=False)
class Video:
    path: Path
    fingerprint: str  # tells it again under another name
    size: tuple[int, int]  # px of the frames as they are handed out, upright
    stamps: np.ndarray  # of each frame, in ticks of the file's clock
    key_stamps: np.ndarray  # of the frames at which decoding can begin
    tick: float  # s
    times: np.ndarray  # real seconds from the first frame to each
    slowed: float  # times, if the phone saved it as slow motion
    has_sound: bool
    date: datetime.date | None

    @property
    def duration(self) -> float:
        return float(self.times[-1])

    def frame_at(self, time: float) -> int:
        """The last at or before `time` [s]. Stored times are rounded to a tenth of a ms."""
        return max(int(np.searchsorted(self.times, time + 1e-4, "right")) - 1, 0)

    def stepped(self, time: float, steps: int) -> float:
        """The time [s] of the frame that many after the one at `time`."""
        return float(self.times[min(max(self.frame_at(time) + steps, 0), len(self.times) - 1)])

    def frame_gap(self, time: float) -> float:
        """Seconds between the frames around `time` [s]."""
        frame = self.frame_at(time)
        return float(np.diff(self.times[max(frame - 1, 0) : frame + 2]).max())


def fingerprint_of(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path}: is not a file")
        size = path.stat().st_size
        with path.open("rb") as file:
            head = file.read(SAMPLED)
            file.seek(max(size - SAMPLED, 0))
            return hashlib.sha256(b"%d" % size + head + file.read()).hexdigest()[:32]
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None


def open_video(path: Path, progress: Progress = lambda _: None) -> Video:
    fingerprint = fingerprint_of(path)
    size, about = _first_frame(path)
    stamps, flags, tick = _frames_of(path, progress)
    shown = np.unique(stamps[flags & CUT_OFF == 0])
    if len(shown) < 2:
        raise UserError(f"{path}: holds a single picture, and no video")
    times = (shown - shown[0]) * tick
    # Some Android phones stretch the timestamps of slow motion, and note the true rate.
    taken_at = re.search(r"com\.android\.capture\.fps *: *(\d{1,4})\b", about)
    slowed = int(taken_at[1]) * float(np.median(np.diff(times))) if taken_at else 1.0
    slowed = slowed if slowed >= LEAST_SLOWING else 1.0
    has_sound = slowed == 1 and bool(re.search(r"Stream #0:\d+.*: Audio: (?!none)", about))
    key_stamps = np.sort(stamps[flags & KEY_FRAME != 0])
    facts = tick, times / slowed, slowed, has_sound, _date_in(about)
    return Video(path.absolute(), fingerprint, size, shown, key_stamps, *facts)


def _first_frame(path: Path) -> tuple[tuple[int, int], str]:
    """Its size [px] once it is upright and brought down, and what ffmpeg says of the file."""
    log: list[str] = []
    after = ("-map", "0:V:0", "-frames:v", "1", "-vf", "scale=iw*sar:ih", "-c:v", "pgm")
    before = ("-max_pixels", str(MOST_PIXELS))
    with closing(Decoder(path, before, (*after, "-f", "image2pipe"), log.append)) as decoder:
        found = re.match(rb"P5\n(\d+) (\d+)\n", decoder.output.read())
    about = "".join(log)
    if not found:
        if "exceeds specified max pixel count" in about:
            raise UserError(f"{path}: its picture is larger than the limit of 8K")
        if "Audio:" in about and "Video:" not in about:
            raise UserError(f"{path}: holds sound, but no video")
        raise UserError(f"{path}: not an MP4 or MOV video, or damaged")
    sides = int(found[1]), int(found[2])
    scale = min(LARGEST[0] / max(sides), LARGEST[1] / min(sides), 1)
    return (max(round(sides[0] * scale), 1), max(round(sides[1] * scale), 1)), about


def _frames_of(path: Path, progress: Progress) -> tuple[np.ndarray, np.ndarray, float]:
    """Each one's timestamp and flags, and the seconds in a tick. Nothing is decoded."""
    stamps, flags, tick, passed, size = [], [], 0.0, 0, path.stat().st_size
    log: deque[str] = deque(maxlen=50)
    after = ("-map", "0:V:0", "-c", "copy", "-copyinkf", "-f", "framecrc")
    with closing(Decoder(path, ("-copyts",), after, log.append)) as decoder:
        for line in decoder.output:
            if clock := re.match(rb"#tb 0: (\d+/[1-9]\d*)", line):
                tick = float(Fraction(clock[1].decode()))
            elif row := re.match(rb"0, *\S+, *(-?\d+), *\S+, *(\d+), \w+(?:, F=(\w+))?", line):
                stamps.append(int(row[1]))
                flags.append(int(row[3], 16) if row[3] else KEY_FRAME)
                progress((passed := passed + int(row[2])) / size)
                if len(stamps) > MOST_FRAMES:
                    raise UserError(f"{path}: has more than the limit of {MOST_FRAMES:,} frames")
    if not (stamps and tick) or re.search("partial file|Packet corrupt", "".join(log)):
        raise UserError(f"{path}: the video is cut short or damaged; copy it from the phone again")
    return np.array(stamps), np.array(flags), tick


def _date_in(about: str) -> datetime.date | None:
    """On which it was filmed."""
    with suppress(ValueError, OverflowError, OSError):
        if stated := re.search(r"creation_time *: *(2\S+)", about):
            return datetime.datetime.fromisoformat(stated[1]).astimezone().date()
    return None
