"""A run of a video's frames, decoded in order."""

from collections.abc import Generator
from contextlib import closing

import numpy as np

from game.video.decoder import WITH_STAMPS, Decoder, by_header, from_time
from game.video.filters import filters_for
from game.video.video import Video

Pictures = Generator[tuple[int, bytes], None, None]  # a frame's number, and its RGB row by row

_RGB = ("-threads", "1", "-pix_fmt", "rgb24", "-f", "rawvideo")


class Run:
    def __init__(self, video: Video, frames: range) -> None:
        self.video, self.frames, self.stopped = video, frames, False
        self._decoder: Decoder | None = None

    def stop(self) -> None:
        """From any thread. Whoever reads `pictures` comes to the end."""
        self.stopped = True
        if decoder := self._decoder:
            decoder.stop()

    def pictures(self) -> Pictures:
        """Those that are damaged are left out. Closing it, or dropping it, ends the decoder."""
        first = 0  # the number of a part's first frame
        for part in self.video.parts:
            start, stop = max(self.frames.start - first, 0), max(self.frames.stop - first, 0)
            if len(stamps := part.stamps[start:stop]) and not self.stopped:
                yield from self._decoded(stamps, first + start)
            first += len(part.stamps)

    def _decoded(self, stamps: np.ndarray, first: int) -> Pictures:
        """Each is told by its own timestamp, so a frame that is lost shifts none of the others."""
        video, size = self.video, 3 * self.video.size[0] * self.video.size[1]
        slack = int(video.field_gap / 4)  # ticks; a second field's stamp is rounded in two ways
        before = from_time(video.key_frames.seek_time(stamps[0])) + by_header(video.file)
        filters = filters_for(video, int(stamps[0]) - slack, int(stamps[-1]) + slack + 1)
        after = ("-map", "0:V:0", "-vf", filters, *WITH_STAMPS, *_RGB)
        self._decoder = decoder = Decoder(video.file, before, after)
        with closing(decoder):
            while not self.stopped and (stamp := decoder.next_stamp()) is not None:
                if len(pixels := decoder.output.read(size)) < size:
                    return
                if (n := int(np.searchsorted(stamps, stamp - slack))) < len(stamps):
                    yield first + n, pixels
