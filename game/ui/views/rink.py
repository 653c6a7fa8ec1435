"""The empty rink, and the mapping from metres to pixels."""

import math

import numpy as np
import pygame

from game.rink.model import Track
from game.ui import style

PAD = 0.9  # m of padding outside the boards
LINE_WIDTH = 0.16  # m
BLOCK_SIZE = 0.2  # m, radius as drawn
SMOOTHED_WIDTH = 4000  # px up to which the ice is drawn larger and scaled down


class RinkMap:
    """The rink, as large as fits in `area`."""

    def __init__(self, track: Track, area: pygame.Rect) -> None:
        self.track = track
        length, width = track.rink_length + 2 * PAD, track.rink_width + 2 * PAD
        self.scale = min(area.width / length, area.height / width)  # px/m
        self.area = pygame.Rect(0, 0, round(length * self.scale), round(width * self.scale))
        self.area.center = area.center

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.area.centerx + x * self.scale, self.area.centery - y * self.scale

    def metres(self, point: tuple[float, float]) -> tuple[float, float]:
        x, y = point[0] - self.area.centerx, self.area.centery - point[1]
        return round(x / self.scale, 2), round(y / self.scale, 2)

    def box(self, length: float, width: float) -> pygame.Rect:
        """A rectangle of that many metres around the rink's centre."""
        box = pygame.Rect(0, 0, round(length * self.scale), round(width * self.scale))
        box.center = self.area.center
        return box


def draw_rink(surface: pygame.Surface, rink: RinkMap, distance: int, starters: int) -> None:
    zoom = max(1, min(3, SMOOTHED_WIDTH // max(rink.area.width, 1)))
    large = pygame.Surface((rink.area.width * zoom, rink.area.height * zoom), pygame.SRCALPHA)
    large.fill((*style.PADDING, 0))
    large_rink = RinkMap(rink.track, large.get_rect())
    _draw_ice(large, large_rink)
    _draw_markings(large, large_rink, distance, starters)
    surface.blit(pygame.transform.smoothscale(large, rink.area.size), rink.area)


def _draw_ice(surface: pygame.Surface, rink: RinkMap) -> None:
    track = rink.track

    def rounded(colour: style.Colour, length: float, width: float, radius: float) -> None:
        rounding = round(radius * rink.scale)
        pygame.draw.rect(surface, colour, rink.box(length, width), border_radius=rounding)

    for colour, beyond in ((style.PADDING, PAD), (style.MARKING, 0.15), (style.ICE, 0)):
        size = track.rink_length + 2 * beyond, track.rink_width + 2 * beyond
        rounded(colour, *size, track.rink_corner_radius + beyond)
    inside = track.block_radius
    rounded(style.INFIELD, track.straight + 2 * inside, 2 * inside, inside)


def _draw_markings(surface: pygame.Surface, rink: RinkMap, distance: int, starters: int) -> None:
    track = rink.track
    dots = [track.start_dot(lane, distance) for lane in range(1, starters + 1)]
    start_side = math.copysign(1, dots[0][1])
    for side, colour, label in (
        (start_side, style.PADDING, "START"),
        (-1, style.FINISH_LINE, "FINISH"),
    ):
        ends = rink.point(0, side * track.block_radius), rink.point(0, side * track.rink_width / 2)
        pygame.draw.line(surface, colour, *ends, max(round(LINE_WIDTH * rink.scale), 1))
        if side == start_side == -1:
            label = "START AND FINISH"
        place = rink.point(0, side * (track.block_radius - 0.8))
        style.write(surface, label, 0.75 * rink.scale, style.PADDING, bold=True, center=place)
    for dot in dots:
        pygame.draw.circle(surface, style.PADDING, rink.point(*dot), BLOCK_SIZE * rink.scale)
    radius = track.block_radius - BLOCK_SIZE
    for end in (-1, 1):
        for angle in np.linspace(0, math.pi, track.blocks_per_corner):
            x, y = end * (track.straight / 2 + radius * math.sin(angle)), radius * math.cos(angle)
            pygame.draw.circle(surface, style.INK, rink.point(x, y), BLOCK_SIZE * rink.scale)
