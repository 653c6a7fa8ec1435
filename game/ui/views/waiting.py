"""Draws the waiting screen that is shown during slow work."""

from pygame import Rect, Surface

from game.ui import draw, style

LONG_WAIT = 3.0  # s
ABOUT = "The first time, the engine is compiled, which takes some seconds."


def draw_waiting(
    surface: Surface,
    area: Rect,
    unit: float,
    headline: str,
    waited: float,
    progress: str = "",
    why_slow: str = ABOUT,
) -> None:
    x, y = area.center
    surface.fill(style.BACKGROUND)
    position = x, y - 40 * unit
    draw.text(surface, headline, 36 * unit, bold=True, room=area.width * 0.9, center=position)
    if waited > LONG_WAIT and not progress:
        draw.text(surface, why_slow, 18 * unit, style.MUTED, center=(x, y + 6 * unit))
    status = progress or f"{waited:.0f} s"
    draw.text(surface, status, 22 * unit, style.ACCENT, bold=True, center=(x, y + 50 * unit))
