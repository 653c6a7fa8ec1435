"""Opens a video in the background, and asks the user for it if the file has moved."""

from collections.abc import Callable
from pathlib import Path

from game.readers.formats import VIDEO_SUFFIXES
from game.support.parallel import Progress
from game.ui.app import App
from game.ui.parts.dialogs import ask_file
from game.ui.parts.progress import ProgressScreen
from game.video.records import update_video_record, video_path, video_record
from game.video.video import Video, open_video


def video_loader(app: App, path: Path, done: Callable[[Video], None]) -> ProgressScreen:
    def work(progress: Progress) -> Video:
        update_video_record(video := open_video(path, progress))
        return video

    return ProgressScreen(app, "Reading the video", work, done)


def choose_video(app: App, title: str, done: Callable[[Video], None]) -> None:
    ask_file(app, title, VIDEO_SUFFIXES, lambda path: app.push(video_loader(app, path, done)))


def find_video(app: App, fingerprint: str, done: Callable[[Video], None]) -> None:
    """Open the video. If the user has to find it, `done` may get a different video."""
    if path := video_path(fingerprint):
        app.push(video_loader(app, path, done))
    elif known := video_record(fingerprint):
        choose_video(app, f"Where is {known.last_seen_at.name} now?", done)
    else:
        choose_video(app, "Where is this race's video?", done)
