"""A screen's slow work: started in the background, followed, and cancelled."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Generic, TypeVar

from game.support.errors import UserError
from game.support.parallel import Progress

Value = TypeVar("Value")

_WORK_LOCK = threading.Lock()


def exit_if_busy() -> None:
    """Before the program ends, which a thread inside compiled code would make abort. Files are
    written whole or not at all, so work that will not stop can be dropped."""
    if _WORK_LOCK.acquire(timeout=1):
        _WORK_LOCK.release()
    else:
        sys.stdout.flush()
        os._exit(0)


def in_background(work: Callable[[], Value]) -> Future[Value]:
    """A job that is cancelled before its turn never runs."""
    future: Future[Value] = Future()

    def run() -> None:
        with _WORK_LOCK:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    # Not an executor's thread: closing the window would have to wait for it to finish compiling.
    threading.Thread(target=run, daemon=True).start()
    return future


class Job(Generic[Value]):
    """`work` runs in the background, and then `done` or `failed` on the window's thread. The app
    follows the top screen's job, and cancels it when that screen is left."""

    def __init__(
        self,
        work: Callable[[Progress], Value],
        done: Callable[[Value], None],
        failed: Callable[[], None],
    ) -> None:
        self.fraction = 0.0  # done, as the work last reported
        self.waited = 0.0  # s
        self._done, self._failed, self._cancelled = done, failed, False
        self._future = in_background(lambda: work(self._report))

    def _report(self, fraction: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.fraction = fraction

    @property
    def ended(self) -> bool:
        return self._future.done()

    def wait(self, seconds: float | None = None) -> None:
        """Until the work has ended, or for `seconds` at most."""
        with suppress(TimeoutError, CancelledError):
            self._future.exception(seconds)

    def finish(self) -> None:
        """Hand over what came of the work. An error is raised, for the app to tell."""
        try:
            value = self._future.result()
        except UserError:
            self._failed()
            raise
        self._done(value)

    def cancel(self) -> None:
        """Work that has not begun never does. Other work stops when it next reports progress."""
        self._cancelled = True
        self._future.cancel()
