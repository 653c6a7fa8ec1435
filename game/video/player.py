"""A video's frames for a window, which must not wait for them, or for a film, which must."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from game.support.errors import UserError
from game.video.frames import Frames
from game.video.sound import Sound
from game.video.video import Video

AHEAD = 12  # frames that are decoded before they are asked for, in the direction of travel
MOST_LAG = 0.2  # s


class Picture(NamedTuple):
    frame: int
    pixels: bytes  # RGB, row by row


class Player:
    def __init__(self, video: Video, sound_rate: int) -> None:
        self.video, self.sound = video, Sound(video, sound_rate)
        self.shown: Picture | None = None
        self._frames, self._worker = Frames(video), ThreadPoolExecutor(1)
        self._reading: tuple[int, Future[bytes]] | None = None
        self._wanted, self._direction = 0, 1
        self._faults: dict[int, UserError] = {}  # by frame

    def picture(self, time: float) -> Picture | None:
        """The frame of `time` [s] if it is ready, or else the last that was."""
        frame = self.video.frame_at(time)
        if frame != self._wanted:
            steps_back = 0 < self._wanted - frame <= AHEAD
            self._wanted, self._direction = frame, -1 if steps_back else 1
        if self._reading and self._reading[1].done():
            (number, read), self._reading = self._reading, None
            try:
                read.result()
            except UserError as fault:
                self._faults[number] = fault
            if self.shown is None or abs(number - frame) < abs(self.shown.frame - frame):
                self._show(number)
        ahead = min(max(frame + AHEAD * self._direction, 0), len(self.video.times) - 1)
        needed = ahead if self._show(frame) else frame
        if not (self._reading or needed in self._frames.held or needed in self._faults):
            self._reading = needed, self._worker.submit(self._frames.read, needed)
        return self.shown

    def exact_picture(self, time: float) -> Picture:
        """However long it takes."""
        while (shown := self.picture(time)) is None or shown.frame != self._wanted:
            if self.fault:
                raise self.fault
            if self._reading:
                wait([self._reading[1]])
        return shown

    def _show(self, frame: int) -> bool:
        if pixels := self._frames.held.get(frame):
            self.shown = Picture(frame, pixels)
        return bool(pixels)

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
        """Ends the decoder and frees the frames, until one is asked for again."""
        self._worker.submit(self._frames.close)
        self._worker.submit(self._frames.held.clear)


class Footage(NamedTuple):
    """A video of a race."""

    player: Player
    gun: float  # s of the video

    def covers(self, time: float) -> bool:
        """`time` [s] is from the gun."""
        return 0 <= self.gun + time <= self.player.video.duration + 0.05
