"""Opens the window's surface."""

import os
import re

import pygame

from game.support.errors import UserError
from game.ui import style

SMALLEST = 640, 360  # px


def at_least_smallest(size: tuple[int, int]) -> tuple[int, int]:
    """A smaller window shows a corner of that layout."""
    return max(size[0], SMALLEST[0]), max(size[1], SMALLEST[1])


def open_surface(size: str) -> pygame.Surface:
    """`size` is such as 1280x720, and is cut to the desktop's."""
    given = re.fullmatch(r"(\d{3,4})x(\d{3,4})", size)
    width, height = map(int, given.groups()) if given else (1280, 720)
    try:
        pygame.display.init()
        pygame.font.init()
        # With no screen, SDL quietly draws to nowhere.
        if (
            pygame.display.get_driver() in ("offscreen", "dummy")
            and "SDL_VIDEODRIVER" not in os.environ
        ):
            raise pygame.error("no display was found")
        pygame.display.set_caption("Inside Line")
        icon = pygame.Surface((64, 64), pygame.SRCALPHA)
        style.draw_helmet(icon, 1, (32, 32), 30)
        pygame.display.set_icon(icon)
        if pygame.display.get_driver() != "dummy":
            widest, tallest = map(max, zip(*pygame.display.get_desktop_sizes(), strict=True))
            width, height = min(width, widest), min(height, tallest)
        return pygame.display.set_mode(at_least_smallest((width, height)), pygame.RESIZABLE)
    except pygame.error as error:
        raise UserError(
            f"cannot open a window: {error}. Only the menu, watch, play, road and replay need one."
        ) from None
