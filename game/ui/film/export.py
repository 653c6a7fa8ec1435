"""Exports a replay as a GIF, an MP4, a PNG or a CSV."""

import io
import tempfile
from bisect import bisect_left
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame

from game.coaching.highlights import AFTER, BEFORE, highlight_spans, incidents_of
from game.coaching.live_chances import chances_by_tick
from game.coaching.thinking import Thinker
from game.recordings.annotations import NOTE_SHOWN, notes_for
from game.recordings.csv_export import write_csv
from game.recordings.markings import Note
from game.recordings.replay import Replay
from game.recordings.replay_file import AnyReplay
from game.recordings.standings import decided_at
from game.settings.config import Display
from game.support.errors import UserError
from game.support.files import atomic_write
from game.ui.film.camera import Camera
from game.ui.film.ffmpeg import frame_times, mp4_options, phone_options
from game.ui.sound.track import sound_of
from game.ui.views.look import DEFAULT_LOOK, Look

KINDS = ("gif", "mp4", "png", "csv")
PALETTE_FRAMES = 12
GIF_COLOURS = 64
NOTICING, READING_SPEED = 1.0, 15  # s to notice a note, and characters a second to read it

_PALETTE = ("-vf", f"palettegen=max_colors={GIF_COLOURS}", "-c:v", "png", "-f", "image2pipe")
_GIF = ("-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-loop", "0", "-f", "gif")


def export(
    replay: AnyReplay,
    out: Path,
    display: Display,
    start: float | None = None,
    end: float | None = None,
    overwrite: bool = False,
    look: Look = DEFAULT_LOOK,
    speed: float = 1.0,
) -> Generator[float, None, None]:
    """Write `out` in the format of its suffix, and yield the fraction done. Closing the generator
    early leaves no file. A PNG shows `start` if that is given, or else `end`, or else the finish.
    Pictures show only the notes about the skater who is selected in `look`."""
    kind = out.suffix.lower().lstrip(".")
    if kind not in KINDS:
        raise UserError(f"{out}: the name must end in .gif, .mp4, .png or .csv")
    first, last = _time_range(replay, start, end)
    look = look if kind == "csv" else _look_for_export(look, replay)
    with atomic_write(out, overwrite) as draft:
        if kind == "csv":
            write_csv(replay, draft, first, last)
        elif kind == "png":
            finish = decided_at(replay) if isinstance(replay, Replay) else replay.finish
            moment = first if start is not None else last if end is not None else finish
            still = Camera(replay, display.video_width, display, look).render(moment)
            buffer = io.BytesIO()  # Saving straight to a full disk would make pygame print errors.
            pygame.image.save(still, buffer, "png")
            draft.write_bytes(buffer.getvalue())
        elif kind == "mp4":
            times = frame_times(first, last, display.video_rate / speed)
            if look.upright and isinstance(replay, Replay):
                notes = notes_for(replay.header, look.seat)
                times = held_on_notes(times, notes, display.video_rate, NOTE_SHOWN / speed)
            camera = Camera(replay, display.video_width, display, look)
            yield from _write_mp4(camera, times, display, draft)
        else:
            camera = Camera(replay, display.gif_width, display, look)
            with tempfile.TemporaryDirectory() as folder:
                # With one palette for all frames, each frame stores only what has changed.
                palette = Path(folder) / "palette.png"
                samples = list(np.linspace(first, last, PALETTE_FRAMES))
                yield from (0.0 for _ in camera.encode(samples, 1, _PALETTE, palette))
                options = ("-i", f"file:{palette}", *_GIF)
                times = frame_times(first, last, display.gif_rate / speed)
                if isinstance(replay, Replay):
                    times = held_on_notes(
                        times, notes_for(replay.header, look.seat), display.gif_rate
                    )
                yield from camera.encode(times, display.gif_rate, options, draft)


def export_highlights(
    replay: Replay, out: Path, display: Display, look: Look = DEFAULT_LOOK, overwrite: bool = False
) -> Generator[float, None, None]:
    """Write one MP4 of the start, the passes for the best places, incidents and the finish."""
    if out.suffix.lower() != ".mp4":
        raise UserError(f"{out}: the name of a highlights clip must end in .mp4")
    times = [t for span in highlight_spans(replay) for t in frame_times(*span, display.video_rate)]
    camera = Camera(replay, display.video_width, display, _look_for_export(look, replay))
    camera.close_ups = [(i.time - BEFORE, i.time + AFTER, i.seat) for i in incidents_of(replay)]
    with atomic_write(out, overwrite) as draft:
        yield from _write_mp4(camera, times, display, draft)


def held_on_notes(
    times: list[float], notes: list[Note], rate: int, read_in_motion: float = 0.0
) -> list[float]:
    """Return the frames' times with a pause to read each note, less `read_in_motion` s."""
    held = []
    for note in notes:
        first = bisect_left(times, note.time - 1e-6)
        if first < len(times) and times[first] - note.time < NOTE_SHOWN:
            pause = NOTICING + len(note.text) / READING_SPEED - read_in_motion
            held += [times[first]] * round(rate * pause)
    return sorted(times + held)


def _look_for_export(look: Look, replay: AnyReplay) -> Look:
    chances = look.chances
    if look.upright and isinstance(replay, Replay):
        seat = replay.header.featured_seat if look.seat is None else look.seat
        look = replace(look, seat=seat, footage=None, beside=None)
    elif isinstance(replay, Replay) and (chances is None or np.isnan(chances).any()):
        chances = chances_by_tick(replay)
    thinker = look.thinker and Thinker()  # which waits for each search, unlike the window's
    return replace(look, for_coach=False, exporting=True, chances=chances, thinker=thinker)


def _write_mp4(camera: Camera, times: list[float], display: Display, out: Path) -> Iterator[float]:
    rate, sound = display.video_rate, []
    if isinstance(camera.replay, Replay):
        sound = [sound_of(camera.replay, camera.look.shown_footage, times, rate)]
    with mp4_options(sound or None) as options:
        limits = phone_options(len(times) / rate) if camera.look.upright else []
        yield from camera.encode(times, rate, [*options, *limits], out)


def _time_range(replay: AnyReplay, start: float | None, end: float | None) -> tuple[float, float]:
    first = 0.0 if start is None else start
    if not 0 <= first <= replay.duration + 1e-6:
        raise UserError(f"--from {first:g}: the replay runs from 0 to {replay.duration:.1f} s")
    if end is not None and not (end > first or end == first == 0):
        raise UserError(f"--to {end:g}: must be later than {first:g} s")
    return first, replay.duration if end is None else min(end, replay.duration)
