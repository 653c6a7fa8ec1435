"""Where compiled kernels are kept. It imports no numba, so that a launch can look there at once.

numba notices only edits to a kernel's own file, though it compiles the functions and constants of
other files into it. So the folder is named after a hash of every source that a kernel can reach.
"""

import hashlib
import os
import re
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from game.support import paths

SOURCE_ROOT = Path(__file__).parents[2]
PACKAGES = ("game", "agents")
FOLDERS_KEPT = 5  # the most recently used, so that going back to another version costs nothing

_IMPORT = re.compile(rb"^(?:from|import) ([\w.]+)", re.MULTILINE)


@cache
def cache_folder() -> Path | None:
    """None if nothing can be written, in which case each run compiles for itself."""
    name = _fingerprint()
    for root in (paths.CACHE / "kernels", paths.USER_CACHE / "kernels"):
        folder = root / name
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "writable").write_bytes(b"")
            os.utime(folder)
        except OSError:
            continue
        _delete_old_folders(root)
        return folder
    return None


def kernel_sources() -> dict[Path, bytes]:
    """The files that define kernels, and all that those import, directly or not."""
    files = [file for package in PACKAGES for file in (SOURCE_ROOT / package).rglob("*.py")]
    texts = {file: file.read_bytes() for file in files if file.is_file()}
    waiting = [file for file, text in texts.items() if b"game.support.compiler" in text]
    sources = {}
    while waiting:
        file = waiting.pop()
        if file in texts and file not in sources:
            sources[file] = texts[file]
            for module in _IMPORT.findall(texts[file]):
                path = SOURCE_ROOT.joinpath(*module.decode().split("."))
                waiting += path.glob("*.py") if path.is_dir() else [path.with_suffix(".py")]
    return sources


def _fingerprint() -> str:
    digest = hashlib.sha256(ascii((sys.version, version("numba"), SOURCE_ROOT)).encode())
    for _, text in sorted(kernel_sources().items()):
        digest.update(text)
    return digest.hexdigest()[:16]


def _delete_old_folders(root: Path) -> None:
    with suppress(OSError):  # another process may be deleting them too
        for folder in sorted(root.glob("*/"), key=os.path.getmtime)[:-FOLDERS_KEPT]:
            shutil.rmtree(folder)
