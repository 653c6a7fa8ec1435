"""Draws a video's frame on the screen."""

import pygame
from pygame import Rect, Surface

from game.ui import draw, style
from game.ui.views.rink import CentredMap
from game.video.player import Picture
from game.video.video import Video


class FootageView(CentredMap):
    """Shows the video as large as fits in `room`. Its coordinates are in hundredths of the video's
    longer side."""

    def __init__(self, video: Video, room: Rect, unit: float) -> None:
        self.video, self.unit = video, unit
        self.area = Rect((0, 0), video.size).fit(room)
        self.scale = max(*self.area.size, 1) / 100
        self._scaled: tuple[int, Surface] | None = None

    def draw(self, surface: Surface, picture: Picture | None, instead: str = "") -> None:
        if picture is None:
            surface.fill(style.PANEL, self.area)
            size, room = 18 * self.unit, self.area.width
            draw.text(surface, instead, size, style.MUTED, room=room, center=self.area.center)
            return
        if self._scaled is None or self._scaled[0] != picture.frame:
            whole = Surface(self.video.size, 0, 32)
            whole.blit(pygame.image.frombuffer(picture.pixels, self.video.size, "RGB"), (0, 0))
            self._scaled = picture.frame, pygame.transform.smoothscale(whole, self.area.size)
        surface.blit(self._scaled[1], self.area)
