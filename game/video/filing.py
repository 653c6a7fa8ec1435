"""A marked race put into the season and the library, and a replay tied to its video."""

from pathlib import Path

from game.readers.skipped import Skipped
from game.recordings.markings import Tie
from game.recordings.replay import Replay
from game.recordings.replay_file import change_header
from game.season.adding import Changes, add_sheets
from game.settings.config import Config
from game.support import paths
from game.support.errors import UserError
from game.video.marks import MarkedRace
from game.video.timing import race_of
from game.video.video import Video


def file_race(marked: MarkedRace, video: Video, config: Config) -> tuple[Path, Changes]:
    """Filed again, it is corrected in both, and its replay keeps its notes."""
    from game.rebuild.filing import filed  # brings in numba

    race, sheet = race_of(marked, video, config.conditions), f"video {video.fingerprint[:8]}"
    outcome = filed(race, sheet, paths.REPLAYS, config, by_title=True)
    if isinstance(outcome, Skipped):
        raise UserError(f"These marks make no race: {outcome.reason}.")
    tie(outcome.path, Tie(fingerprint=video.fingerprint, gun=marked.gun))
    return outcome.path, add_sheets([(sheet, [race])], by_title=True)


def tie(path: Path, to: Tie | None) -> Replay:
    return change_header(path, lambda header: header.tied(to))
