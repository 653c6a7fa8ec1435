"""Helpers for long work: running jobs on several threads, and reporting progress."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Value = TypeVar("Value")
Progress = Callable[[float], None]  # takes the fraction done, and may raise to cancel the work

WORKERS = min(os.cpu_count() or 1, 4)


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
