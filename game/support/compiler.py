"""`@compiled`: numba's `njit`, with a cache that several processes may fill at once.

numba is imported only when a kernel is first called. So any module may import a kernel, and
`--help` and the menu still open at once.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar, cast

from filelock import FileLock

from game.support.kernel_cache import cache_folder
from game.support.memory import collector_paused, on_a_roomy_stack

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

# Forced inlining makes the engine about a fifth faster.
OPTIONS = {"error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}
LOCK_TIMEOUT = 30.0  # s to wait for another process that is compiling the same kernel

_unregistered: list[tuple[Callable[..., Any], Callable[..., Any]]] = []  # kernels and functions
_registering = threading.Lock()


def compiled(function: Kernel) -> Kernel:
    """Python and other kernels may call the result, with positional arguments. A kernel may take
    a tuple that holds records, but cannot return one.

    Where it matters how soon a kernel is ready, hand it its arrays: each kind of `np.empty` or
    `np.zeros` inside it is compiled too.
    """
    dispatcher = None

    @wraps(function)
    def kernel(*arguments: Any) -> Any:
        nonlocal dispatcher
        if dispatcher:
            return _call(dispatcher, arguments)
        with _locked(function), collector_paused():
            loading = dispatcher or _cached_njit(function)
            result = on_a_roomy_stack(lambda: _call(loading, arguments))
            dispatcher = loading
        return result

    _unregistered.append((kernel, function))
    return cast(Kernel, kernel)


def _cached_njit(function: Callable[..., Any]) -> Any:
    import numba
    from numba.extending import overload

    with _registering:
        # Other kernels call an overload, which is quicker to compile than a dispatcher: it needs no
        # wrapper for Python, and is not compiled again for each constant that it is called with.
        while _unregistered:
            kernel, body = _unregistered.pop()
            overload(kernel, jit_options=OPTIONS, strict=False)(_returning(body))
        # numba has one setting for its cache's folder. It is put back, for a user's own kernels.
        folder, usual = cache_folder(), numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder)
        try:
            return numba.njit(function, cache=folder is not None, nogil=True, **OPTIONS)
        finally:
            numba.config.CACHE_DIR = usual


def _returning(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *_: function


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
