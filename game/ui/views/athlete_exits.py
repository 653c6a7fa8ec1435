"""How an athlete goes out: a tile for each cause."""

import pygame

from game.season.going_out import Exits
from game.sport.exits import Cause
from game.ui import draw, style

ACROSS, PITCH, GAP = 3, 45, 4  # tiles; and at the layout's scale


def tile_areas(area: pygame.Rect, unit: float, count: int) -> list[pygame.Rect]:
    across = (area.width + GAP * unit) / ACROSS
    size = across - GAP * unit, (PITCH - GAP) * unit
    cells = (divmod(n, ACROSS) for n in range(count))
    corners = (
        (area.left + column * across, area.top + row * PITCH * unit) for row, column in cells
    )
    return [pygame.Rect(corner, size) for corner in corners]


def draw_tile(
    surface: pygame.Surface, area: pygame.Rect, unit: float, exits: Exits, cause: Cause, on: bool
) -> None:
    """`on` where the list shows only its races."""
    words, count, share, others, others_share = exits.cells(cause)
    colour = style.TEXT if exits.races(cause) else style.MUTED
    left, room = area.left + 54 * unit, area.width - 58 * unit
    draw.text(surface, count, 22 * unit, colour, True, center=(area.left + 27 * unit, area.centery))
    draw.fitted_text(
        surface, words, 14 * unit, room, colour, on, midleft=(left, area.top + 13 * unit)
    )
    beside = f"{share} of starts; fields {others_share} ({others})"
    colour = style.TEXT if on else style.MUTED
    draw.fitted_text(surface, beside, 12 * unit, room, colour, midleft=(left, area.top + 30 * unit))
