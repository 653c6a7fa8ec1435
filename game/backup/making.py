"""Writes all of a user's work into one zip file."""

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
    CONTENTS_FILE,
    DAMAGED_SEASON,
    MAX_BYTES,
    MAX_FILES,
    SEASON,
    SETTINGS,
    UNSAFE_NAME,
    Contents,
    folders,
    single_files,
    size_limit,
)
from game.meeting import playlist as playlists
from game.season.backup_copy import copy_season
from game.sport.words import counted
from game.support import paths
from game.support.errors import UserError
from game.support.files import atomic_write, path_as_text, path_of_text
from game.support.parallel import Progress
from game.video.records import all_video_records

ALREADY_COMPRESSED = {".replay", ".safetensors", ".pdf"}
SEASON_TEXTS = {
    SEASON: "the season",
    DAMAGED_SEASON: "the season's file, which is DAMAGED and cannot be opened",
}


def make_backup(
    out: Path,
    overwrite: bool = False,
    settings: Path | None = None,
    progress: Progress = lambda _: None,
) -> Contents:
    """Back up everything. `settings` is the user's own file for --config, if they have one."""
    files = {name: path for name, path in single_files().items() if path.is_file()}
    if settings:
        files[SETTINGS] = settings
    for name, path in itertools.chain(_files_in_folders(), _replays_elsewhere()):
        if path.resolve() != out.resolve():
            files[_free_name(name, files)] = path
    return write_backup(files, out, overwrite, progress)


def write_backup(
    files: Mapping[str, Path], out: Path, overwrite: bool, progress: Progress
) -> Contents:
    """Write a backup of `files`, whose keys are their names in the zip."""
    with (
        atomic_write(out, overwrite) as draft,
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(draft, "w", compresslevel=1) as backup,
    ):
        draft.chmod(0o600)  # it holds the athletes' profiles
        if SEASON in files:
            copy, others = Path(scratch) / SEASON, {n: p for n, p in files.items() if n != SEASON}
            is_sound = copy_season(copy, progress)
            files = ({SEASON: copy} if is_sound else {DAMAGED_SEASON: files[SEASON]}) | others
        stats = _checked_sizes(files)
        total, done = sum(stat.st_size for stat in stats.values()) + 1, 0
        for name, path in files.items():
            progress(done / total)
            stored = path.suffix in ALREADY_COMPRESSED
            backup.compression = zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
            with (
                path.open("rb") as source,
                backup.open(name, "w", force_zip64=name in (SEASON, DAMAGED_SEASON)) as member,
            ):
                shutil.copyfileobj(source, member)
            done += stats[name].st_size
        contents = Contents(
            made=f"{datetime.datetime.now():%Y-%m-%d %H:%M}",
            files={name: stat.st_mtime for name, stat in stats.items()},
            videos=tuple(
                path_as_text(known.last_seen_at) for known in all_video_records().values()
            ),
        )
        backup.writestr(CONTENTS_FILE, contents.model_dump_json(indent=1), zipfile.ZIP_DEFLATED)
    return contents


def _checked_sizes(files: Mapping[str, Path]) -> dict[str, os.stat_result]:
    """Return each file's status, and refuse a backup that would be too large to restore."""
    stats = {}
    for name, path in files.items():
        if not os.access(path, os.R_OK):
            raise UserError(f"{path}: cannot be read, so no backup is made")
        stats[name] = path.stat()
        if stats[name].st_size > size_limit(name):
            limit = f"{size_limit(name) / 1e6:g} MB"
            raise UserError(f"{path}: larger than a backup's limit of {limit}; move it elsewhere")
    if len(stats) > MAX_FILES or sum(stat.st_size for stat in stats.values()) > MAX_BYTES:
        raise UserError(f"A backup holds {MAX_FILES:,} files and {MAX_BYTES / 1e9:g} GB at most.")
    return stats


def _files_in_folders() -> Iterator[tuple[str, Path]]:
    """Yield each file with its name in the zip. Hidden files, such as drafts, are skipped."""
    for top, folder in folders().items():
        for path in sorted(folder.rglob("*")) if folder.is_dir() else ():
            parts = path.relative_to(folder).parts
            if path.is_file() and not any(part.startswith(".") for part in parts):
                yield "/".join((top, *(UNSAFE_NAME.sub("_", part) for part in parts))), path


def _replays_elsewhere() -> Iterator[tuple[str, Path]]:
    """Yield the playlists' replays from outside the library. They are restored into it."""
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
            yield f"replays/{UNSAFE_NAME.sub('_', path.name)}", path


def _free_name(name: str, taken: Mapping[str, Path]) -> str:
    path = PurePosixPath(name)
    others = (str(path.with_stem(f"{path.stem}-{n}")) for n in itertools.count(2))
    return next(each for each in itertools.chain([name], others) if each not in taken)


def videos_of(contents: Contents) -> list[str]:
    return [os.fsencode(path_of_text(text)).decode(errors="replace") for text in contents.videos]


def summary_of(contents: Contents) -> str:
    """Return a phrase such as "the season, 12 replays, 2 profiles and 3 other files"."""
    names = [PurePosixPath(name) for name in contents.files if name not in SEASON_TEXTS]
    counts = {
        "replay": sum(name.suffix == ".replay" for name in names),
        "profile": sum(n.parent.name == "athletes" and n.suffix == ".json" for n in names),
        "playlist": sum(name.suffix == playlists.SUFFIX for name in names),
    }
    counts["other file"] = len(names) - sum(counts.values())
    parts = [text for name, text in SEASON_TEXTS.items() if name in contents.files]
    *first, last = [*parts, *(counted(n, kind) for kind, n in counts.items() if n)] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last
