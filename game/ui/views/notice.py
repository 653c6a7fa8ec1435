"""A sentence laid over a screen for a few seconds."""

import pygame

from game.ui import style


def draw_notice(
    surface: pygame.Surface,
    stage: pygame.Rect,
    unit: float,
    words: str,
    fill: style.Colour,
    foot: int,
    on_top: bool,
) -> None:
    """In the top right corner, or else above the screen's `foot`."""
    text = style.paragraph(words, 16 * unit, stage.width * 0.8, style.INK)
    ink = text.get_bounding_rect()
    box = ink.inflate(32 * unit, 20 * unit)
    if on_top:
        box.topright = stage.right - round(40 * unit), round(28 * unit)
    else:
        box.midbottom = stage.centerx, stage.bottom - round(max(foot, 36) * unit)
    style.draw_box(surface, fill, box, 8 * unit)
    surface.blit(text, ink.move_to(center=box.center), ink)
