"""Puts a backup's files into the user's folders. All is checked before anything is written."""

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
from typing import Literal, NamedTuple

from pydantic_core import from_json

from game.backup.contents import (
    CONTENTS,
    MOST_BYTES,
    MOST_FILES,
    SEASON,
    SUFFIX,
    Contents,
    folders,
    limit_of,
    place_of,
)
from game.backup.making import summary_of, write_backup
from game.season.copying import check_copy, compare_with_season, put_in_place, set_aside_if_damaged
from game.sport.words import counted
from game.support import paths
from game.support.documents import refuse_newer
from game.support.errors import UserError
from game.support.files import free_name, writing
from game.support.parallel import Progress, part_of

LARGEST_CONTENTS = 100_000_000  # bytes
MOST_PACKED, SMALL = (
    300,
    20_000_000,
)  # no real backup unpacks so many times over, beyond so many bytes
BLOCK = 1 << 20  # bytes
MOST_NAMED = 3  # files in a sentence

WhereTheyDiffer = Literal["ask", "keep", "replace"]
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError),
    *(LookupError, ValueError, TypeError, RuntimeError),  # the last for an encrypted zip
)


class FilesDiffer(UserError):
    """The user has other files under some of the backup's names. A screen asks what to do."""

    def __init__(self, names: list[str], contents: Contents) -> None:
        self.contents = contents
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        self.which = ", ".join(names[:MOST_NAMED]) + more
        super().__init__(
            f"Nothing is restored, since this computer has its own {self.which}. Add --keep to "
            "keep yours and restore the rest, or --force to replace yours"
        )


class Restored(NamedTuple):
    contents: Contents
    written: list[str]
    kept: list[str]  # where the user's own differ
    replaced_in: Path | None  # a backup of the user's own that were replaced
    damaged_in: Path | None  # the season that was there, if it was damaged

    @property
    def words(self) -> str:
        written = self.contents.but(files=dict.fromkeys(self.written, 0.0))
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
    file: Path, differing: WhereTheyDiffer = "ask", progress: Progress = lambda _: None
) -> Restored:
    """Each file is written whole or not at all, so after an interruption it can be run again."""
    with _opened(file) as backup, tempfile.TemporaryDirectory() as scratch:
        contents, season = _contents_of(backup, file), Path(scratch) / SEASON
        places = {name: _checked_place(name, file) for name in contents.files}
        new, different = _compared(backup, places, season, part_of(progress, 0, 0.4))
        if different and differing == "ask":
            raise FilesDiffer(different, contents)
        replacing, safe = different if differing == "replace" else [], None
        _check_room({places[name]: backup.getinfo(name).file_size for name in new + replacing})
        damaged = set_aside_if_damaged() if SEASON in replacing else None
        if own := {name: places[name] for name in replacing if not (damaged and name == SEASON)}:
            safe = free_name(paths.BACKUPS, f"replaced-{datetime.date.today()}", SUFFIX)
            write_backup(own, safe, False, part_of(progress, 0.4, 0.5))
        for n, name in enumerate(written := new + replacing):
            progress(0.5 + n / len(written) / 2)
            if name == SEASON:
                put_in_place(season, progress)
                continue
            with writing(places[name], name in replacing) as draft:
                draft.chmod(0o600)
                with backup.open(name) as member, draft.open("wb") as copy:
                    shutil.copyfileobj(member, copy)
                with suppress(OverflowError):  # lists show the latest first
                    os.utime(draft, (contents.files[name],) * 2)
    return Restored(contents, written, different if differing == "keep" else [], safe, damaged)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise _too_large(file)
        with zipfile.ZipFile(file) as backup:
            yield backup
    except OSError as error:
        raise UserError(f"{file}: cannot be restored: {error.strerror or error}") from None
    except _DAMAGE:
        raise UserError(f"{file}: not a backup of Inside Line, or damaged") from None


def _too_large(file: Path) -> UserError:
    limits = f"{MOST_FILES:,} files, {MOST_BYTES / 1e9:g} GB, and {limit_of('') / 1e6:g} MB a file"
    return UserError(f"{file}: unpacks to far more than a backup does. The limits are {limits}")


def _contents_of(backup: zipfile.ZipFile, file: Path) -> Contents:
    members = backup.infolist()
    unpacked = sum(member.file_size for member in members)
    if (
        len(members) > MOST_FILES + 1
        or unpacked > min(MOST_BYTES, MOST_PACKED * file.stat().st_size + SMALL)
        or any(member.file_size > limit_of(member.filename) for member in members)
        or backup.getinfo(CONTENTS).file_size > LARGEST_CONTENTS
    ):
        raise _too_large(file)
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
    ):
        raise ValueError  # other ways of packing are unpacked without regard to the stated size
    with backup.open(CONTENTS) as member:
        fields = from_json(member.read(LARGEST_CONTENTS))
    refuse_newer(file, fields["version"], Contents.model_fields["version"].default)
    contents = Contents.model_validate(fields)
    names = [member.filename for member in members if not member.is_dir()]
    for name in set(names) - {CONTENTS}:
        _checked_place(name, file)
    inner = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    if sorted(names) != sorted([*contents.files, CONTENTS]) or inner.intersection(names):
        raise ValueError
    return contents


def _checked_place(name: str, file: Path) -> Path:
    """A link within a folder must not lead out of it either."""
    place, folder = place_of(name), folders().get(name.partition("/")[0])
    if place is None or (folder and not place.parent.resolve().is_relative_to(folder.resolve())):
        raise UserError(
            f"{file}: {name[:80]!r} would lie outside your folders. Nothing is restored"
        )
    return place


def _compared(
    backup: zipfile.ZipFile, places: dict[str, Path], season: Path, progress: Progress
) -> tuple[list[str], list[str]]:
    """The files that this computer lacks, and those that it has otherwise. Reading each one checks
    it for damage. The season is unpacked to `season`."""
    found: dict[str, list[str]] = {"missing": [], "different": [], "same": []}
    for n, (name, place) in enumerate(places.items()):
        progress(n / len(places))
        with backup.open(name) as member:
            if name == SEASON:
                with season.open("wb") as copy:
                    shutil.copyfileobj(member, copy)
                check_copy(season)
                found[compare_with_season(season, progress)].append(name)
                continue
            same = place.is_file()
            with place.open("rb") if same else open(os.devnull, "rb") as own:  # noqa: PTH123
                while block := member.read(BLOCK):
                    same = same and own.read(len(block)) == block
                same = same and not own.read(1)
        found["same" if same else "different" if os.path.lexists(place) else "missing"].append(name)
    return found["missing"], found["different"]


def _check_room(sizes: dict[Path, int]) -> None:
    if sizes:
        folder = next(each for each in max(sizes, key=sizes.__getitem__).parents if each.exists())
        if (needed := sum(sizes.values())) > shutil.disk_usage(folder).free:
            raise UserError(f"The disk lacks room for {needed / 1e6:.0f} MB. Nothing is restored.")
