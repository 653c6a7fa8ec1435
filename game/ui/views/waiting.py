"""The screen for slow work."""

import pygame

from game.ui import style

ABOUT = "The first time, the engine is compiled, which takes about half a minute."


def draw_waiting(
    surface: pygame.Surface, area: pygame.Rect, unit: float, headline: str, progress: str
) -> None:
    x, y = area.center
    surface.fill(style.BACKGROUND)
    style.write(surface, headline, 36 * unit, bold=True, center=(x, y - 40 * unit))
    style.write(surface, ABOUT, 18 * unit, style.MUTED, center=(x, y + 6 * unit))
    style.write(surface, progress, 22 * unit, style.ACCENT, True, center=(x, y + 50 * unit))
