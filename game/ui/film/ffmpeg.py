"""Feeds frames to ffmpeg one at a time, so memory does not grow with the length of a film."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import imageio_ffmpeg
import pygame


def canvas(size: tuple[int, int]) -> pygame.Surface:
    """A surface whose bytes ffmpeg can take as they are."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


@contextmanager
def encoding(
    frame: pygame.Surface, rate: int, options: Sequence[str], out: Path
) -> Iterator[Callable[[], None]]:
    """Yield a function that adds what is on the canvas `frame` to the film."""
    source = ["-f", "rawvideo", "-pix_fmt", "bgr0", "-s", f"{frame.width}x{frame.height}"]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-v", "error", *source, "-r", str(rate)]
    command += ["-i", "-", *options, f"file:{out}"]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        pipe = process.stdin
        assert pipe is not None

        def add_frame() -> None:
            pipe.write(frame.get_buffer().raw)

        try:
            with suppress(BrokenPipeError):  # ffmpeg has given up, and its log says why
                yield add_frame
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
