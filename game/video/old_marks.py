"""Converts the marks of format 1, in a video that has parts cut out.

They were timed by ffmpeg's own clock, on which a part after a cut is a few frames early or late.
"""

import numpy as np

from game.video.marks import MarkedRace
from game.video.packets import packets_of
from game.video.video import Video


def convert_old_marks(races: tuple[MarkedRace, ...], video: Video) -> tuple[MarkedRace, ...]:
    """Move each mark to the present time of the frame on which it was made."""
    if len(video.parts) == 1 or not races:
        return races
    delays = _delays(video)
    starts = video.times[np.cumsum([0, *(len(part.stamps) for part in video.parts[:-1])])]

    def moved(time: float) -> float:
        delay = delays[np.flatnonzero(starts + delays <= time + 1e-4)[-1]]
        frame = np.argmin(abs(video.times - (time - delay)))
        return round(float(video.times[frame]), 4)

    return tuple(
        race.with_changes(
            gun=moved(race.gun),
            crossings=[c.with_changes(time=moved(c.time)) for c in race.crossings],
        )
        for race in races
    )


def _delays(video: Video) -> np.ndarray:
    """Return how late [s] each part was. ffmpeg starts it at its first packet's decoding time."""
    packets, lags = packets_of(video.file, 0, lambda _: None), []
    shown_at = (packets.pts + 0.5) * packets.tick
    for _, edit in video.parts:
        first = np.argmax((edit.start < shown_at) & (shown_at <= edit.end))
        lags.append(edit.start - packets.dts[first] * packets.tick)
    return np.asarray(np.subtract(lags, lags[0]) / video.slowed)
