"""Opens the window, at a size that fits the desktop.

Sizes in the settings and the preferences are in points, which Windows' display scaling multiplies:
at 150%, 1280x720 asks for 1920x1080 px. Surfaces and the mouse are in pixels.
"""

import ctypes
import os
import re
import sys

import pygame

from game.support.errors import UserError
from game.ui import style

Size = tuple[int, int]

SMALLEST = 640, 360  # px
BARS = 96  # points. The window is centred, so a task bar's 48 stay free both above and below it
HINTS = {  # SDL's, which the user's environment overrules
    # Or Windows stretches a blurred picture. SDL_WINDOWS_DPI_SCALING is not for us: it would put
    # the mouse in points and the surface in pixels.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",  # an input method's candidates, which we do not draw
}


def at_least_smallest(size: Size) -> Size:
    """A smaller window shows a corner of that layout."""
    return max(size[0], SMALLEST[0]), max(size[1], SMALLEST[1])


def desktop_scale() -> float:
    """Pixels for each point, once the display is open. Other systems scale the window for us."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        return float(ctypes.windll.user32.GetDpiForSystem()) / 96
    return 1.0


def size_text(size: Size) -> str:
    """A size in pixels, as `open_surface` takes it."""
    scale = desktop_scale()
    return f"{round(size[0] / scale)}x{round(size[1] / scale)}"


def fitted(points: Size, desktop: Size, scale: float) -> Size:
    """In pixels, like `desktop`."""
    width = min(points[0] * scale, desktop[0])
    height = min(points[1] * scale, desktop[1] - BARS * scale)
    return at_least_smallest((round(width), round(height)))


def _open_fitted(points: Size) -> pygame.Surface:
    sizes = [fitted(points, each, desktop_scale()) for each in pygame.display.get_desktop_sizes()]
    if len(set(sizes)) == 1:  # pygame takes the desktop that the mouse is on
        return pygame.display.set_mode(sizes[0], pygame.RESIZABLE)
    largest = max(sizes, key=style.scale_of)
    return pygame.display.set_mode(largest, pygame.RESIZABLE, display=sizes.index(largest))


def open_surface(size: str) -> pygame.Surface:
    """`size` is in points, such as 1280x720."""
    given = re.fullmatch(r"(\d{3,4})x(\d{3,4})", size)
    width, height = map(int, given.groups()) if given else (1280, 720)
    for hint, value in HINTS.items():
        os.environ.setdefault(hint, value)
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
        if pygame.display.get_driver() == "dummy":  # whose desktop is made up
            return pygame.display.set_mode(at_least_smallest((width, height)), pygame.RESIZABLE)
        return _open_fitted((width, height))
    except pygame.error as error:
        raise UserError(
            f"cannot open a window: {error}. Only the menu, watch, play, road and replay need one."
        ) from None
