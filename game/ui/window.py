"""The window on the desktop: at a size that fits, and with all of the screen's pixels.

Sizes in the settings and the preferences are in points. All that the screens see is in pixels.
Between the two are SDL's units, in which it gives the window's size and the mouse. On Windows they
are pixels, so at 150% we ask for 1920x1080 to get 1280x720 points. On a Mac they are points, and a
Retina screen has two pixels for each.
"""

import ctypes
import os
import re
import sys

import pygame

from game.support.errors import UserError
from game.ui import draw, style

Size = tuple[int, int]

MINIMUM_SIZE = 640, 360  # px
TASK_BARS = 96  # points kept free, so that a task bar of 48 fits above or below the centred window
MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
HINTS = {  # hints for SDL, which the user's environment variables override
    # Without this, Windows stretches a blurred picture. SDL_WINDOWS_DPI_SCALING would not do, since
    # it gives the mouse in points and the surface in pixels.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",  # The system shows an input method's candidates, as we do not.
}


def clamp_to_minimum(size: Size) -> Size:
    """Return the size to lay out for. A window below the minimum shows a corner of the layout."""
    return max(size[0], MINIMUM_SIZE[0]), max(size[1], MINIMUM_SIZE[1])


def desktop_scale() -> float:
    """Return SDL's units per point. The display must be open."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        return float(ctypes.windll.user32.GetDpiForSystem()) / 96
    return 1.0


def size_text(size: Size) -> str:
    """Convert a size in SDL's units to the text in points that `open_window` takes."""
    scale = desktop_scale()
    return f"{round(size[0] / scale)}x{round(size[1] / scale)}"


def fit_to_desktop(points: Size, desktop: Size, scale: float) -> Size:
    """Convert a size in points to SDL's units, and shrink it to fit on the desktop."""
    width = min(points[0] * scale, desktop[0])
    height = min(points[1] * scale, desktop[1] - TASK_BARS * scale)
    return clamp_to_minimum((round(width), round(height)))


class Window:
    def __init__(self, size: Size, desktop: int) -> None:
        """`size` is in SDL's units, and `desktop` is the number of the one to open on."""
        place = (pygame.WINDOWPOS_CENTERED | desktop,) * 2
        self.native = pygame.Window("Inside Line", size, place, resizable=True, allow_high_dpi=True)
        icon = pygame.Surface((64, 64), pygame.SRCALPHA)
        draw.helmet(icon, 1, (32, 32), 30)
        self.native.set_icon(icon)
        self.native.get_surface()  # This also tells pygame which format to convert images to.
        self._size_before_full: Size | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def density(self) -> float:
        """Pixels per SDL unit. It changes when the window moves to another monitor."""
        return self.surface.width / self.native.size[0]

    @property
    def windowed_size(self) -> Size:
        """The window's size when it is not full screen, in SDL's units."""
        return clamp_to_minimum(self._size_before_full or self.native.size)

    @property
    def is_full(self) -> bool:
        return self._size_before_full is not None

    def toggle_full(self) -> None:
        if self.is_full:
            self.native.set_windowed()
            self._size_before_full = None
        else:
            self._size_before_full = self.native.size
            self.native.set_fullscreen(desktop=True)

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        """Return the event with the mouse's position and movement converted to pixels."""
        if event.type not in MOUSE_EVENTS or self.density == 1:
            return event
        density, fields = self.density, dict(event.dict)
        for name in fields.keys() & {"pos", "rel"}:
            fields[name] = tuple(round(density * each) for each in fields[name])
        return pygame.Event(event.type, fields)

    def in_units(self, area: pygame.Rect) -> pygame.Rect:
        """Convert an area from pixels to SDL's units."""
        return pygame.Rect([round(each / self.density) for each in area])

    def show(self) -> None:
        self.native.flip()

    def close(self) -> None:
        self.native.destroy()


def _open_on_best_desktop(points: Size) -> Window:
    sizes = [
        fit_to_desktop(points, each, desktop_scale()) for each in pygame.display.get_desktop_sizes()
    ]
    largest = max(sizes, key=style.scale_of)
    return Window(largest, sizes.index(largest))


def open_window(size: str) -> Window:
    """Open the window. `size` is in points, such as "1280x720"."""
    given = re.fullmatch(r"(\d{3,4})x(\d{3,4})", size)
    width, height = map(int, given.groups()) if given else (1280, 720)
    for hint, value in HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        pygame.display.init()
        pygame.font.init()
        # If there is no display, SDL silently picks a driver that shows nothing.
        if (
            pygame.display.get_driver() in ("offscreen", "dummy")
            and "SDL_VIDEODRIVER" not in os.environ
        ):
            raise pygame.error("no display was found")
        if pygame.display.get_driver() == "dummy":  # This driver's desktop size is not real.
            return Window(clamp_to_minimum((width, height)), 0)
        return _open_on_best_desktop((width, height))
    except pygame.error as error:
        raise UserError(
            f"cannot open a window: {error}. Only the menu, watch, play, road and replay need one."
        ) from None
