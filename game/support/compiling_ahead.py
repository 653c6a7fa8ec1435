"""A second process that fills the kernels' cache while the window opens.

numba compiles one kernel at a time in a process, so only another process can use a second core.
Nothing depends on it: whatever it has not compiled, the window compiles for itself.
"""

import hashlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

from game.support.kernel_cache import cache_root


@contextmanager
def compiling_ahead(rehearsal: str) -> Iterator[None]:
    """`rehearsal` names a function, as module:name, that calls the kernels. Once it has run to its
    end, no process is started until the code changes."""
    root = cache_root()
    mark = root and root / f"{_installation(rehearsal)}.done"
    helper = None
    if mark and not mark.exists() and (os.cpu_count() or 1) > 1:
        spawn = multiprocessing.get_context("spawn")
        helper = spawn.Process(target=_rehearse, args=(rehearsal, mark), daemon=True)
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


def give_way() -> None:
    """From now on, this process gets only the time that others leave."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # Windows', or Unix's


def _installation(rehearsal: str) -> str:
    """Changes with Python, numba, or any source that may hold a kernel."""
    top = rehearsal.partition(":")[0].partition(".")[0]
    numba, game, rehearsed = map(find_spec, ("numba", "game", top))
    files = [Path(numba.origin)] if numba and numba.origin else []
    for package in (game, rehearsed):
        if package and package.origin:
            files += sorted(Path(package.origin).parent.rglob("*.py"))
    stamps = [(str(file), file.stat().st_mtime_ns) for file in files if file.is_file()]
    return hashlib.sha256(ascii((sys.version, stamps)).encode()).hexdigest()[:16]


def _rehearse(rehearsal: str, mark: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the window's process to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):  # the window meets the same fault if it matters, and reports it
        resolve_name(rehearsal)()
        mark.touch()


def _end_with_parent() -> None:
    """Also when that is killed, and so cannot end this process itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
