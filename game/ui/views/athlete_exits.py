"""How an athlete goes out: a tile for each cause."""

import pygame

from game.season.going_out import Exits
from game.sport.exits import Cause
from game.ui import style

ACROSS, PITCH, GAP = 3, 45, 4  # tiles; and at the layout's scale


def tile_areas(area: pygame.Rect, unit: float, count: int) -> list[pygame.Rect]:
    across = (area.width + GAP * unit) / ACROSS
    return [
        pygame.Rect(
            area.left + n % ACROSS * across,
            area.top + n // ACROSS * PITCH * unit,
            across - GAP * unit,
            (PITCH - GAP) * unit,
        )
        for n in range(count)
    ]


def draw_tile(
    surface: pygame.Surface, area: pygame.Rect, unit: float, exits: Exits, cause: Cause, on: bool
) -> None:
    """`on` where the list shows only its races."""
    words, count, share, others, others_share = exits.cells(cause)
    colour = style.TEXT if exits.races(cause) else style.MUTED
    left, room = area.left + 54 * unit, area.width - 58 * unit
    style.write(
        surface, count, 22 * unit, colour, True, center=(area.left + 27 * unit, area.centery)
    )
    size = style.size_to_fit(words, 14 * unit, room, on)
    style.write(surface, words, size, colour, on, room, midleft=(left, area.top + 13 * unit))
    beside = f"{share} of starts; fields {others_share} ({others})"
    size, colour = style.size_to_fit(beside, 12 * unit, room), style.TEXT if on else style.MUTED
    style.write(surface, beside, size, colour, room=room, midleft=(left, area.top + 30 * unit))
