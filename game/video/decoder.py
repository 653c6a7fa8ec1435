"""Starts ffmpeg on a user's video, so that it can read that file and nothing else."""

import subprocess
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

import imageio_ffmpeg

# A file that only calls itself .mp4 may be a list of addresses or of other files, and a real one
# may point to tracks elsewhere. So the format is not guessed, and such pointers are not followed.
_LOCAL = ("-protocol_whitelist", "file", "-f", "mov", "-enable_drefs", "0")


class Decoder:
    """`output` is what it writes. `hear` gets each line of its log, on another thread, and then
    an empty one."""

    def __init__(
        self,
        path: Path,
        before: Sequence[str],
        after: Sequence[str],
        hear: Callable[[str], None] = lambda _: None,
    ) -> None:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-hide_banner", "-nostats"]
        command += ["-v", "level+info", *_LOCAL, *before, "-i", f"file:{path.absolute()}"]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [*command, *after, "-"], stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
        assert self._process.stdout and self._process.stderr
        self.output: IO[bytes] = self._process.stdout
        self._listener = threading.Thread(
            target=_pass_on, args=(self._process.stderr, hear), daemon=True
        )
        self._listener.start()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._listener.join()
        self.output.close()


def from_time(seconds: float) -> tuple[str, ...]:
    """Options that begin at a time of the file's own clock."""
    return ("-seek_timestamp", "1", "-ss", f"{seconds:.6f}") if seconds > 0 else ()


def _pass_on(log: IO[bytes], hear: Callable[[str], None]) -> None:
    with log:
        for line in log:
            hear(line.decode(errors="replace"))
    hear("")
