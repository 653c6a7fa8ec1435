"""Decodes a video's sound, a minute at a time."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

import numpy as np

from game.video.decoder import Decoder, seek_options
from game.video.video import Video

BLOCK_SECONDS = 60
CACHED_BLOCKS = 4
SEEK_MARGIN = 2.0  # s; a camcorder stores sound up to a second from the picture that it goes with


class Sound:
    def __init__(self, video: Video, rate: int) -> None:
        """`rate` is in samples a second."""
        self.video, self.rate = video, rate
        self._blocks: dict[int, Future[np.ndarray]] = {}
        self._worker = ThreadPoolExecutor(1)

    def samples(self, time: float, count: int, wait: bool = False) -> np.ndarray:
        """Return 16-bit mono samples from `time` [s] on. What is not yet decoded is silent."""
        first, length = round(time * self.rate), BLOCK_SECONDS * self.rate
        samples = np.zeros(count, np.int16)
        if not self.video.has_sound:
            return samples
        last = int(self.video.duration // BLOCK_SECONDS)
        for number in range(max(first // length, 0), min((first + count) // length, last) + 1):
            block = self._block(number)
            if wait or block.done():
                offset = number * length - first
                part = block.result()[max(-offset, 0) : count - offset]
                samples[max(offset, 0) :][: len(part)] = part
        return samples

    def _block(self, number: int) -> Future[np.ndarray]:
        if number not in self._blocks:
            self._blocks[number] = self._worker.submit(self._decode, number)
            if len(self._blocks) > CACHED_BLOCKS:
                self._blocks.pop(max(self._blocks, key=lambda each: abs(each - number))).cancel()
        return self._blocks[number]

    def _decode(self, number: int) -> np.ndarray:
        block, start = np.zeros(BLOCK_SECONDS * self.rate, np.int16), number * BLOCK_SECONDS
        for edit in self.video.sound_edits:
            first = max(edit.start + edit.shift, start)
            last = min(edit.end + edit.shift, start + BLOCK_SECONDS)
            if first < last:
                span = block[round((first - start) * self.rate) : round((last - start) * self.rate)]
                samples = self._decode_range(first - edit.shift, len(span))
                span[: len(samples)] = samples
        return block

    def _decode_range(self, start: float, count: int) -> np.ndarray:
        """Decode up to `count` samples, from `start` [s] on the track's own clock."""
        keys, early = self.video.key_frames.seek_times, start - SEEK_MARGIN
        input_options = seek_options(early if len(keys) and early > keys[0] else None)
        # Sound is placed by its timestamps, so a late start or a gap keeps it in sync. It is
        # trimmed first, because ffmpeg would fill even a huge gap with silence all at once.
        end = start + count / self.rate
        filters = f"atrim=start={start:.6f}:end={end:.6f},asetpts=PTS-({start:.6f})/TB"
        filters += f",aresample={self.rate}:async=1:first_pts=0"
        output_options = ("-map", "0:a:0", "-af", filters, "-ac", "1", "-f", "s16le")
        with closing(Decoder(self.video.file, input_options, output_options)) as decoder:
            content = decoder.output.read(2 * count)
        return np.frombuffer(content, "<i2", len(content) // 2)
