"""Draws a tile for each cause of an athlete's eliminations."""

from pygame import Rect, Surface

from game.season.exit_stats import Exits
from game.sport.exits import Cause
from game.ui import draw, style

TILES_PER_ROW, PITCH, GAP = 3, 45, 4  # The last two are in px at 1280×720.


def tile_areas(area: Rect, unit: float, count: int) -> list[Rect]:
    across = (area.width + GAP * unit) / TILES_PER_ROW
    size = across - GAP * unit, (PITCH - GAP) * unit
    tiles = []
    for n in range(count):
        row, column = divmod(n, TILES_PER_ROW)
        corner = area.left + column * across, area.top + row * PITCH * unit
        tiles.append(Rect(corner, size))
    return tiles


def draw_tile(
    surface: Surface, area: Rect, unit: float, exits: Exits, cause: Cause, selected: bool
) -> None:
    """Draw one tile. `selected` means that the list shows only the races with this cause."""
    words, count, share, others, others_share = exits.cells(cause)
    colour = style.TEXT if exits.races(cause) else style.MUTED
    left, room = area.left + 54 * unit, area.width - 58 * unit
    draw.text(surface, count, 22 * unit, colour, True, center=(area.left + 27 * unit, area.centery))
    position = left, area.top + 13 * unit
    draw.fitted_text(surface, words, 14 * unit, room, colour, selected, midleft=position)
    beside = f"{share} of starts; fields {others_share} ({others})"
    colour = style.TEXT if selected else style.MUTED
    draw.fitted_text(surface, beside, 12 * unit, room, colour, midleft=(left, area.top + 30 * unit))
