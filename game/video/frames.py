"""Any frame of a video, by its number. Only a few are held in memory."""

import threading
from contextlib import closing

from game.sport.words import clock_text
from game.support.errors import UserError
from game.support.memory import give_back
from game.video.run import Pictures, Run
from game.video.video import Video

HELD = 96  # frames, of 2.8 MB at most
BEHIND = 36  # frames that are decoded at once when going backwards, at most
SHORTEST_RUN = 8  # frames
READ_THROUGH = 48  # frames; a longer way is quicker from a key frame
TIDY_EVERY = 16  # frames
STEPS_TO_START = 2  # repeats of a key that pass while a decoder starts
DECODED_PER_STEP = 10  # frames that a slow computer decodes between two repeats of a key


class Frames:
    """`held` may be read from any thread. One at a time may call `read` or `close`, and another
    `read_all`."""

    def __init__(self, video: Video) -> None:
        self.video = video
        self.held: dict[int, bytes] = {}  # RGB, row by row
        self.lost: set[int] = set()  # which `read_all` could not decode
        self._holding = threading.Lock()
        self._run: Run | None = None
        self._pictures: Pictures | None = None  # of that run
        self._next = 0  # that the run gives

    def read(self, frame: int) -> bytes:
        """Empty if it is interrupted."""
        if pixels := self.held.get(frame):
            return pixels
        if not (self._run and self._pictures and self.is_on_the_way(frame)):
            self._end_run()
            self._next = self._start_for(frame)
            self._run = Run(self.video, range(self._next, len(self.video.times)))
            self._pictures = self._run.pictures()
        run = self._run
        for number, pixels in self._pictures:
            self._next = number + 1
            self._hold(number, pixels, frame)
            if number == frame:
                return pixels
            if number > frame:
                break
        else:
            self._end_run()
        if run.stopped:
            return b""
        when = clock_text(self.video.times[frame], 1)
        fault = f"is damaged at {when}" if self.video.path.exists() else "is no longer there"
        raise UserError(f"{self.video.path}: the video {fault}")

    def is_on_the_way(self, frame: int) -> bool:
        """Whether `read` would go on to it from where it is."""
        return 0 <= frame - self._next <= READ_THROUGH

    def interrupt(self) -> None:
        """Ends a `read`, from any thread."""
        if run := self._run:
            run.stop()

    def run_up_to(self, frame: int, in_hand: int) -> Run:
        """`frame` comes last, so the run is short if few frames are `in_hand` meanwhile."""
        length = min(max(2 * in_hand, SHORTEST_RUN), BEHIND)
        return Run(self.video, range(max(frame - length + 1, 0), frame + 1))

    def read_all(self, run: Run) -> None:
        missing = set(run.frames)
        with closing(run.pictures()) as pictures:
            for number, pixels in pictures:
                if not run.stopped:
                    self._hold(number, pixels, run.frames.stop)
                    missing.discard(number)
        if not run.stopped:
            self.lost |= missing

    def close(self) -> None:
        """Ends the decoder and frees the frames."""
        self._end_run()
        with self._holding:
            self.held.clear()

    def _start_for(self, frame: int) -> int:
        """The frame at which a new run begins."""
        for earlier in range(frame - 1, frame - BEHIND, -1):
            if earlier in self.held:
                return earlier + 1
        if any(frame + n in self.held for n in range(1, BEHIND)):
            return max(frame - BEHIND, 0)
        # After a jump, enough to step back through while the frames before those are decoded.
        steps = STEPS_TO_START + self.video.key_frames.longest_gap // DECODED_PER_STEP
        return max(frame - min(steps, BEHIND), 0)

    def _hold(self, number: int, pixels: bytes, near: int) -> None:
        with self._holding:
            self.held[number] = pixels
            if len(self.held) > HELD:
                del self.held[max(self.held, key=lambda each: abs(each - near))]
        if number % TIDY_EVERY == 0:
            give_back()  # or each decoder's thread keeps a heap with room for every frame

    def _end_run(self) -> None:
        if self._pictures:
            self._pictures.close()
        self._run = self._pictures = None
