"""Keeps Python's handling of memory from slowing heavy work, or bloating a long sitting.

glibc gives each thread a heap of its own, up to eight for each core, and every background job is a
new thread. Each heap stays as large as the most that it ever held, which adds up to a gigabyte.
"""

import ctypes
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Value = TypeVar("Value")

MOST_HEAPS = 2
_M_ARENA_MAX = -8  # from malloc.h


def share_heaps() -> None:
    """Before any thread is started."""
    _call("mallopt", _M_ARENA_MAX, MOST_HEAPS)


def give_back() -> None:
    """Hands the free pages within the heaps to the system."""
    _call("malloc_trim", 0)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Around making very many objects that stay. Python's collector would go over them again and
    again, for a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def on_a_roomy_stack(work: Callable[[], Value]) -> Value:
    """For work that makes deeply nested calls, as numba's compiler does.

    CPython keeps its frames in blocks of 16 kB, and asks the system for a new block whenever a call
    crosses the end of one (CPython's bug 142183). That can add a quarter to the time. This function
    claims a huge frame, so it gets a huge block, which has room to spare for all that it calls.
    """
    return work()


on_a_roomy_stack.__code__ = on_a_roomy_stack.__code__.replace(co_stacksize=2**16)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
