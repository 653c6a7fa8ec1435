"""A debrief's words: what decided the race, standing out above its facts."""

import pygame

from game.recordings.legible import Legible
from game.ui import style

MOST_FOR_WHY = 0.45  # of the height


def draw_told(
    surface: pygame.Surface,
    area: pygame.Rect,
    size: float,
    why: str,
    facts: list[str],
    legible: Legible,
) -> None:
    if why:
        words = legible.text(why)
        whole = style.paragraph(words, 1.1 * size, area.width, style.ACCENT).height
        top = area.move_to(height=min(whole, MOST_FOR_WHY * area.height))
        style.write_paragraphs(surface, [words], 1.1 * size, top, style.ACCENT)
        area = area.move_to(height=area.height - top.height - 0.7 * size).move_to(
            bottom=area.bottom
        )
    style.write_paragraphs(surface, [*map(legible.text, facts)], size, area)
