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
TASK_BARS = (
    96  # points. The window is centred, so a task bar's 48 stay free both above and below it
)
MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
HINTS = {  # SDL's, which the user's environment overrules
    # Or Windows stretches a blurred picture. SDL_WINDOWS_DPI_SCALING is not for us: it would put
    # the mouse in points and the surface in pixels.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",  # an input method's candidates, which we do not draw
}


def clamp_to_minimum(size: Size) -> Size:
    """A smaller window shows a corner of that layout."""
    return max(size[0], MINIMUM_SIZE[0]), max(size[1], MINIMUM_SIZE[1])


def desktop_scale() -> float:
    """SDL's units for each point, once the display is open."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        return float(ctypes.windll.user32.GetDpiForSystem()) / 96
    return 1.0


def size_text(size: Size) -> str:
    """A size in SDL's units, as `open_window` takes it."""
    scale = desktop_scale()
    return f"{round(size[0] / scale)}x{round(size[1] / scale)}"


def fit_to_desktop(points: Size, desktop: Size, scale: float) -> Size:
    """In SDL's units, like `desktop`."""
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
        self.native.get_surface()  # which also tells pygame what to convert pictures to
        self._size_before_full: Size | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def density(self) -> float:
        """Pixels for each of SDL's units. It changes when the window moves to another screen."""
        return self.surface.width / self.native.size[0]

    @property
    def windowed_size(self) -> Size:
        """In SDL's units."""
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
        """The event, with the mouse's place and movement as they are on `surface`."""
        if event.type not in MOUSE_EVENTS or self.density == 1:
            return event
        density, fields = self.density, dict(event.dict)
        for name in fields.keys() & {"pos", "rel"}:
            fields[name] = tuple(round(density * each) for each in fields[name])
        return pygame.Event(event.type, fields)

    def in_units(self, area: pygame.Rect) -> pygame.Rect:
        """An area of `surface`, as SDL takes it."""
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
        if pygame.display.get_driver() == "dummy":  # whose desktop is made up
            return Window(clamp_to_minimum((width, height)), 0)
        return _open_on_best_desktop((width, height))
    except pygame.error as error:
        raise UserError(
            f"cannot open a window: {error}. Only the menu, watch, play, road and replay need one."
        ) from None
