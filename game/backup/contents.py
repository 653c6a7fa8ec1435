"""What a backup holds: a zip of the user's files under fixed names, and a list of them."""

import os
import re
from pathlib import Path
from typing import Literal

from game.support import paths
from game.support.checked import Checked

SUFFIX = ".zip"
CONTENTS = "inside-line-backup.json"
SEASON, SETTINGS = "season.sqlite", "settings.yaml"
DAMAGED_SEASON = "season.sqlite.damaged"  # as it was found, so that the rest can still be restored

MOST_FILES = 200_000
MOST_BYTES = 20_000_000_000  # of all files, packed or unpacked
LARGEST_FILE, LARGEST_SEASON = 500_000_000, 5_000_000_000  # bytes

# What Windows cannot have in a file's name, or reads as a way out of the folder.
UNFIT = re.compile(
    r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)', re.I
)


class Contents(Checked):
    format: Literal["inside-line-backup"] = "inside-line-backup"
    version: int = 1
    made: str
    files: dict[str, float]  # when each was last changed, in seconds since 1970
    videos: tuple[str, ...] = ()  # where each one with marks lay. They are not in the backup


def folders() -> dict[str, Path]:
    """By their name in a backup. Exports are left out, since they can be made again."""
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


def place_of(name: str) -> Path | None:
    """Where a file of a backup belongs. None if that is not within the user's folders."""
    if name == DAMAGED_SEASON:
        return Path(f"{paths.SEASON}.damaged")
    if name in single_files():
        return single_files()[name]
    top, *parts = name.split("/")
    fit = all(part and not UNFIT.search(part) and len(os.fsencode(part)) < 256 for part in parts)
    return folders()[top].joinpath(*parts) if top in folders() and parts and fit else None


def limit_of(name: str) -> int:
    return LARGEST_SEASON if name in (SEASON, DAMAGED_SEASON) else LARGEST_FILE
