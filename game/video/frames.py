"""A cache that gives any frame of a video by its number, and holds only a few in memory."""

import threading
from contextlib import closing

from game.sport.words import clock_text
from game.support.errors import UserError
from game.support.memory import give_back
from game.video.frame_reader import FrameReader, Pictures
from game.video.video import Video

CACHE_SIZE = 96  # frames, of 2.8 MB at most
MAX_BACKWARD_BATCH = 36  # frames decoded at once when stepping backwards
MIN_BACKWARD_BATCH = 8  # frames
MAX_READ_THROUGH = 48  # frames; to go further ahead, seeking to a key frame is quicker
FREE_MEMORY_EVERY = 16  # frames
STEPS_TO_START = 2  # steps that a held-down key makes while a decoder starts
DECODED_PER_STEP = 10  # frames that a slow computer decodes during one such step


class FrameCache:
    """Any thread may read `held`. One thread may call `read` and `close`, and one `read_all`."""

    def __init__(self, video: Video) -> None:
        self.video = video
        self.held: dict[int, bytes] = {}  # by frame number: RGB, row by row
        self.lost: set[int] = set()  # frames that `read_all` could not decode
        self._lock = threading.Lock()
        self._reader: FrameReader | None = None
        self._pictures: Pictures | None = None  # the frames that the reader yields
        self._next = 0  # the number of the reader's next frame

    def read(self, frame: int) -> bytes:
        """Return a frame's pixels, decoding it if need be. They are empty after an `interrupt`."""
        if pixels := self.held.get(frame):
            return pixels
        if not (self._reader and self._pictures and self.is_on_the_way(frame)):
            self._close_reader()
            self._next = self._start_for(frame)
            self._reader = FrameReader(self.video, range(self._next, len(self.video.times)))
            self._pictures = self._reader.pictures()
        reader = self._reader
        for number, pixels in self._pictures:
            self._next = number + 1
            self._store(number, pixels, frame)
            if number == frame:
                return pixels
            if number > frame:
                break
        else:
            self._close_reader()
        if reader.stopped:
            return b""
        when = clock_text(self.video.times[frame], 1)
        fault = f"is damaged at {when}" if self.video.path.exists() else "is no longer there"
        raise UserError(f"{self.video.path}: the video {fault}")

    def is_on_the_way(self, frame: int) -> bool:
        """Whether the current reader would soon reach this frame without seeking."""
        return 0 <= frame - self._next <= MAX_READ_THROUGH

    def interrupt(self) -> None:
        """End a `read` that is under way, from any thread."""
        if reader := self._reader:
            reader.stop()

    def reader_up_to(self, frame: int, ready: int) -> FrameReader:
        """Return a reader that ends at `frame`. It is shorter while few frames are `ready`."""
        length = min(max(2 * ready, MIN_BACKWARD_BATCH), MAX_BACKWARD_BATCH)
        return FrameReader(self.video, range(max(frame - length + 1, 0), frame + 1))

    def read_all(self, reader: FrameReader) -> None:
        missing = set(reader.frames)
        with closing(reader.pictures()) as pictures:
            for number, pixels in pictures:
                if not reader.stopped:
                    self._store(number, pixels, reader.frames.stop)
                    missing.discard(number)
        if not reader.stopped:
            self.lost |= missing

    def close(self) -> None:
        """End the decoder and free the frames."""
        self._close_reader()
        with self._lock:
            self.held.clear()

    def _start_for(self, frame: int) -> int:
        """Choose the frame at which a new reader starts, in order to reach `frame`."""
        for earlier in range(frame - 1, frame - MAX_BACKWARD_BATCH, -1):
            if earlier in self.held:
                return earlier + 1
        if any(frame + n in self.held for n in range(1, MAX_BACKWARD_BATCH)):
            return max(frame - MAX_BACKWARD_BATCH, 0)
        # After a jump, start early enough that the user can step back while more is decoded.
        steps = STEPS_TO_START + self.video.key_frames.longest_gap // DECODED_PER_STEP
        return max(frame - min(steps, MAX_BACKWARD_BATCH), 0)

    def _store(self, number: int, pixels: bytes, near: int) -> None:
        with self._lock:
            self.held[number] = pixels
            if len(self.held) > CACHE_SIZE:
                del self.held[max(self.held, key=lambda each: abs(each - near))]
        if number % FREE_MEMORY_EVERY == 0:
            give_back()  # or each decoder thread's heap would grow to hold the whole cache

    def _close_reader(self) -> None:
        if self._pictures:
            self._pictures.close()
        self._reader = self._pictures = None
