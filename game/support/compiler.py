"""numba's `njit`, with a cache that cannot serve a stale kernel.

numba notices only edits to a kernel's own file, though it bakes in the functions and constants of
other files. So the cache folder is named after the sources that a kernel may draw on: the rink's
rules, and the kernel's own folder.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from game.support import paths

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_RULES = Path(__file__).parents[1] / "rink"


@cache
def fingerprint(*folders: Path) -> str:
    digest = hashlib.sha256(numba.__version__.encode())
    for folder in folders:
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def compiled(function: Kernel) -> Kernel:
    folder = Path(inspect.getfile(function)).parent
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(paths.CACHE / "kernels" / fingerprint(_RULES, folder))
    try:
        return cast(
            Kernel,
            numba.njit(cache=True, error_model="numpy", nogil=True, forceinline=True)(function),
        )
    finally:
        numba.config.CACHE_DIR = usual
