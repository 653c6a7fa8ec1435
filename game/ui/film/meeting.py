"""Exports a playlist as one MP4."""

from collections.abc import Generator, Iterator
from pathlib import Path

from game.meeting.segments import Segment
from game.settings.config import Display
from game.support.errors import UserError
from game.support.files import atomic_write
from game.ui.film.ffmpeg import encoding, frame_times, mp4_options, new_frame
from game.ui.sound.effects import RATE
from game.ui.sound.track import silence, sound_of
from game.ui.views.slide import Slide

PAUSE_BEFORE, PAUSE_AFTER = 1.5, 1.5  # s for which a segment's first and last frames are held
QUESTION_PAUSE = 5.0  # s for which a question to the team is held
READING_SPEED = 15


def export_meeting(
    segments: list[Segment], out: Path, display: Display, overwrite: bool = False
) -> Generator[float, None, None]:
    """Write the film, and yield the fraction done. Closing the generator early leaves no file."""
    if out.suffix.lower() != ".mp4":
        raise UserError(f"{out}: the name of a playlist's film must end in .mp4")
    rate, frame, done = display.video_rate, new_frame(display.video_width), 0
    timings = [_timing(segment, rate) for segment in segments]
    total = sum(before + len(times) + after for before, times, after in timings)

    def sound() -> Iterator[bytes]:
        for segment, (before, times, after) in zip(segments, timings, strict=True):
            yield silence(before, rate)
            yield sound_of(segment.replay, segment.footage(RATE), times, rate)
            yield silence(after, rate)

    with (
        atomic_write(out, overwrite) as draft,
        mp4_options(sound()) as options,
        encoding(frame, rate, options, draft) as add_frame,
    ):
        for segment, (before, times, after) in zip(segments, timings, strict=True):
            clips, footage = segments[-1].number, segment.footage(RATE)
            slide = Slide(segment, clips, footage, frame.size, display.trail, exporting=True)
            drawn = None  # the time that is on the frame
            for time in [*[segment.start] * before, *times, *[segment.end] * after]:
                if time != drawn:
                    slide.draw(frame, drawn := time)
                add_frame()
                yield (done := done + 1) / total


def _timing(segment: Segment, rate: int) -> tuple[int, list[float], int]:
    """Return the number of still frames before, the race times to play, and still frames after."""
    times = frame_times(segment.start, segment.end, rate / segment.speed)
    before = 0 if segment.continues else PAUSE_BEFORE
    still_to_read = len(segment.note) / READING_SPEED - before - len(times) / rate
    after = QUESTION_PAUSE if segment.asks else max(PAUSE_AFTER, still_to_read)
    return round(before * rate), times, round(after * rate)
