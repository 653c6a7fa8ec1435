"""Reads from an MP4 or MOV file which stretches of a track are shown, and how it is rotated.

An editor that cuts without re-encoding keeps all frames, and stores an "edit list" of the stretches
to show. The file is a tree of "boxes", each with a size and a four-letter name.
"""

import math
import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from game.support.errors import UserError

MAX_EDITS = 1000
MAX_BOXES = 10_000  # that are searched to find one
FIXED_POINT_ONE = 0x10000

Span = tuple[int, int]  # the offsets at which a box's content begins and ends


class Edit(NamedTuple):
    """A stretch that is shown. By default it is the whole track."""

    start: float = -math.inf  # s of the track's own clock
    end: float = math.inf
    shift: float = 0.0  # s from that clock to the one that all tracks share


class Orientation(NamedTuple):
    """The steps that make the picture upright, in this order."""

    transposed: bool = False
    mirrored: bool = False  # left to right
    flipped: bool = False  # top to bottom


class Track(NamedTuple):
    edits: tuple[Edit, ...] = (Edit(),)
    orientation: Orientation = Orientation()
    samples: int = 0  # how many frames its index lists


def tracks_of(path: Path) -> tuple[Track, Track]:
    """Return the first video track and the first sound track. An unreadable one is shown whole."""
    found: dict[bytes, Track] = {}
    with path.open("rb") as file:
        boxes = _Boxes(file)
        movie = boxes.find((0, path.stat().st_size), b"moov")
        for track in boxes.each(movie, b"trak"):
            kind = boxes.read(track, b"mdia", b"hdlr")[8:12]
            if kind in (b"vide", b"soun") and kind not in found:
                try:
                    found[kind] = _track(boxes, movie, track)
                except (struct.error, ZeroDivisionError):
                    found[kind] = Track()
    if any(len(track.edits) > MAX_EDITS for track in found.values()):
        raise UserError(f"{path}: is cut into more than the limit of {MAX_EDITS:,} parts")
    return found.get(b"vide", Track()), found.get(b"soun", Track())


class _Boxes:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def each(self, within: Span, name: bytes) -> Iterator[Span]:
        return (span for box_name, span in islice(self._all(within), MAX_BOXES) if box_name == name)

    def find(self, within: Span, *names: bytes) -> Span:
        """Follow a path of nested boxes. A missing box gives an empty span."""
        for name in names:
            within = next(self.each(within, name), (0, 0))
        return within

    def read(self, within: Span, *names: bytes) -> bytes:
        """Return up to the first 100 kB of the box at that path."""
        start, end = self.find(within, *names)
        self._file.seek(start)
        return self._file.read(min(end - start, 100_000))

    def _all(self, within: Span) -> Iterator[tuple[bytes, Span]]:
        start, end = within
        while start + 8 <= end:
            self._file.seek(start)
            head = self._file.read(16)
            size, head_size = int.from_bytes(head[:4]) or end - start, 8
            if size == 1:
                size, head_size = int.from_bytes(head[8:]), 16
            if not head_size <= min(size, end - start):
                return
            yield head[4:8], (start + head_size, min(start + size, end))
            start += size


def _fields(content: bytes, narrow: str, wide: str) -> tuple[int, ...]:
    """Unpack a box with the `wide` format if it is of version 1, which has 64-bit times."""
    return struct.unpack_from(wide if content[:1] == b"\1" else narrow, content)


def _track(boxes: _Boxes, movie: Span, track: Span) -> Track:
    """Read a track's headers: `mvhd` is the movie's, `tkhd` the track's and `mdhd` its clock's."""
    movie_header, header = boxes.read(movie, b"mvhd"), boxes.read(track, b"tkhd")
    movie_rate, *movie_matrix = _fields(movie_header, ">12xI20x2i4x2i", ">20xI24x2i4x2i")
    matrix = _fields(header, ">40x2i4x2i", ">52x2i4x2i")
    (rate,) = _fields(boxes.read(track, b"mdia", b"mdhd"), ">12xI", ">20xI")
    samples = int.from_bytes(boxes.read(track, b"mdia", b"minf", b"stbl", b"stsz")[8:12])
    edits = _edits(boxes.read(track, b"edts", b"elst"), movie_rate, rate) or [Edit()]
    # A fragmented file's edit list is written before its fragments are. It places the track in
    # time, but must not cut any of them off.
    if boxes.find(movie, b"mvex") != (0, 0):
        edits[-1] = edits[-1]._replace(end=math.inf)
        if not samples:
            edits = [Edit(shift=edits[0].shift)]
    combined = np.reshape(matrix, (2, 2)) / FIXED_POINT_ONE @ np.reshape(movie_matrix, (2, 2))
    return Track(tuple(edits), _orientation(combined), samples)


def _edits(content: bytes, movie_rate: int, rate: int) -> list[Edit]:
    """Parse an edit list. The rates are the ticks per second of the movie and of the track."""
    entry = struct.Struct(">Qqi" if content[:1] == b"\1" else ">Iii")
    count = min(int.from_bytes(content[4:8]), (len(content) - 8) // entry.size)
    edits: list[Edit] = []
    clock = 0.0
    for n in range(count):
        duration, first_tick, speed = entry.unpack_from(content, 8 + n * entry.size)
        # A stretch that is to be shown slowly is timed as it was filmed.
        length = duration / movie_rate * (speed / FIXED_POINT_ONE if speed > 0 else 1)
        if not duration and n == count - 1 and not edits:
            length = math.inf
        if first_tick >= 0 and length:  # a negative start is a pause
            start = first_tick / rate
            edits.append(Edit(start, start + length, clock - start))
        clock += length
    return edits


def _orientation(matrix: np.ndarray) -> Orientation:
    """Interpret a display matrix, which takes a point (x, y) to (ax + cy, bx + dy)."""
    (a, b), (c, d) = matrix.tolist()
    return Orientation(True, c < 0, b < 0) if abs(b) > abs(a) else Orientation(False, a < 0, d < 0)
