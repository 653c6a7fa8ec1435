"""The layout of a backup: a zip of the user's files under fixed names, with a list of them."""

import os
import re
from pathlib import Path
from typing import Literal

from game.support import paths
from game.support.checked import Checked

SUFFIX = ".zip"
CONTENTS_FILE = "inside-line-backup.json"
SEASON, SETTINGS = "season.sqlite", "settings.yaml"
DAMAGED_SEASON = "season.sqlite.damaged"  # copied as it is, so the rest can be backed up

MAX_FILES = 200_000
MAX_BYTES = 20_000_000_000  # of all files, packed or unpacked
MAX_FILE_BYTES, MAX_SEASON_BYTES = 500_000_000, 5_000_000_000  # bytes

# Matches what Windows forbids in a file's name, or would take as a way out of the folder.
UNSAFE_NAME = re.compile(
    r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)', re.I
)


class Contents(Checked):
    format: Literal["inside-line-backup"] = "inside-line-backup"
    version: int = 1
    made: str
    files: dict[str, float]  # when each was last changed, in seconds since 1970
    videos: tuple[str, ...] = ()  # the paths of marked videos, which are not backed up


def folders() -> dict[str, Path]:
    """Return the folders by their name in a backup. Exports can be made again, so are left out."""
    return {
        "replays": paths.REPLAYS,
        "drills": paths.DRILLS,
        "bests": paths.BESTS,
        "meets": paths.MEETS,
        "careers": paths.CAREERS,
        "playlists": paths.PLAYLISTS,
        "runs": paths.RUNS,
        "athletes": paths.ATHLETES,
        "videos": paths.VIDEOS,
    }


def single_files() -> dict[str, Path]:
    return {
        SEASON: paths.SEASON,
        SETTINGS: paths.OWN_SETTINGS,
        "preferences.json": paths.PREFERENCES,
        "headings.csv": paths.OWN_HEADINGS,
        "columns.json": paths.COLUMNS,
    }


def destination_of(name: str) -> Path | None:
    """Return where a file of a backup belongs, or None if that is outside the user's folders."""
    if name == DAMAGED_SEASON:
        return Path(f"{paths.SEASON}.damaged")
    if name in single_files():
        return single_files()[name]
    top, *parts = name.split("/")
    safe = all(0 < len(os.fsencode(part)) < 256 and not UNSAFE_NAME.search(part) for part in parts)
    return folders()[top].joinpath(*parts) if top in folders() and parts and safe else None


def size_limit(name: str) -> int:
    return MAX_SEASON_BYTES if name in (SEASON, DAMAGED_SEASON) else MAX_FILE_BYTES
