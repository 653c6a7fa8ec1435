"""Reads files up to a size limit, decodes text, and writes files atomically."""

import codecs
import hashlib
import itertools
import os
import re
import secrets
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes

from filelock import FileLock, Timeout

from game.support.errors import TooNew, UserError

# The encodings that Windows uses in the sport's countries. A longer list makes worse guesses.
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode, as Excel saves text",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp949": "Korean",
    "gb18030": "Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp932": "Japanese",
}
RARER_ENCODINGS = {  # offered, but never guessed
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp850": "Western European, from DOS",
    "mac-roman": "Western European, from an old Mac",
}
_GUESSABLE = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
RETRY_PAUSES = 0.05, 0.1, 0.2, 0.4, 0.8  # s, while a file is held by another program
# The app lists all files with these suffixes, so a spare copy must not have one of them.
LISTED_SUFFIXES = ".json", ".replay", ".playlist"
_RENAME_LOCK = Path(os.devnull)  # this path's lock is held while any draft is renamed


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    if len(content) > limit:
        raise UserError(f"{path}: larger than the limit of {limit / 1e6:g} MB")
    return content


class Decoded(NamedTuple):
    text: str  # normalised, so no-break spaces and full-width forms are plain
    encoding: str


def decoded(content: bytes, path: Path, encoding: str | None = None) -> Decoded:
    """Decode a file's content. If no `encoding` is given, it is guessed."""
    import chardet

    if encoding is None:
        guess = chardet.detect(
            content, max_bytes=len(content) + 1, compat_names=False, include_encodings=_GUESSABLE
        )
        if not (encoding := guess["encoding"]):
            raise UserError(f"{path}: not a text file")
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
        text.encode()  # raises on the lone surrogates that a few codecs let through
    except LookupError:
        usual = ", ".join(ENCODINGS)
        raise UserError(f"encoding '{encoding}' is not known; the usual ones are {usual}") from None
    except ValueError:
        raise UserError(f"{path}: not text in the encoding {encoding}") from None
    return Decoded(unicodedata.normalize("NFKC", text), codecs.lookup(encoding).name)


def is_code_page(encoding: str) -> bool:
    """Whether this is a legacy encoding, which unlike UTF-8 may have been guessed wrongly."""
    return not encoding.startswith(("utf", "ascii"))


def read_text(path: Path, limit: int) -> Decoded:
    return decoded(read_limited(path, limit), path)


def check_free(path: Path, overwrite: bool) -> None:
    """Refuse a path that may not be written, before any long work is spent on it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise UserError(f"{path}: is a folder; name a file")
    if os.path.lexists(path) and not overwrite:
        raise UserError(f"{path}: already exists; choose another name, or add --force")


def slug(text: str) -> str:
    """Reduce text to its letters and digits, joined by hyphens, for use in a file's name."""
    return "-".join(re.findall(r"[^\W_]+", text)) or "unnamed"


def path_as_text(path: Path) -> str:
    """Percent-encode a path for JSON, since a file's name may be any bytes."""
    return quote(os.fsencode(path.as_posix()), "/: ")


def path_of_text(text: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(text).replace(b"\0", b"")))


@contextmanager
def locked(path: Path, timeout: float = 120) -> Iterator[None]:
    """Lock `path` against other copies of the app, waiting for up to `timeout` seconds."""
    # The key includes the home folder, because one user cannot open another's lock file.
    owned = os.path.expanduser("~") + os.path.realpath(path)  # noqa: PTH111 (Path.home may raise)
    key = hashlib.sha256(os.fsencode(owned)).hexdigest()[:16]
    try:
        lock = FileLock(Path(tempfile.gettempdir()) / f"insideline-{key}.lock")
        lock.acquire(timeout)
    except Timeout:
        raise UserError(f"{path}: another copy of Inside Line is writing it") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be locked for writing: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in itertools.count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


@contextmanager
def renaming_if_damaged(path: Path) -> Iterator[None]:
    """If reading `path` fails within this block, rename the file so that it fails only once."""
    try:
        yield
    except TooNew:
        raise
    except UserError as error:
        try:
            kept = path.rename(free_name(path.parent, path.name, ".damaged"))
        except OSError:
            raise error from None
        raise UserError(f"{error}. It is set aside as {kept.name}, and begun afresh.") from None


@contextmanager
def atomic_write(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft to write, which becomes `path` only once it is complete. If another program
    holds `path`, as Windows lets a viewer do, the draft is kept beside it."""
    check_free(path, overwrite)
    draft, is_kept = path.with_name(f".{secrets.token_hex(6)}.part"), False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        yield draft
        if not _put_in_place(draft, path, overwrite):
            is_kept = True
            raise UserError(
                f"{path}: is open in another program, or is protected. Close it and try again; "
                f"the new version is kept beside it as {_keep_beside(draft, path).name}"
            )
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror or error}") from None
    finally:
        if not is_kept:
            with suppress(OSError):
                draft.unlink()


def _put_in_place(draft: Path, path: Path, overwrite: bool) -> bool:
    """Rename the draft to `path`. Return False if either stays locked through all retries."""
    for pause in (0, *RETRY_PAUSES):
        time.sleep(pause)
        with suppress(PermissionError):
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            with locked(_RENAME_LOCK):  # or two copies could both find the name free
                check_free(path, overwrite)
                draft.replace(path)
            return True
    return False


def _keep_beside(draft: Path, path: Path) -> Path:
    """Give the draft a visible name beside `path`, and return where it is now."""
    is_listed = path.suffix in LISTED_SUFFIXES
    stem, suffix = (path.name, ".new") if is_listed else (f"{path.stem}-new", path.suffix)
    try:
        with locked(_RENAME_LOCK):
            return draft.rename(free_name(path.parent, stem, suffix))
    except OSError:  # the draft itself is locked
        return draft
