"""Slow work off the window's thread, one job at a time."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Value = TypeVar("Value")

_ONE_AT_A_TIME = threading.Lock()


def abandon_work() -> None:
    """Before the program ends, which a thread inside compiled code would make abort. Files are
    written whole or not at all, so work that will not stop can be dropped."""
    if _ONE_AT_A_TIME.acquire(timeout=1):
        _ONE_AT_A_TIME.release()
    else:
        sys.stdout.flush()
        os._exit(0)


def in_background(job: Callable[[], Value]) -> Future[Value]:
    """A job that is cancelled before its turn never runs."""
    future: Future[Value] = Future()

    def work() -> None:
        with _ONE_AT_A_TIME:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

    # Not an executor's thread: closing the window would have to wait for it to finish compiling.
    threading.Thread(target=work, daemon=True).start()
    return future
