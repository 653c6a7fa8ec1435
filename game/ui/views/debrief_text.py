"""Draws a debrief's text: what decided the race, highlighted, and then the facts."""

from pygame import Rect, Surface

from game.recordings.legible import NameFallback
from game.ui import draw, style

MAX_WHY_HEIGHT = 0.45  # the fraction of the height that the highlighted text may take


def draw_debrief_text(
    surface: Surface, area: Rect, size: float, why: str, facts: list[str], legible: NameFallback
) -> None:
    if why:
        words = legible.text(why)
        full_height = draw.render_paragraph(words, 1.1 * size, area.width, style.ACCENT).height
        top = area.move_to(height=min(full_height, MAX_WHY_HEIGHT * area.height))
        draw.paragraphs(surface, [words], 1.1 * size, top, style.ACCENT)
        height = area.height - top.height - 0.7 * size
        area = area.move_to(height=height).move_to(bottom=area.bottom)
    draw.paragraphs(surface, [*map(legible.text, facts)], size, area)
