"""Points from the edge of a close-up at the skaters who are outside it."""

import pygame
from pygame import Rect, Surface, Vector2

from game.ui import draw, style
from game.ui.views.ice import IceView
from game.ui.views.space import Space

SIZE, HELMET = 40, 10  # px at 1280×720: the arrow's square, and the radius of the number in it
STEPS_ASIDE = 0, 1, -1, 2, -2, 3, -3, 4, -4  # along the edge, in squares


def draw_edge_arrows(surface: Surface, ice: IceView, space: Space, unit: float) -> None:
    centre, size = Vector2(ice.area.center), SIZE * unit
    reach = (Vector2(ice.area.size) - (size, size)) / 2
    points = {lane: Vector2(ice.camera.point(*at)) for lane, at in ice.skaters().items()}
    for lane in sorted(points, key=lambda lane: points[lane].distance_to(centre)):
        if ice.area.collidepoint(points[lane]):
            continue
        way = points[lane] - centre
        across, down = abs(way.x) / reach.x, abs(way.y) / reach.y
        spot = centre + way / max(across, down)
        along = Vector2(0, size + 1) if across > down else Vector2(size + 1, 0)
        square = Rect(0, 0, size, size)
        places = [square.move_to(center=spot + n * along).clamp(ice.area) for n in STEPS_ASIDE]
        middle = Vector2(space.insist(("arrow", ice.area.left, lane), places).center)
        tip = (points[lane] - middle).normalize() * size / 2
        corners = [middle + tip, *(middle + 0.62 * tip.rotate(turn) for turn in (65, -65))]
        pygame.draw.polygon(surface, style.INK, corners)
        pygame.draw.aacircle(surface, style.INK, middle, 1.2 * HELMET * unit)
        draw.helmet(surface, lane, (middle.x, middle.y), HELMET * unit)
