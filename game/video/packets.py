"""Reads the timestamps of a video's compressed frames, or packets, without decoding them."""

import re
from array import array
from contextlib import closing
from typing import NamedTuple

import numpy as np

from game.support.errors import UserError
from game.support.parallel import Progress
from game.video.decoder import Decoder, VideoFile

MAX_FRAMES = 2_000_000  # over two hours at 240 a second
KEY_FRAME, CORRUPT = 1, 2  # ffmpeg's flags
LONGEST_GAP = 60  # s in a camcorder's file; a longer one is between two recordings
MAX_STALLED = 5  # packets in a camcorder's file whose clock does not move on

# A row of ffmpeg's framecrc format: stream, DTS, PTS, duration, size, checksum and flags.
# A timestamp that is missing has 19 digits, and matches nothing.
_ROW = re.compile(rb"0, *(-?\d{1,18}), *(-?\d{1,18}), *\S+, *(\d+), \w+(?:, F=(\w+))?")
_CLOCK = re.compile(rb"#tb 0: ([1-9]\d*)/([1-9]\d*)")


class Packets(NamedTuple):
    """The packets in the order of decoding."""

    dts: np.ndarray  # ticks at which each is decoded
    pts: np.ndarray  # ticks at which each is shown
    is_key: np.ndarray  # whether decoding can begin there
    tick: float  # s, the unit of the timestamps


def packets_of(file: VideoFile, expected: int, progress: Progress) -> Packets:
    """Read all packets. Fewer than `expected` means that the file is cut short."""
    rows, tick, passed, size = array("q"), 0.0, 0, file.path.stat().st_size
    options = ("-map", "0:V:0", "-c", "copy", "-copyinkf", "-f", "framecrc")
    with closing(Decoder(file, (), options)) as decoder:
        for line in decoder.output:
            if row := _ROW.match(line):
                rows.extend((int(row[1]), int(row[2]), int(row[4], 16) if row[4] else KEY_FRAME))
                progress((passed := passed + int(row[3])) / size)
                if len(rows) > 3 * MAX_FRAMES:
                    raise too_many_frames(file)
            elif clock := _CLOCK.match(line):
                tick = int(clock[1]) / int(clock[2])
    dts, pts, flags = np.array(rows).reshape(-1, 3).T
    # A camcorder's file needs no index, so what there is of it can be shown.
    is_broken = not file.is_transport_stream and (flags & CORRUPT).any()
    if is_broken or not tick or len(pts) < max(expected, 1):
        raise UserError(
            f"{file.path}: the video is cut short or damaged; copy it from the phone again"
        )
    # Where the timestamps jump back, ffmpeg repeats the last one until they have caught up.
    steps = np.diff(dts)
    jumps = (steps <= 1).sum() > MAX_STALLED or (steps * tick > LONGEST_GAP).any()
    if file.is_transport_stream and jumps:
        raise UserError(
            f"{file.path}: its clock jumps, so it is damaged or joins several recordings; "
            "open the camcorder's own files one by one"
        )
    return Packets(dts, pts, flags & KEY_FRAME != 0, tick)


def too_many_frames(file: VideoFile) -> UserError:
    return UserError(f"{file.path}: has more than the limit of {MAX_FRAMES:,} frames")
