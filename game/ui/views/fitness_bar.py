"""Draws a fitness bar, which may also show where it will stand at the finish."""

import pygame
from pygame import Rect, Surface

from game.ui import draw, style


def draw_fitness_bar(surface: Surface, bar: Rect, now: float, at_the_finish: float | None) -> None:
    colour = style.fitness_colour(now)
    if at_the_finish is None:
        draw.bar(surface, bar, now, colour)
        return
    draw.bar(surface, bar, now, style.mix(colour, style.BACKGROUND, 0.5))
    draw.box(surface, colour, bar.move_to(width=bar.width * min(now, at_the_finish)), bar.height)
    x, reach = bar.left + bar.width * at_the_finish, 0.8 * bar.height
    ends = (x, bar.centery - reach), (x, bar.centery + reach)
    pygame.draw.line(surface, style.TEXT, *ends, max(bar.height // 3, 1))
