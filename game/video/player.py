"""A video's frames for a window, which must not wait for them, or for a film, which must."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from game.support.errors import UserError
from game.video.frames import Frames
from game.video.run import Run
from game.video.sound import Sound
from game.video.video import Video

AHEAD = 12  # frames that are decoded before they are asked for
# Going back, frames are decoded from the key frame before them, which can take seconds. So this
# many are kept ready: at 15 steps a second they last for three.
IN_HAND = 48
MOST_LAG = 0.2  # s


class Picture(NamedTuple):
    frame: int
    pixels: bytes  # RGB, row by row


class Player:
    def __init__(self, video: Video, sound_rate: int) -> None:
        self.video, self.sound = video, Sound(video, sound_rate)
        self.shown: Picture | None = None
        self._frames = Frames(video)
        self._worker, self._back_worker = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._reading: tuple[int, Future[bytes]] | None = None
        self._reads_ahead = False
        self._reading_back: tuple[Run, Future[None]] | None = None
        self._wanted, self._goes_back = 0, False
        self._faults: dict[int, UserError] = {}  # by frame

    def picture(self, time: float) -> Picture | None:
        """The frame of `time` [s] if it is ready, or else the last that was."""
        self._go_to(self.video.frame_at(time))
        self._read_back()
        self._read_on()
        return self.shown

    def exact_picture(self, time: float) -> Picture:
        """However long it takes."""
        self._stop_reading_back()
        while True:
            self._go_to(self.video.frame_at(time))
            self._read_on()
            if self.shown and self.shown.frame == self._wanted:
                return self.shown
            if self.fault:
                raise self.fault
            if self._reading:
                wait([self._reading[1]])

    def _go_to(self, frame: int) -> None:
        if frame != self._wanted:
            self._wanted, self._goes_back = frame, 0 < self._wanted - frame <= AHEAD
        if self._reading and self._reading[1].done():
            (number, read), self._reading = self._reading, None
            try:
                read.result()
            except UserError as fault:
                self._faults[number] = fault
            if self.shown is None or abs(number - frame) < abs(self.shown.frame - frame):
                self._show(number)
        self._show(frame)

    def _read_on(self) -> None:
        """Begins on the frame that is wanted, or else on those after it."""
        needed, held = self._wanted, self._frames.held
        if needed in held and not self._goes_back:
            needed = min(needed + AHEAD, len(self.video.times) - 1)
        is_coming = self._reading_back and needed in self._reading_back[0].frames
        if is_coming or needed in held or needed in self._faults:
            return
        if self._reading and self._reads_ahead and needed == self._wanted:
            if not self._frames.is_on_the_way(needed):  # a jump need not wait for those
                self._frames.interrupt()
        elif not self._reading:
            self._reads_ahead = needed != self._wanted
            self._reading = needed, self._worker.submit(self._frames.read, needed)

    def _read_back(self) -> None:
        """Keeps the frames before the one that is wanted ready, with a second decoder."""
        wanted, frames = self._wanted, self._frames
        if self._reading_back:
            run, read = self._reading_back
            if read.done():
                self._reading_back = None
                read.result()
            elif run.frames.start <= wanted < run.frames.stop + IN_HAND:
                return
            self._stop_reading_back()
        # Going on, the frames ahead come first.
        ahead = min(wanted + AHEAD, len(self.video.times) - 1)
        if wanted in frames.held and (self._goes_back or ahead in frames.held):
            behind = range(wanted - 1, max(wanted - IN_HAND, -1), -1)
            missing = next((n for n in behind if not (n in frames.held or n in frames.lost)), None)
            if missing is not None:
                run = frames.run_up_to(missing, wanted - missing)
                self._reading_back = run, self._back_worker.submit(frames.read_all, run)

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
    def lags(self) -> bool:
        """Whether a clock should wait for it."""
        times = self.video.times
        behind = self.shown is None or abs(times[self._wanted] - times[self.shown.frame]) > MOST_LAG
        return bool(behind and not self.fault)

    def rest(self) -> None:
        """Ends the decoders and frees the frames, until one is asked for again."""
        self._stop_reading_back()
        self._worker.submit(self._frames.close)


class Footage(NamedTuple):
    """A video of a race."""

    player: Player
    gun: float  # s of the video

    def covers(self, time: float) -> bool:
        """`time` [s] is from the gun."""
        return 0 <= self.gun + time <= self.player.video.duration + 0.05
