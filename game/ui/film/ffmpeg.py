"""Feeds frames to ffmpeg one at a time, so memory does not grow with the length of a film."""

import errno
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import imageio_ffmpeg
import pygame

from game.ui.sound.track import write_track

# Phones and PowerPoint need H.264 in 4:2:0, AAC sound, and the index at the start of the file.
_MP4 = (
    *("-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p"),
    *("-c:v", "libx264", "-preset", "veryfast", "-crf", "20"),
    *("-movflags", "+faststart", "-f", "mp4"),
)


PHONE_BYTES = 15_000_000  # The usual messengers take up to 16 MB.
PHONE_SOUND, LEAST_PICTURE = 48_000, 350_000  # bit/s; a very long film grows instead of blurring


def phone_options(seconds: float) -> list[str]:
    """Cap the bit rate so that a film of that length can be sent. The encoder may overshoot the cap
    by its buffer, which holds two seconds."""
    rate = min(max(round(8 * PHONE_BYTES / (seconds + 2)) - PHONE_SOUND, LEAST_PICTURE), 2_500_000)
    return ["-maxrate", str(rate), "-bufsize", str(2 * rate), "-b:a", str(PHONE_SOUND)]


@contextmanager
def mp4_options(sound: Iterable[bytes] | None) -> Iterator[Sequence[str]]:
    if sound is None:
        yield _MP4
        return
    with tempfile.TemporaryDirectory() as folder:
        write_track(sound, track := Path(folder) / "sound.wav")
        yield ("-i", f"file:{track}", "-c:a", "aac", "-ar", "44100", *_MP4)


def frame_times(first: float, last: float, rate: float) -> list[float]:
    return [first + n / rate for n in range(max(round((last - first) * rate), 1))]


def new_frame(width: int, upright: bool = False) -> pygame.Surface:
    """Return a 16:9 surface whose bytes can go to ffmpeg without conversion. If it is `upright`,
    `width` is its height."""
    size = 2 * (width // 2), 2 * round(width * 9 / 32)  # H.264 needs even sides.
    return pygame.Surface(size[::-1] if upright else size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


@contextmanager
def encoding(
    frame: pygame.Surface, rate: int, options: Sequence[str], out: Path
) -> Iterator[Callable[[], None]]:
    """Start ffmpeg, and yield a function that adds the current contents of `frame` to the film."""
    source = ["-f", "rawvideo", "-pix_fmt", "bgr0", "-s", f"{frame.width}x{frame.height}"]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-v", "error", *source, "-r", str(rate)]
    command += ["-i", "-", *options, f"file:{out}"]
    with tempfile.TemporaryFile() as log, ThreadPoolExecutor(1) as writer:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        pipe = process.stdin
        assert pipe is not None

        def write(pixels: bytes) -> None:
            with _einval_as_broken_pipe():
                pipe.write(pixels)

        writing = writer.submit(write, b"")

        def add_frame() -> None:
            """The next frame is drawn while this one goes through the pipe."""
            nonlocal writing
            pixels = frame.get_buffer().raw
            writing.result()
            writing = writer.submit(write, pixels)

        try:
            with suppress(BrokenPipeError):  # If ffmpeg has quit, its log says why.
                yield add_frame
                writing.result()
                with _einval_as_broken_pipe():
                    pipe.close()
            if process.wait():
                log.seek(0)
                cause = log.readline().decode(errors="replace").strip().rpartition("] ")[2]
                raise OSError(f"ffmpeg failed: {cause}")
        finally:
            process.kill()
            process.wait()
            with suppress(OSError):
                pipe.close()


@contextmanager
def _einval_as_broken_pipe() -> Iterator[None]:
    """Raise BrokenPipeError on Windows too, which reports a closed pipe as EINVAL."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise
