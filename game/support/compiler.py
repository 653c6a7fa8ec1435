"""`@compiled`: numba's `njit`, with a cache that several processes may fill at once."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock

from game.support.kernel_cache import folder_for
from game.support.kernel_parts import register_part
from game.support.memory import collector_paused

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

OPTIONS: dict[str, object] = {"error_model": "numpy", "forceinline": True}
PATIENCE = 30.0  # s to wait for another process that is compiling the same kernel


def compiled(function: Kernel) -> Kernel:
    """Python and other kernels may call the result, with positional arguments.

    Where it matters how soon a kernel is ready, hand it its arrays: each kind of `np.empty` or
    `np.zeros` inside it is compiled too.
    """
    whole = _for_python(function)

    @wraps(function)
    def kernel(*arguments: Any) -> Any:
        return whole(*arguments)

    register_part(kernel, function, OPTIONS)
    return cast(Kernel, kernel)


def _for_python(function: Callable[..., Any]) -> Any:
    source = Path(inspect.getfile(function))
    folder = folder_for(source, numba.__version__)
    whole = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    if folder is None:
        return whole
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        whole.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    load_or_compile = whole.compile

    def in_turn(signature: Any) -> Any:
        with _alone(folder / f"{source.stem}.{function.__name__}.lock"), collector_paused():
            try:
                return load_or_compile(signature)
            except OSError:  # such as a full disk: the kernel is compiled, and only not saved
                return load_or_compile(signature)

    whole.compile = in_turn
    return whole


@contextmanager
def _alone(lock: Path) -> Iterator[None]:
    """The second process to want a kernel waits, and then finds it in the cache. It also keeps two
    from writing numba's index at once, which could file one's code under the other's types."""
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):  # a timeout, or a disk that has no locks
            stack.enter_context(FileLock(lock).acquire(PATIENCE, poll_interval=0.02))
        yield
