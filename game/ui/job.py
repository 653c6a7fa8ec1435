"""Runs a screen's slow work in a background thread, one job at a time."""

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
    """Call this before exiting, since a normal exit aborts if a thread is in compiled code. Files
    are written whole or not at all, so it is safe to drop work that does not stop."""
    if _WORK_LOCK.acquire(timeout=1):
        _WORK_LOCK.release()
    else:
        sys.stdout.flush()
        os._exit(0)


def in_background(work: Callable[[], Value]) -> Future[Value]:
    """Run `work` after all earlier work. If it is cancelled before then, it never runs."""
    future: Future[Value] = Future()

    def run() -> None:
        with _WORK_LOCK:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    # An executor would make closing the window wait until its thread has finished compiling.
    threading.Thread(target=run, daemon=True).start()
    return future


class Job(Generic[Value]):
    """Runs `work` in the background, and then `done` or `failed` on the main thread. The app polls
    the top screen's job, and cancels it when the user leaves that screen."""

    def __init__(
        self,
        work: Callable[[Progress], Value],
        done: Callable[[Value], None],
        failed: Callable[[], None],
    ) -> None:
        self.fraction = 0.0  # of the work that is done
        self.waited = 0.0  # s
        self._done, self._failed = done, failed
        self._cancelled = False
        self._future = in_background(lambda: work(self._report))

    def _report(self, fraction: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.fraction = fraction

    @property
    def ended(self) -> bool:
        return self._future.done()

    def wait(self, seconds: float | None = None) -> None:
        """Block until the work has ended, but for at most `seconds`."""
        with suppress(TimeoutError, CancelledError):
            self._future.exception(seconds)

    def finish(self) -> None:
        """Pass the result to `done`. If the work raised an error, raise it here."""
        try:
            value = self._future.result()
        except UserError:
            self._failed()
            raise
        self._done(value)

    def cancel(self) -> None:
        """Cancel the work. If it has begun, it stops when it next reports its progress."""
        self._cancelled = True
        self._future.cancel()
