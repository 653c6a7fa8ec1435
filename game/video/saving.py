"""Saves a race that was marked in a video to the season, and links its replay to the video."""

from pathlib import Path

from game.readers.skipped import Skipped
from game.rebuild.from_season import replay_of
from game.rebuild.importing import rebuildable
from game.recordings.markings import VideoLink
from game.recordings.replay import Replay
from game.recordings.replay_file import change_header
from game.season.sheet_import import Changes, add_sheets
from game.settings.config import Config
from game.support.errors import UserError
from game.support.parallel import Progress
from game.video.marks import MarkedRace
from game.video.timing import race_of
from game.video.video import Video


def save_marked_race(
    marked: MarkedRace, video: Video, config: Config, progress: Progress = lambda _: None
) -> tuple[Path, Changes]:
    """Add the race to the season and make its replay. Saving it again corrects both and keeps the
    notes. If the season has the same race from a sheet, the two are merged."""
    race, sheet = race_of(marked, video, config.conditions), f"video {video.fingerprint[:8]}"
    found = rebuildable(race, config)
    if isinstance(trial := found if isinstance(found, Skipped) else found.replay(), Skipped):
        raise UserError(f"These marks make no race: {trial.reason}.")
    changes = add_sheets([(sheet, [race])], progress)
    if isinstance(outcome := replay_of(changes.races[0], config), Skipped):
        raise UserError(f"The race is in the season, but has no replay: {outcome.reason}.")
    link_video(outcome.path, VideoLink(fingerprint=video.fingerprint, gun=marked.gun))
    return outcome.path, changes


def link_video(path: Path, to: VideoLink | None) -> Replay:
    """Link the replay at `path` to a video, or unlink it if `to` is None."""
    return change_header(path, lambda header: header.tied(to))
