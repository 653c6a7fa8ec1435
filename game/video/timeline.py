"""Works out which of a file's frames are shown, in what order and at what times."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.video.packets import Packets
from game.video.tracks import Edit

ROUNDING = 0.001  # s; a part's length is often rounded up to this, and so takes in one more frame


class Part(NamedTuple):
    """Frames that are consecutive both in the file and on screen. An uncut video has one part."""

    stamps: np.ndarray  # the timestamp of each frame, in ticks of the track's clock
    edit: Edit


class KeyFrames(NamedTuple):
    """The frames at which decoding can begin, in order."""

    stamps: np.ndarray
    seek_times: np.ndarray  # s that ffmpeg is asked for, to begin at each
    longest_gap: int  # frames from one to the next

    def seek_time(self, stamp: int) -> float | None:
        """Return where to seek to for the frame at `stamp`. None means the start of the file."""
        key = int(np.searchsorted(self.stamps, stamp, "right")) - 1
        return float(self.seek_times[key]) if key > 0 else None


def with_fields(stamps: np.ndarray, period: float) -> np.ndarray:
    """Return the timestamp of each field of interlaced frames, in half ticks.

    `period` is a frame's length in ticks. Fields that were stored separately have a timestamp
    already.
    """
    gaps = np.diff(stamps, append=2 * stamps[-1] - stamps[-2])
    second_fields = (2 * stamps + gaps)[gaps > 0.75 * period]
    return np.sort(np.concatenate([2 * stamps, second_fields]))


def parts_of(stamps: np.ndarray, tick: float, edits: Sequence[Edit]) -> Iterator[Part]:
    for n, edit in enumerate(edits, 1):
        end = edit.end - ROUNDING if n < len(edits) else edit.end
        first, last = np.searchsorted(stamps, [edit.start / tick - 0.5, end / tick - 0.5], "right")
        if first < last:
            yield Part(stamps[first:last], edit)


def times_of(parts: Sequence[Part], tick: float) -> np.ndarray:
    """Return the seconds from the first frame to each frame."""
    first = parts[0]
    return np.concatenate(
        [(p.stamps - first.stamps[0]) * tick + (p.edit.shift - first.edit.shift) for p in parts]
    )


def key_frames_of(packets: Packets, by_dts: bool, per_tick: int) -> KeyFrames:
    """List the key frames. `by_dts` is for a file with no index, where a seek lands on any frame.
    `per_tick` is 2 if timestamps are in half ticks, and otherwise 1."""
    keys = np.flatnonzero(packets.is_key)
    pts, dts = packets.pts[keys], packets.dts[keys]
    # An index is searched by DTS, so the time that is asked for must be before the next one's.
    asked = dts if by_dts else np.minimum(pts, np.append(dts[1:] - 1, pts[-1:]))
    order, gaps = np.argsort(pts), np.diff(keys, prepend=0, append=len(packets.pts))
    seek_times = (asked[order] + 0.5) * packets.tick
    return KeyFrames(per_tick * pts[order], seek_times, per_tick * int(gaps.max()))
