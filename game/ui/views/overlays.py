"""Draws what a coach adds to a race: a ghost on the ice, and notes below it."""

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
CAPTION, TALLEST_CAPTION = 17, 170  # px at 1280×720: the font's size, and the box's height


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


def caption_height(header: Header, look: Look, width: float, unit: float) -> float:
    """Return the px that the race's longest caption needs, or 0 if it has none. They are kept free
    throughout, so that the picture does not move when a note appears."""
    captions = {"\n".join(caption_lines(header, note.time, look)) for note in header.notes}
    heights = (
        draw.render_paragraph(words, CAPTION * unit, width - 24 * unit).height + 14 * unit
        for words in filter(None, {*captions, look.caption})
    )
    return min(max(heights, default=0.0), TALLEST_CAPTION * unit)


def draw_caption(surface: Surface, area: Rect, unit: float, lines: list[str]) -> None:
    if lines:
        draw.box(surface, style.PADDING, area, 8 * unit)
        draw.paragraph(
            surface, "\n".join(lines), CAPTION * unit, area.inflate(-24 * unit, -12 * unit)
        )
