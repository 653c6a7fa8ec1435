"""Draws a coach's arrows, lines and spotlights on the ice or on a video."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.recordings.markings import Arrow, Drawing, Line, Point, Spotlight
from game.ui import draw, style
from game.ui.views.footage import FootageView
from game.ui.views.rink import CentredMap

SHADE = 110, 110, 125  # Everything outside a spotlight is multiplied by this colour.


class Canvas(NamedTuple):
    """A part of the screen that the coach can draw on."""

    area: Rect
    map: CentredMap
    skaters: Callable[[], dict[int, Point]] = dict  # returns each lane's current position

    @property
    def is_video(self) -> bool:
        return isinstance(self.map, FootageView)


def draw_drawings(
    surface: Surface, canvas: Canvas, unit: float, drawings: Iterable[Drawing]
) -> None:
    shown = [drawing for drawing in drawings if drawing.on_video == canvas.is_video]
    colour = style.ACCENT if canvas.is_video else style.FINISH_LINE
    clip = surface.get_clip()
    surface.set_clip(canvas.area)
    if lights := [drawing for drawing in shown if isinstance(drawing, Spotlight)]:
        _draw_spotlights(surface, canvas, unit, lights)
    for drawing in shown:
        if isinstance(drawing, Line):
            points = [canvas.map.point(*point) for point in drawing.points]
            draw.line(surface, colour, points, 4 * unit)
        elif isinstance(drawing, Arrow):
            _draw_arrow(surface, canvas, unit, drawing, colour)
    surface.set_clip(clip)


def _draw_spotlights(
    surface: Surface, canvas: Canvas, unit: float, lights: list[Spotlight]
) -> None:
    shade, skaters = Surface(canvas.area.size), canvas.skaters()
    shade.fill(SHADE)
    rings = []
    for light in lights:
        centre = pygame.Vector2(canvas.map.point(*skaters.get(light.lane or 0, light.centre)))
        rings.append((centre, min(light.radius * canvas.map.scale, max(canvas.area.size))))
    for centre, radius in rings:
        pygame.draw.circle(shade, "white", centre - canvas.area.topleft, radius)
    surface.blit(shade, canvas.area, special_flags=pygame.BLEND_MULT)
    for centre, radius in rings:
        pygame.draw.aacircle(surface, style.ACCENT, centre, radius + unit, max(round(3 * unit), 2))


def _draw_arrow(
    surface: Surface, canvas: Canvas, unit: float, arrow: Arrow, colour: style.Colour
) -> None:
    start, end = (pygame.Vector2(canvas.map.point(*each)) for each in (arrow.start, arrow.end))
    if start == end:
        return
    back = (start - end).normalize() * 18 * unit
    pygame.draw.aaline(surface, colour, start, end + back / 2, max(round(4 * unit), 1))
    head = [end, end + back.rotate(25), end + back.rotate(-25)]
    pygame.draw.polygon(surface, colour, head)
    pygame.draw.aalines(surface, colour, True, head)
