"""Decodes a range of a video's frames, in order."""

from collections.abc import Generator
from contextlib import closing

import numpy as np

from game.video.decoder import WITH_TIMESTAMPS, Decoder, seek_options, skip_probing
from game.video.filters import filters_for
from game.video.video import Video

Pictures = Generator[tuple[int, bytes], None, None]  # a frame's number, and its RGB row by row

_RGB = ("-threads", "1", "-pix_fmt", "rgb24", "-f", "rawvideo")


class FrameReader:
    def __init__(self, video: Video, frames: range) -> None:
        self.video, self.frames, self.stopped = video, frames, False
        self._decoder: Decoder | None = None

    def stop(self) -> None:
        """Stop decoding, from any thread. The generator from `pictures` then ends."""
        self.stopped = True
        if decoder := self._decoder:
            decoder.stop()

    def pictures(self) -> Pictures:
        """Yield the frames, skipping damaged ones. Closing the generator ends the decoder."""
        first = 0  # the number of a part's first frame
        for part in self.video.parts:
            start, stop = max(self.frames.start - first, 0), max(self.frames.stop - first, 0)
            if len(stamps := part.stamps[start:stop]) and not self.stopped:
                yield from self._decoded(stamps, first + start)
            first += len(part.stamps)

    def _decoded(self, stamps: np.ndarray, first: int) -> Pictures:
        """Frames are numbered by their timestamps, so that a lost one does not shift the others."""
        video, size = self.video, 3 * self.video.size[0] * self.video.size[1]
        # Ticks; a second field's timestamp may be rounded either way.
        tolerance = int(video.field_gap / 4)
        seek = seek_options(video.key_frames.seek_time(stamps[0]))
        filters = filters_for(video, int(stamps[0]) - tolerance, int(stamps[-1]) + tolerance + 1)
        output = ("-map", "0:V:0", "-vf", filters, *WITH_TIMESTAMPS, *_RGB)
        self._decoder = decoder = Decoder(video.file, seek + skip_probing(video.file), output)
        with closing(decoder):
            while not self.stopped and (stamp := decoder.next_stamp()) is not None:
                if len(pixels := decoder.output.read(size)) < size:
                    return
                if (n := int(np.searchsorted(stamps, stamp - tolerance))) < len(stamps):
                    yield first + n, pixels
