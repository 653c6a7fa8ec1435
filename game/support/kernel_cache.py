"""Where compiled kernels are kept. It imports no numba, so that a launch can look there at once.

numba notices only edits to a kernel's own file, though it bakes in the functions and constants of
other files. So a kernel's folder is named after the sources that it may draw on: the rink's rules,
and the folder of its own source.
"""

import hashlib
from functools import cache
from pathlib import Path

from game.support import paths

_RULES = Path(__file__).parents[1] / "rink"
_COMPILER = [Path(__file__).with_name(name) for name in ("compiler.py", "kernel_parts.py")]


@cache
def fingerprint(*folders: Path, version: str = "") -> str:
    digest = hashlib.sha256(version.encode())
    for source in (*_COMPILER, *(s for folder in folders for s in sorted(folder.glob("*.py")))):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_root() -> Path | None:
    """None if nothing can be written, in which case each run compiles for itself."""
    for folder in (paths.CACHE / "kernels", paths.USER_CACHE / "kernels"):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "writable").write_bytes(b"")
        except OSError:
            continue
        return folder
    return None


def folder_for(source: Path, numba_version: str) -> Path | None:
    root = cache_root()
    return root and root / fingerprint(_RULES, source.parent, version=numba_version)
