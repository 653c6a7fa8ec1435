"""Runs a file's reader in a subprocess, with limits on its memory, time and output.

A few damaged bytes can make a library ask for any amount of memory or time, or crash.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import IO, Any

import psutil

from game.support.errors import UserError

MAX_MEMORY = 900_000_000  # bytes
MAX_WRITTEN = 600_000_000  # bytes
MAX_SECONDS = 120
WATCH_EVERY = 0.01  # s


@contextmanager
def lines_from(
    script: Path, content: bytes, source: str, damage: str, tick: Callable[[], None] = lambda: None
) -> Iterator[Iterator[Any]]:
    """Yields the JSON lines that `script` prints for `content`, as they come. `damage` is the
    message if it fails. `tick` is called now and then, and may raise to stop the work."""
    try:
        with tempfile.TemporaryFile() as given, tempfile.TemporaryDirectory() as folder:
            given.write(content)
            given.seek(0)
            path, command = Path(folder) / "lines", [sys.executable, "-P", str(script)]
            with (
                path.open("wb") as printed,
                path.open("rb") as lines,
                psutil.Popen(command, stdin=given, stdout=printed, stderr=DEVNULL) as process,
            ):
                try:
                    yield _watch_lines(process, lines, source, damage, tick)
                finally:
                    for each in _with_children(process):
                        with suppress(psutil.Error):  # it has just ended
                            each.kill()
    except OSError as error:
        raise UserError(f"{source}: cannot be unpacked: {error.strerror}") from None


def _watch_lines(
    process: psutil.Popen, lines: IO[bytes], source: str, damage: str, tick: Callable[[], None]
) -> Iterator[Any]:
    began = checked = time.monotonic()
    line, ended = b"", False
    while True:
        if time.monotonic() > checked + WATCH_EVERY:
            tick()
            checked, ended = time.monotonic(), process.poll() is not None
            late = not ended and checked > began + MAX_SECONDS
            written = os.fstat(lines.fileno()).st_size
            if late or _memory(process) > MAX_MEMORY or written > MAX_WRITTEN:
                raise UserError(
                    f"{source}: past the limit of {MAX_MEMORY / 1e6:g} MB of memory or "
                    f"{MAX_SECONDS} s for reading it"
                )
            if process.returncode:
                raise UserError(f"{source}: {damage}")
        line += lines.readline()
        if line.endswith(b"\n"):
            yield json.loads(line)
            line = b""
        elif ended:
            return
        else:
            time.sleep(WATCH_EVERY)


def _with_children(process: psutil.Popen) -> list[psutil.Process]:
    """Returns the process with its children, since on Windows python.exe starts another."""
    try:
        return [process, *process.children()] if process.returncode is None else []
    except psutil.Error:  # it has just ended
        return []


def _memory(process: psutil.Popen) -> int:
    try:
        return sum(each.memory_info().rss for each in _with_children(process))
    except psutil.Error:  # it has just ended
        return 0
