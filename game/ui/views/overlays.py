"""Draws the overlays on the ice: a ghost, and the coach's notes."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.recordings.annotations import audience, notes_at
from game.recordings.ghost import Ghost
from game.recordings.replay import Header
from game.rink.state import TICK
from game.ui import draw, style
from game.ui.views.look import Look
from game.ui.views.rink import RinkMap

GHOST_TRAIL = 12  # ticks


def draw_ghost(surface: Surface, rink: RinkMap, unit: float, ghost: Ghost, time: float) -> None:
    tick, ticks = max(time, 0) / TICK, np.arange(len(ghost.x))
    if tick > ticks[-1]:
        return
    colour, radius = style.lane_colour(ghost.lane), max(0.5 * rink.scale, 13 * unit)
    for past in range(max(int(tick) - GHOST_TRAIL, 0), int(tick)):
        pygame.draw.aacircle(surface, colour, rink.point(ghost.x[past], ghost.y[past]), 2 * unit)
    centre = rink.point(*(float(np.interp(tick, ticks, path)) for path in (ghost.x, ghost.y)))
    # The ring is hollow, so that a skater in the same spot stays visible.
    pygame.draw.aacircle(surface, style.INK, centre, radius, max(round(4 * unit), 3))
    pygame.draw.aacircle(surface, colour, centre, radius - 1, max(round(4 * unit) - 2, 1))


def caption_lines(header: Header, time: float, look: Look) -> list[str]:
    notes = notes_at(header, time, look.seat, look.for_coach)
    lines = [look.caption, *(f"{audience(header, note.lane)}: {note.text}" for note in notes)]
    return list(filter(None, lines))


def draw_caption(
    surface: Surface, area: Rect, unit: float, lines: list[str], at_foot: bool
) -> None:
    """Draw the lines in a box in the infield, or at the bottom of `area` if `at_foot` is set."""
    if not lines:
        return
    width = (0.8 if at_foot else 0.42) * area.width
    text = draw.render_paragraph("\n".join(lines), 16 * unit, width)
    ink = text.get_bounding_rect()
    top = area.bottom if at_foot else area.centery + 14 * unit
    box = ink.inflate(24 * unit, 16 * unit).move_to(midtop=(area.centerx, top))
    box.clamp_ip(area)
    draw.box(surface, style.PANEL, box, 8 * unit)
    surface.blit(text, ink.move_to(center=box.center), ink)
