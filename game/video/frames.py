"""Any frame of a video, by its number. Only the last few are held in memory."""

import queue
import re
from collections.abc import Generator
from contextlib import closing

import numpy as np

from game.sport.words import clock_text
from game.support.errors import UserError
from game.video.decoder import Decoder, from_time
from game.video.video import Video

HELD = 72  # frames, of 2.8 MB at most
BEHIND = 36  # frames that are decoded at once when going backwards
READ_THROUGH = 48  # frames; a longer way is quicker from a key frame

_STAMP = re.compile(r"\[Parsed_showinfo_\d+ @ \w+\] \[info\] n: *\d+ pts: *(-?\d+)")


class Frames:
    """`held` may be read from any thread, but only one at a time may call `read`."""

    def __init__(self, video: Video) -> None:
        self.video = video
        self.held: dict[int, bytes] = {}  # RGB, row by row
        self._stream: Generator[tuple[int, bytes], None, None] | None = None
        self._next = 0  # that the stream gives

    def read(self, frame: int) -> bytes:
        if frame in self.held:
            return self.held[frame]
        if not (self._stream and 0 <= frame - self._next <= READ_THROUGH):
            self.close()
            backwards = any(frame + n in self.held for n in range(1, BEHIND))
            self._stream = _frames_from(self.video, max(frame - BEHIND * backwards, 0))
        for number, pixels in self._stream:
            self._next, self.held[number] = number + 1, pixels
            if len(self.held) > HELD:
                del self.held[max(self.held, key=lambda each: abs(each - frame))]
            if number >= frame:
                break
        else:
            self.close()
        if frame not in self.held:
            when = clock_text(self.video.times[frame], 1)
            fault = f"is damaged at {when}" if self.video.path.exists() else "is no longer there"
            raise UserError(f"{self.video.path}: the video {fault}")
        return self.held[frame]

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None


def _frames_from(video: Video, first: int) -> Generator[tuple[int, bytes], None, None]:
    """Each is told by its own timestamp, so a frame that is lost shifts none of the others."""
    stamp, (width, height) = int(video.stamps[first]), video.size
    key = int(np.searchsorted(video.key_stamps, stamp, "right")) - 1
    start = (video.key_stamps[key] + 0.5) * video.tick if key > 0 else 0
    before = ("-copyts", "-noaccurate_seek", *from_time(start))
    filters = f"trim=start_pts={stamp},scale={width}:{height}:flags=bilinear,showinfo=checksum=0"
    after = ("-map", "0:V:0", "-vf", filters, "-fps_mode", "passthrough", "-enc_time_base", "demux")
    after_all = (*after, "-threads", "1", "-pix_fmt", "rgb24", "-f", "rawvideo")
    stamps: queue.SimpleQueue[int | None] = queue.SimpleQueue()

    def hear(line: str) -> None:
        if found := _STAMP.match(line):
            stamps.put(int(found[1]))
        elif not line:
            stamps.put(None)

    with closing(Decoder(video.path, before, after_all, hear)) as decoder:
        while len(pixels := decoder.output.read(3 * width * height)) == 3 * width * height:
            if (own := stamps.get()) is None:
                return
            yield int(np.searchsorted(video.stamps, own)), pixels
