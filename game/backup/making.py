"""Writes all of a user's work into one file."""

import datetime
import itertools
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from game.backup.contents import (
    CONTENTS,
    DAMAGED_SEASON,
    MOST_BYTES,
    MOST_FILES,
    SEASON,
    SETTINGS,
    UNFIT,
    Contents,
    folders,
    limit_of,
    single_files,
)
from game.meeting import playlist as playlists
from game.season.copying import copy_season
from game.sport.words import counted
from game.support import paths
from game.support.errors import UserError
from game.support.files import path_as_text, path_of_text, writing
from game.support.parallel import Progress
from game.video.known import every_known

PACKED_ALREADY = {".replay", ".safetensors", ".pdf"}


def make_backup(
    out: Path,
    overwrite: bool = False,
    settings: Path | None = None,
    progress: Progress = lambda _: None,
) -> Contents:
    """`settings` is the user's own file for --config, if they have one."""
    files = {name: path for name, path in single_files().items() if path.is_file()}
    files |= {SETTINGS: settings} if settings else {}
    for name, path in itertools.chain(_in_the_folders(), _replays_elsewhere()):
        if path.resolve() != out.resolve():
            files[_free_name(name, files)] = path
    return write_backup(files, out, overwrite, progress)


def write_backup(
    files: Mapping[str, Path], out: Path, overwrite: bool, progress: Progress
) -> Contents:
    """`files` are by their name in it."""
    with (
        writing(out, overwrite) as draft,
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(draft, "w", compresslevel=1) as backup,
    ):
        draft.chmod(0o600)  # it holds the athletes' profiles
        if SEASON in files:
            files, copy = dict(files), Path(scratch) / SEASON
            own = files.pop(SEASON)
            files = (
                {SEASON: copy} if copy_season(copy, progress) else {DAMAGED_SEASON: own}
            ) | files
        stats = _within_the_limits(files)
        total, done = sum(stat.st_size for stat in stats.values()) + 1, 0
        for name, path in files.items():
            progress(done / total)
            backup.compression = (
                zipfile.ZIP_STORED if path.suffix in PACKED_ALREADY else zipfile.ZIP_DEFLATED
            )
            with (
                path.open("rb") as source,
                backup.open(name, "w", force_zip64=name in (SEASON, DAMAGED_SEASON)) as member,
            ):
                shutil.copyfileobj(source, member)
            done += stats[name].st_size
        contents = Contents(
            made=f"{datetime.datetime.now():%Y-%m-%d %H:%M}",
            files={name: stat.st_mtime for name, stat in stats.items()},
            videos=tuple(path_as_text(known.last_seen_at) for known in every_known().values()),
        )
        backup.writestr(CONTENTS, contents.model_dump_json(indent=1), zipfile.ZIP_DEFLATED)
    return contents


def _within_the_limits(files: Mapping[str, Path]) -> dict[str, os.stat_result]:
    """A backup that could not be restored must not be made."""
    stats = {}
    for name, path in files.items():
        if not os.access(path, os.R_OK):
            raise UserError(f"{path}: cannot be read, so no backup is made")
        stats[name] = path.stat()
        if stats[name].st_size > limit_of(name):
            limit = f"{limit_of(name) / 1e6:g} MB"
            raise UserError(f"{path}: larger than a backup's limit of {limit}; move it elsewhere")
    if len(stats) > MOST_FILES or sum(stat.st_size for stat in stats.values()) > MOST_BYTES:
        raise UserError(f"A backup holds {MOST_FILES:,} files and {MOST_BYTES / 1e9:g} GB at most.")
    return stats


def _in_the_folders() -> Iterator[tuple[str, Path]]:
    """Without hidden files, such as the drafts of a write that was cut short."""
    for top, folder in folders().items():
        for path in sorted(folder.rglob("*")) if folder.is_dir() else ():
            parts = path.relative_to(folder).parts
            if path.is_file() and not any(part.startswith(".") for part in parts):
                yield "/".join((top, *(UNFIT.sub("_", part) for part in parts))), path


def _replays_elsewhere() -> Iterator[tuple[str, Path]]:
    """Those that a playlist shows. In the library it finds them again."""
    found = set()
    for file in paths.PLAYLISTS.glob(f"*{playlists.SUFFIX}") if paths.PLAYLISTS.is_dir() else ():
        with suppress(UserError):  # a damaged playlist is copied as it is
            for clip in playlists.load_playlist(file).clips:
                for race in [clip.race, clip.second.race] if clip.second else [clip.race]:
                    with suppress(UserError):
                        found.add(playlists.file_of(race, file).resolve())
    own = [folder.resolve() for folder in folders().values()]
    for path in sorted(found):
        if not any(map(path.is_relative_to, own)):
            yield f"replays/{UNFIT.sub('_', path.name)}", path


def _free_name(name: str, taken: Mapping[str, Path]) -> str:
    path = PurePosixPath(name)
    others = (str(path.with_stem(f"{path.stem}-{n}")) for n in itertools.count(2))
    return next(each for each in itertools.chain([name], others) if each not in taken)


def videos_of(contents: Contents) -> list[str]:
    return [os.fsencode(path_of_text(text)).decode(errors="replace") for text in contents.videos]


def summary_of(contents: Contents) -> str:
    """Such as: the season, 12 replays, 2 profiles and 3 other files."""
    names = [PurePosixPath(name) for name in contents.files if name not in (SEASON, DAMAGED_SEASON)]
    kinds = {
        "replay": [name for name in names if name.suffix == ".replay"],
        "profile": [n for n in names if n.parent.name == "athletes" and n.suffix == ".json"],
        "playlist": [name for name in names if name.suffix == playlists.SUFFIX],
    }
    counts = {kind: len(own) for kind, own in kinds.items()}
    counts["other file"] = len(names) - sum(counts.values())
    parts = ["the season"] * (SEASON in contents.files)
    parts += ["the season's file, which is DAMAGED and cannot be opened"] * (
        DAMAGED_SEASON in contents.files
    )
    *first, last = [*parts, *(counted(n, kind) for kind, n in counts.items() if n)] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last
