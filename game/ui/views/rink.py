"""Converts between the rink's metres and the screen's pixels."""

from pygame import Rect

from game.rink.model import Track

PAD = 0.9  # m of padding outside the boards


class CentredMap:
    """Converts between pixels and coordinates with y up and their origin in the area's centre."""

    area: Rect
    scale: float  # px for each unit of the coordinates

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.area.centerx + x * self.scale, self.area.centery - y * self.scale

    def coordinates(self, point: tuple[float, float]) -> tuple[float, float]:
        x, y = point[0] - self.area.centerx, self.area.centery - point[1]
        return round(x / self.scale, 2), round(y / self.scale, 2)


class RinkMap(CentredMap):
    """Centres the rink in `area` at `scale` px/m, or as large as fits if there is no scale."""

    def __init__(self, track: Track, area: Rect, scale: float | None = None) -> None:
        self.track = track
        length, width = track.rink_length + 2 * PAD, track.rink_width + 2 * PAD
        self.scale = scale or min(area.width / length, area.height / width)
        self.area = Rect(0, 0, round(length * self.scale), round(width * self.scale))
        self.area.center = area.center

    def box(self, length: float, width: float) -> Rect:
        """Return a rectangle around the rink's centre, with this length and width in metres."""
        box = Rect(0, 0, round(length * self.scale), round(width * self.scale))
        box.center = self.area.center
        return box
