"""What is laid over the ice: a ghost, and a coach's arrows and notes."""

import numpy as np
import pygame

from game.recordings.ghost import Ghost
from game.recordings.replay import Arrow
from game.rink.state import TICK
from game.ui import style
from game.ui.views.rink import RinkMap

GHOST_TRAIL = 12  # ticks


def draw_ghost(
    surface: pygame.Surface, rink: RinkMap, unit: float, ghost: Ghost, time: float
) -> None:
    tick, ticks = max(time, 0) / TICK, np.arange(len(ghost.x))
    if tick > ticks[-1]:
        return
    colour, radius = style.lane_colour(ghost.lane), max(0.5 * rink.scale, 13 * unit)
    for past in range(max(int(tick) - GHOST_TRAIL, 0), int(tick)):
        pygame.draw.aacircle(surface, colour, rink.point(ghost.x[past], ghost.y[past]), 2 * unit)
    centre = rink.point(*(float(np.interp(tick, ticks, path)) for path in (ghost.x, ghost.y)))
    # A hollow ring, which leaves a skater in the same spot visible.
    pygame.draw.aacircle(surface, style.INK, centre, radius, max(round(4 * unit), 3))
    pygame.draw.aacircle(surface, colour, centre, radius - 1, max(round(4 * unit) - 2, 1))


def draw_arrow(surface: pygame.Surface, rink: RinkMap, arrow: Arrow, unit: float) -> None:
    start, end = pygame.Vector2(rink.point(*arrow.start)), pygame.Vector2(rink.point(*arrow.end))
    if start == end:
        return
    back = (start - end).normalize() * 18 * unit
    pygame.draw.aaline(surface, style.FINISH_LINE, start, end + back / 2, max(round(4 * unit), 1))
    head = [end, end + back.rotate(25), end + back.rotate(-25)]
    pygame.draw.polygon(surface, style.FINISH_LINE, head)
    pygame.draw.aalines(surface, style.FINISH_LINE, True, head)


def draw_caption(
    surface: pygame.Surface, area: pygame.Rect, unit: float, lines: list[str], at_foot: bool
) -> None:
    """In the middle of `area`, which is the infield, or else at its foot."""
    if not lines:
        return
    text = style.paragraph("\n".join(lines), 16 * unit, (0.8 if at_foot else 0.42) * area.width)
    ink = text.get_bounding_rect()
    box = ink.inflate(24 * unit, 16 * unit).move_to(
        midtop=(area.centerx, area.bottom if at_foot else area.centery + 14 * unit)
    )
    box.clamp_ip(area)
    style.draw_box(surface, style.PANEL, box, 8 * unit)
    surface.blit(text, ink.move_to(center=box.center), ink)
