"""A second process that fills the kernels' cache while the window opens.

numba compiles one kernel at a time in a process, so only another process can use a second core.
Nothing depends on it: whatever it has not compiled, the window compiles for itself.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name

from game.support.kernel_cache import cache_folder


@contextmanager
def compiling_ahead(warm_up: str) -> Iterator[None]:
    """`warm_up` names a function, as module:name, that calls the kernels. Once it has run to its
    end, no process is started until a kernel changes."""
    folder = cache_folder()
    marker = folder and folder / "warmed_up"
    helper = None
    if marker and not marker.exists() and (os.cpu_count() or 1) > 1:
        spawn = multiprocessing.get_context("spawn")
        helper = spawn.Process(target=_run, args=(warm_up, marker), daemon=True)
        try:
            helper.start()
        except OSError:
            helper = None
    try:
        yield
    finally:
        if helper:
            helper.kill()  # numba writes a file whole or not at all
            helper.join()


def lower_priority() -> None:
    """From now on, this process gets only the time that others leave."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # Windows', or Unix's


def _run(warm_up: str, marker: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the window's process to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):  # the window meets the same fault if it matters, and reports it
        resolve_name(warm_up)()
        marker.touch()


def _end_with_parent() -> None:
    """Also when that is killed, and so cannot end this process itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
