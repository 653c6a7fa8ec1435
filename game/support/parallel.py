"""Helpers for long work: running jobs on several threads, and reporting progress."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar, cast

Value = TypeVar("Value")
Progress = Callable[[float], None]  # takes the fraction done, and may raise to cancel the work

WORKERS = min(os.cpu_count() or 1, 4)


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()  # finding the libraries takes milliseconds


def one_blas_thread() -> AbstractContextManager[object]:
    """Our networks are too small to gain from more, and idle ones spin on the window's core."""
    return cast(AbstractContextManager[object], _thread_pools().limit(limits=1))


def part_of(progress: Progress, first: float, last: float) -> Progress:
    return lambda share: progress(first + share * (last - first))


def in_parallel(jobs: Iterable[Callable[[], Value]]) -> Generator[Value, None, None]:
    """Yield the jobs' results in order. Only a few run at once, so memory use does not grow."""
    with ThreadPoolExecutor(WORKERS) as pool:
        under_way: deque[Future[Value]] = deque()
        for job in jobs:
            under_way.append(pool.submit(job))
            if len(under_way) > WORKERS:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
