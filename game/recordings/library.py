"""The library: the folder of replays that the window records to."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from game.recordings.replay import Header
from game.recordings.replay_file import (
    SUFFIX,
    AnyHeader,
    AnyReplay,
    load_header,
    load_replay,
    save_replay,
)
from game.sport.race import Race
from game.support.errors import UserError
from game.support.files import free_name, locked
from game.support.memory import collector_paused

BIN = "deleted"  # a folder within the library


@dataclass(frozen=True)
class Recording:
    path: Path
    header: AnyHeader | None  # None if the file cannot be read


def usual_stem(header: AnyHeader) -> str:
    # The id keeps two copies of the app from choosing one name in the same second.
    tag = "".join(filter(str.isalnum, header.id))[:4]
    event = "".join(filter(str.isalnum, header.title.lower()))
    return f"{header.created:%Y-%m-%d_%H%M%S}_{event}_{tag}"


def record(replay: AnyReplay, folder: Path) -> Path:
    path = free_name(folder, usual_stem(replay.header), SUFFIX)
    save_replay(replay, path)
    return path


def rename(path: Path, name: str) -> None:
    """Set the name in a replay's header. It is not the file's name, so it can be any text."""
    with locked(path):
        replay: Any = load_replay(path)
        replay = replace(replay, header=replay.header.model_copy(update={"name": name}))
        save_replay(replay, path, overwrite=True)


def move(path: Path, folder: Path) -> Path:
    """Move a replay without overwriting another. Deleting is a move to BIN, so nothing is lost."""
    moved = free_name(folder, path.stem, path.suffix)
    try:
        folder.mkdir(exist_ok=True)
        return path.rename(moved)
    except OSError as error:
        raise UserError(f"{path}: cannot be moved: {error.strerror}") from None


@lru_cache(maxsize=20_000)
def _header_of(path: Path, modified: int) -> AnyHeader:  # `modified` is only a key for the cache
    return load_header(path)


def _recording(path: Path) -> Recording:
    try:
        return Recording(path, _header_of(path, path.stat().st_mtime_ns))
    except (UserError, OSError):
        return Recording(path, None)


def recordings(folder: Path) -> list[Recording]:
    """List the replays in a folder, the newest first and the unreadable ones last."""
    with collector_paused():
        found = list(map(_recording, sorted(folder.glob(f"*{SUFFIX}"), key=str)))
    return sorted(found, key=lambda item: -item.header.created.timestamp() if item.header else 0)


def imported_races(path: Path, from_a_season: bool = True) -> list[tuple[str, list[Race]]]:
    """Return the real races in a folder or a file, grouped by the sheet that they came from.
    `from_a_season=False` leaves out those that were made from the season."""
    sheets: dict[str, list[Race]] = {}
    found = recordings(path) if path.is_dir() else [Recording(path, load_header(path))]
    for each in sorted(found, key=lambda each: each.path):
        header = each.header
        if isinstance(header, Header) and header.origin and header.is_imported:
            own = [header.race] if from_a_season or not header.origin.season_keys else []
            sheets.setdefault(header.origin.sheet, []).extend(own)
    return [(sheet, races) for sheet, races in sheets.items() if races]
