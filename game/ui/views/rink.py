"""The mapping from the rink's metres to pixels."""

import pygame

from game.rink.model import Track

PAD = 0.9  # m of padding outside the boards


class CentredMap:
    """Converts between pixels and coordinates with y up and their origin in the area's centre."""

    area: pygame.Rect
    scale: float  # px for each unit of the coordinates

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.area.centerx + x * self.scale, self.area.centery - y * self.scale

    def coordinates(self, point: tuple[float, float]) -> tuple[float, float]:
        x, y = point[0] - self.area.centerx, self.area.centery - point[1]
        return round(x / self.scale, 2), round(y / self.scale, 2)


class RinkMap(CentredMap):
    """The rink around the middle of `area`: at `scale` px/m, or else as large as fits."""

    def __init__(self, track: Track, area: pygame.Rect, scale: float | None = None) -> None:
        self.track = track
        length, width = track.rink_length + 2 * PAD, track.rink_width + 2 * PAD
        self.scale = scale or min(area.width / length, area.height / width)
        self.area = pygame.Rect(0, 0, round(length * self.scale), round(width * self.scale))
        self.area.center = area.center

    def box(self, length: float, width: float) -> pygame.Rect:
        """A rectangle of that many metres around the rink's centre."""
        box = pygame.Rect(0, 0, round(length * self.scale), round(width * self.scale))
        box.center = self.area.center
        return box
