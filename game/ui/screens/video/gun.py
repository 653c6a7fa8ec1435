"""Lets the user find the video frame of the starting gun, which syncs the video with a replay."""

from collections.abc import Callable

import pygame

from game.ui import draw
from game.ui.app import App
from game.ui.parts.base import ENTER
from game.ui.parts.video_player import VideoPlayerScreen
from game.ui.views.video_strip import GUN, Mark
from game.ui.widgets import Shortcut
from game.video.records import video_record
from game.video.video import Video


class GunScreen(VideoPlayerScreen):
    def __init__(self, app: App, video: Video, gun: float, done: Callable[[float], None]) -> None:
        """`gun` is the gun's time in the video so far, in s, or 0 if it has none."""
        known = video_record(video.fingerprint)
        self.guns = [gun] if gun else [race.gun for race in (known.races if known else ())]
        super().__init__(app, video, next(iter(self.guns), 0.0))
        self.done = done

    def marks(self) -> list[Mark]:
        return [(gun, GUN) for gun in self.guns]

    def shortcuts(self) -> list[Shortcut]:
        enter = self.key_shortcut("Enter", "The gun is here", pygame.K_RETURN)
        return [*self.playback_shortcuts(), enter, *self.help_and_back()]

    def press(self, key: int) -> None:
        if key in (*ENTER, pygame.K_g):
            self.app.back()
            self.done(self.frame_time)
        else:
            super().press(key)

    def draw_panel(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        advice = self.gun_instructions("Enter. The video then plays beside the race.")
        draw.paragraphs(surface, advice, 19 * self.app.unit, area)
