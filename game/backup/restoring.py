"""Restores a backup into the user's folders. Everything is checked before anything is written."""

import datetime
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, Literal, NamedTuple

from pydantic_core import from_json

from game.backup.contents import (
    CONTENTS_FILE,
    MAX_BYTES,
    MAX_FILES,
    SEASON,
    SUFFIX,
    Contents,
    destination_of,
    folders,
    size_limit,
)
from game.backup.making import summary_of, write_backup
from game.season.backup_copy import (
    check_copy,
    compare_with_season,
    restore_copy,
    set_aside_if_damaged,
)
from game.sport.words import counted
from game.support import paths
from game.support.documents import refuse_newer
from game.support.errors import UserError
from game.support.files import atomic_write, free_name
from game.support.parallel import Progress, part_of

MAX_CONTENTS_BYTES = 100_000_000
MAX_RATIO, FREE_BYTES = 300, 20_000_000  # a zip bomb unpacks to over size × ratio + free bytes
BLOCK_BYTES = 1 << 20
MAX_NAMED = 3  # files in a sentence

OnConflict = Literal["ask", "keep", "replace"]
_DAMAGE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError),
    *(LookupError, ValueError, TypeError, RuntimeError),  # an encrypted zip raises RuntimeError
)


class FilesDiffer(UserError):
    """Some of the user's own files differ from the backup's. The window then asks what to do."""

    def __init__(self, names: list[str], contents: Contents) -> None:
        self.contents = contents
        more = f" and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
        self.which = ", ".join(names[:MAX_NAMED]) + more
        super().__init__(
            f"Nothing is restored, since this computer has its own {self.which}. Add --keep to "
            "keep yours and restore the rest, or --force to replace yours"
        )


class RestoreResult(NamedTuple):
    contents: Contents
    written: list[str]
    kept: list[str]  # the user's own files that differ, and were left alone
    replaced_in: Path | None  # a backup of the user's own files that were replaced
    damaged_in: Path | None  # where the user's damaged season was moved

    @property
    def words(self) -> str:
        written = self.contents.with_changes(files=dict.fromkeys(self.written, 0.0))
        parts = [f"Restored {summary_of(written)}."]
        if not (self.written or self.kept):
            parts = ["This computer has all that the backup holds."]
        if self.kept:
            parts.append(f"Kept {counted(len(self.kept), 'file')} of your own.")
        if self.replaced_in:
            parts.append(f"What was replaced is in {self.replaced_in}.")
        if self.damaged_in:
            parts.append(f"The damaged season is kept as {self.damaged_in}.")
        return " ".join(parts)


def restore(
    file: Path, differing: OnConflict = "ask", progress: Progress = lambda _: None
) -> RestoreResult:
    """Restore a backup. Each file is written atomically, so it is safe to run this again."""
    with _opened(file) as backup, tempfile.TemporaryDirectory() as scratch:
        contents, season = _contents_of(backup, file), Path(scratch) / SEASON
        targets = {name: _checked_destination(name, file) for name in contents.files}
        new, different = _compare_files(backup, targets, season, part_of(progress, 0, 0.4))
        if different and differing == "ask":
            raise FilesDiffer(different, contents)
        replacing, safety_copy = different if differing == "replace" else [], None
        _check_disk_space({targets[n]: backup.getinfo(n).file_size for n in new + replacing})
        damaged = set_aside_if_damaged() if SEASON in replacing else None
        if own := {name: targets[name] for name in replacing if not (damaged and name == SEASON)}:
            safety_copy = free_name(paths.BACKUPS, f"replaced-{datetime.date.today()}", SUFFIX)
            write_backup(own, safety_copy, overwrite=False, progress=part_of(progress, 0.4, 0.5))
        for n, name in enumerate(written := new + replacing):
            progress(0.5 + n / len(written) / 2)
            if name == SEASON:
                restore_copy(season, progress)
                continue
            with atomic_write(targets[name], name in replacing) as draft:
                draft.chmod(0o600)
                with backup.open(name) as member, draft.open("wb") as copy:
                    shutil.copyfileobj(member, copy)
                with suppress(OverflowError):  # lists are sorted by this time
                    os.utime(draft, (contents.files[name],) * 2)
    kept = different if differing == "keep" else []
    return RestoreResult(contents, written, kept, safety_copy, damaged)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise _too_large(file)
        with zipfile.ZipFile(file) as backup:
            yield backup
    except OSError as error:
        raise UserError(f"{file}: cannot be restored: {error.strerror or error}") from None
    except _DAMAGE_ERRORS:
        raise UserError(f"{file}: not a backup of Inside Line, or damaged") from None


