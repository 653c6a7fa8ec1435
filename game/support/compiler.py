"""`@compiled`: numba's `njit`, with a cache that several processes may fill at once."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.extending import overload

from game.support.kernel_cache import cache_folder
from game.support.memory import collector_paused, on_a_roomy_stack

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

OPTIONS = {"error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}
LOCK_TIMEOUT = 30.0  # s to wait for another process that is compiling the same kernel


def compiled(function: Kernel) -> Kernel:
    """Python and other kernels may call the result, with positional arguments.

    Where it matters how soon a kernel is ready, hand it its arrays: each kind of `np.empty` or
    `np.zeros` inside it is compiled too.
    """
    dispatcher = _cached_njit(function)
    is_loaded = False

    @wraps(function)
    def kernel(*arguments: Any) -> Any:
        nonlocal is_loaded
        if is_loaded:
            return _call(dispatcher, arguments)
        with _locked(function), collector_paused():
            result = on_a_roomy_stack(lambda: _call(dispatcher, arguments))
        is_loaded = True
        return result

    # Other kernels call an overload, which is quicker to compile than the dispatcher: it needs no
    # wrapper for Python, and is not compiled again for each constant that it is called with.
    overload(kernel, jit_options=OPTIONS, strict=False)(lambda *_: function)
    return cast(Kernel, kernel)


def _cached_njit(function: Callable[..., Any]) -> Any:
    """numba has one setting for its cache's folder. It is put back, for a user's own kernels."""
    folder, usual = cache_folder(), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        return numba.njit(function, cache=folder is not None, nogil=True, **OPTIONS)
    finally:
        numba.config.CACHE_DIR = usual


def _call(dispatcher: Any, arguments: tuple[Any, ...]) -> Any:
    try:
        return dispatcher(*arguments)
    except OSError:  # such as a full disk: the kernel was compiled, but neither saved nor run
        return dispatcher(*arguments)


@contextmanager
def _locked(function: Callable[..., Any]) -> Iterator[None]:
    """The second process to want a kernel waits, and then finds it in the cache."""
    with ExitStack() as stack:
        if folder := cache_folder():
            lock = FileLock(folder / f"{function.__module__}.{function.__name__}.lock")
            with suppress(OSError, NotImplementedError):  # a timeout, or a disk that has no locks
                stack.enter_context(lock.acquire(LOCK_TIMEOUT, poll_interval=0.02))
        yield
