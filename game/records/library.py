"""The folder that the window records to."""

from dataclasses import dataclass
from pathlib import Path

from game.errors import UserError
from game.files import free_name
from game.records.replay_file import SUFFIX, AnyHeader, AnyReplay, load_header, save_replay


@dataclass(frozen=True)
class Recording:
    path: Path
    header: AnyHeader | None  # None if the file cannot be read


def usual_stem(header: AnyHeader) -> str:
    # The id keeps two copies of the app from choosing one name in the same second.
    tag = "".join(filter(str.isalnum, header.id))[:4]
    return f"{header.created:%Y-%m-%d_%H%M%S}_{header.title.lower().replace(' ', '')}_{tag}"


def record(replay: AnyReplay, folder: Path) -> Path:
    path = free_name(folder, usual_stem(replay.header), SUFFIX)
    save_replay(replay, path)
    return path


def recordings(folder: Path) -> list[Recording]:
    """Newest first, and the unreadable last."""
    found = []
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            found.append(Recording(path, load_header(path)))
        except UserError:
            found.append(Recording(path, None))
    return sorted(found, key=lambda item: -item.header.created.timestamp() if item.header else 0)
