"""Supplies a video's frames: without blocking for the window, and exactly for an export."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from game.support.errors import UserError
from game.video.frame_reader import FrameReader
from game.video.frames import FrameCache
from game.video.sound import Sound
from game.video.video import Video

FRAMES_AHEAD = 12  # frames that are decoded before they are asked for
# Stepping back means decoding from an earlier key frame, which can take seconds. So this many
# earlier frames are kept ready, which last three seconds at 15 steps a second.
FRAMES_BEHIND = 48
MAX_LAG = 0.2  # s


class Picture(NamedTuple):
    frame: int
    pixels: bytes  # RGB, row by row


class Player:
    def __init__(self, video: Video, sound_rate: int) -> None:
        self.video, self.sound = video, Sound(video, sound_rate)
        self.shown: Picture | None = None
        self._frames = FrameCache(video)
        self._worker, self._back_worker = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._reading: tuple[int, Future[bytes]] | None = None
        self._reads_ahead = False
        self._reading_back: tuple[FrameReader, Future[None]] | None = None
        self._wanted, self._goes_back = 0, False
        self._faults: dict[int, UserError] = {}  # by frame

    def picture(self, time: float) -> Picture | None:
        """Return the frame at `time` [s] if it is ready, or else the last one shown."""
        self._go_to(self.video.frame_at(time))
        self._read_back()
        self._read_forward()
        return self.shown

    def exact_picture(self, time: float) -> Picture:
        """Return the frame at `time` [s], waiting for as long as it takes to decode."""
        self._stop_reading_back()
        while True:
            self._go_to(self.video.frame_at(time))
            self._read_forward()
            if self.shown and self.shown.frame == self._wanted:
                return self.shown
            if self.fault:
                raise self.fault
            if self._reading:
                wait([self._reading[1]])

    def _go_to(self, frame: int) -> None:
        if frame != self._wanted:
            self._wanted, self._goes_back = frame, 0 < self._wanted - frame <= FRAMES_AHEAD
        if self._reading and self._reading[1].done():
            (number, read), self._reading = self._reading, None
            try:
                read.result()
            except UserError as fault:
                self._faults[number] = fault
            if self.shown is None or abs(number - frame) < abs(self.shown.frame - frame):
                self._show(number)
        self._show(frame)

    def _read_forward(self) -> None:
        """Start decoding the wanted frame or, if that is ready, the frames after it."""
        needed, held = self._wanted, self._frames.held
        if needed in held and not self._goes_back:
            needed = min(needed + FRAMES_AHEAD, len(self.video.times) - 1)
        is_coming = self._reading_back and needed in self._reading_back[0].frames
        if is_coming or needed in held or needed in self._faults:
            return
        if self._reading and self._reads_ahead and needed == self._wanted:
            if not self._frames.is_on_the_way(needed):  # a jump cancels reading ahead
                self._frames.interrupt()
        elif not self._reading:
            self._reads_ahead = needed != self._wanted
            self._reading = needed, self._worker.submit(self._frames.read, needed)

    def _read_back(self) -> None:
        """Keep the frames before the wanted one ready, with a second decoder."""
        wanted, frames = self._wanted, self._frames
        if self._reading_back:
            reader, read = self._reading_back
            if read.done():
                self._reading_back = None
                read.result()
            elif reader.frames.start <= wanted < reader.frames.stop + FRAMES_BEHIND:
                return
            self._stop_reading_back()
        # When playing forward, the frames ahead are decoded first.
        ahead = min(wanted + FRAMES_AHEAD, len(self.video.times) - 1)
        if wanted in frames.held and (self._goes_back or ahead in frames.held):
            behind = range(wanted - 1, max(wanted - FRAMES_BEHIND, -1), -1)
            missing = next((n for n in behind if not (n in frames.held or n in frames.lost)), None)
            if missing is not None:
                reader = frames.reader_up_to(missing, wanted - missing)
                self._reading_back = reader, self._back_worker.submit(frames.read_all, reader)

    def _stop_reading_back(self) -> None:
        if self._reading_back:
            self._reading_back[0].stop()
        self._reading_back = None

    def _show(self, frame: int) -> None:
        if pixels := self._frames.held.get(frame):
            self.shown = Picture(frame, pixels)

    @property
    def fault(self) -> UserError | None:
        """Why the frame that was last asked for cannot be shown."""
        return self._faults.get(self._wanted)

    @property
    def is_lagging(self) -> bool:
        """Whether decoding is so far behind that playback should wait for it."""
        times = self.video.times
        behind = self.shown is None or abs(times[self._wanted] - times[self.shown.frame]) > MAX_LAG
        return bool(behind and not self.fault)

    def release(self) -> None:
        """End the decoders and free the frames, until a frame is asked for again."""
        self._stop_reading_back()
        self._worker.submit(self._frames.close)


class Footage(NamedTuple):
    """A video of a race, with the time of the race's start in it."""

    player: Player
    gun: float  # s of the video

    def covers(self, time: float) -> bool:
        """Whether the video includes the moment `time` [s] after the gun."""
        return 0 <= self.gun + time <= self.player.video.duration + 0.05
