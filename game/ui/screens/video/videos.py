"""Lists the videos that have been opened before, and opens new ones."""

from functools import partial

import pygame

from game.ui import routes
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import CommandListScreen
from game.ui.parts.videos import choose_video, find_video
from game.video.records import VideoRecord, all_video_records
from game.video.video import Video


def _about(known: VideoRecord) -> str:
    races = (f"{race.distance} m, {len(race.crossings)} marks" for race in known.races)
    return " · ".join(races) or "no marks"


class VideosScreen(CommandListScreen):
    columns = (("", 0.0), ("", 0.45))
    title = "Video"
    subtitle = "A video is never changed or copied. Its marks are saved as you make them"
    enter_caption = "Open"

    def lay_out(self) -> None:
        known_videos = [
            (known.last_seen_at.name, _about(known), partial(find_video, self.app, key, self.mark))
            for key, known in all_video_records().items()
        ]

        open_row = "Open a video…", "MP4 or MOV. Or drop one on the window", self.choose
        self.items = [open_row, *known_videos]
        super().lay_out()

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_o, "Open a video", self.choose)]

    def choose(self) -> None:
        choose_video(self.app, "Open a video", self.mark)

    def mark(self, video: Video) -> None:
        self.push(routes.video_marking(self.app, video))
