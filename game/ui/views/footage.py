"""A video's frame on the screen."""

import pygame

from game.ui import style
from game.video.player import Picture
from game.video.video import Video


class FootageView:
    """As large as fits `room`. It maps hundredths of the video's longer side as `RinkMap` does
    metres."""

    def __init__(self, video: Video, room: pygame.Rect, unit: float) -> None:
        self.video, self.unit = video, unit
        self.area = pygame.Rect((0, 0), video.size).fit(room)
        self.scale = max(*self.area.size, 1) / 100
        self._scaled: tuple[int, pygame.Surface] | None = None

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.area.centerx + x * self.scale, self.area.centery - y * self.scale

    def coordinates(self, point: tuple[float, float]) -> tuple[float, float]:
        x, y = point[0] - self.area.centerx, self.area.centery - point[1]
        return round(x / self.scale, 2), round(y / self.scale, 2)

    def draw(self, surface: pygame.Surface, picture: Picture | None, instead: str = "") -> None:
        if picture is None:
            surface.fill(style.PANEL, self.area)
            size, room = 18 * self.unit, self.area.width
            style.write(surface, instead, size, style.MUTED, room=room, center=self.area.center)
            return
        if self._scaled is None or self._scaled[0] != picture.frame:
            whole = pygame.Surface(self.video.size, 0, 32)
            whole.blit(pygame.image.frombuffer(picture.pixels, self.video.size, "RGB"), (0, 0))
            self._scaled = picture.frame, pygame.transform.smoothscale(whole, self.area.size)
        surface.blit(self._scaled[1], self.area)