def _too_large(file: Path) -> UserError:
    limits = f"{MAX_FILES:,} files, {MAX_BYTES / 1e9:g} GB, and {size_limit('') / 1e6:g} MB a file"
    return UserError(f"{file}: unpacks to far more than a backup does. The limits are {limits}")


def _contents_of(backup: zipfile.ZipFile, file: Path) -> Contents:
    """Read the list of files. A ValueError here is reported as a damaged backup."""
    members = backup.infolist()
    unpacked = sum(member.file_size for member in members)
    if (
        len(members) > MAX_FILES + 1
        or unpacked > min(MAX_BYTES, MAX_RATIO * file.stat().st_size + FREE_BYTES)
        or any(member.file_size > size_limit(member.filename) for member in members)
        or backup.getinfo(CONTENTS_FILE).file_size > MAX_CONTENTS_BYTES
    ):
        raise _too_large(file)
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
    ):
        raise ValueError  # other methods would be unpacked without regard to the stated size
    with backup.open(CONTENTS_FILE) as member:
        fields = from_json(member.read(MAX_CONTENTS_BYTES))
    refuse_newer(file, fields["version"], Contents.model_fields["version"].default)
    contents = Contents.model_validate(fields)
    names = [member.filename for member in members if not member.is_dir()]
    for name in set(names) - {CONTENTS_FILE}:
        _checked_destination(name, file)
    parents = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    if sorted(names) != sorted([*contents.files, CONTENTS_FILE]) or parents.intersection(names):
        raise ValueError
    return contents


def _checked_destination(name: str, file: Path) -> Path:
    """Refuse a name that would end up outside the user's folders, even by a symbolic link."""
    target, folder = destination_of(name), folders().get(name.partition("/")[0])
    if target is None or (folder and not target.parent.resolve().is_relative_to(folder.resolve())):
        raise UserError(
            f"{file}: {name[:80]!r} would lie outside your folders. Nothing is restored"
        )
    return target


def _compare_files(
    backup: zipfile.ZipFile, targets: dict[str, Path], season: Path, progress: Progress
) -> tuple[list[str], list[str]]:
    """Return the files that this computer lacks, and those that differ here. Every file is read in
    full, which checks it for damage. The season is unpacked to `season`."""
    found: dict[str, list[str]] = {"missing": [], "different": [], "same": []}
    for n, (name, target) in enumerate(targets.items()):
        progress(n / len(targets))
        with backup.open(name) as member:
            if name == SEASON:
                with season.open("wb") as copy:
                    shutil.copyfileobj(member, copy)
                check_copy(season)
                found[compare_with_season(season, progress)].append(name)
                continue
            is_same = _same_content(member, target)
        if not is_same:
            found["different" if os.path.lexists(target) else "missing"].append(name)
    return found["missing"], found["different"]


def _same_content(member: IO[bytes], path: Path) -> bool:
    same = path.is_file()
    with (path if same else Path(os.devnull)).open("rb") as own:
        while block := member.read(BLOCK_BYTES):
            same = same and own.read(len(block)) == block
        return same and not own.read(1)


def _check_disk_space(sizes: dict[Path, int]) -> None:
    if sizes:
        folder = next(each for each in max(sizes, key=sizes.__getitem__).parents if each.exists())
        if (needed := sum(sizes.values())) > shutil.disk_usage(folder).free:
            raise UserError(f"The disk lacks room for {needed / 1e6:.0f} MB. Nothing is restored.")
