"""Functions that draw text and simple shapes, in the manner of `pygame.draw`. Sizes are in px."""

import itertools
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.reports.palette import Colour
from game.ui import fonts, style

Point = tuple[float, float]
LONGEST_LINE = 300  # characters; a longer line would not fit any screen
SMALLEST_SHARE = 0.7  # Text shrinks to this fraction of its size before it is shortened.


@lru_cache(maxsize=1024)
def _rendered(words: str, size: int, colour: Colour, bold: bool, room: int | None) -> Surface:
    words = "".join(character if character.isprintable() else " " for character in words)
    words = words[:LONGEST_LINE]
    while room is not None and len(words) > 1 and fonts.width_of(words, size, bold) > room:
        words = words[:-2] + "…"
    return fonts.line(words or " ", size, bold, colour)


def text_width(words: str, size: float, bold: bool = False) -> int:
    return _rendered(words, max(round(size), 6), style.TEXT, bold, None).width


def size_to_fit(words: str, size: float, room: float, bold: bool = False) -> float:
    """Return the largest font size, up to `size`, at which the text fits in `room` px."""
    least = size * SMALLEST_SHARE
    while size - 1 >= least and text_width(words, size, bold) > room:
        size -= 1
    return size


def text(
    surface: Surface,
    words: str,
    size: float,
    colour: Colour = style.TEXT,
    bold: bool = False,
    room: float | None = None,
    **anchor: Point,
) -> Rect:
    """Draw one line at an anchor such as `midleft=(x, y)`, shortened to `room` px."""
    limit = None if room is None else int(room)
    image = _rendered(words, max(round(size), 6), colour, bold, limit)
    place = image.get_rect(**anchor)
    surface.blit(image, place)
    return place


def fitted_text(
    surface: Surface,
    words: str,
    size: float,
    room: float,
    colour: Colour = style.TEXT,
    bold: bool = False,
    **anchor: Point,
) -> Rect:
    """Draw one line. If it is wider than `room` px, shrink the font first and then shorten it."""
    return text(surface, words, size_to_fit(words, size, room, bold), colour, bold, room, **anchor)


def heading(surface: Surface, words: str, size: float, **anchor: Point) -> None:
    """Draw the small grey heading of a panel or a column."""
    text(surface, words, size, style.MUTED, bold=True, room=None, **anchor)


@lru_cache(maxsize=512)
def _in_two_lines(words: str, size: int, room: int) -> tuple[int, str, str]:
    """Split the text at the space nearest its middle. Return a font size and the two lines."""
    spaces = [n for n, character in enumerate(words[:LONGEST_LINE]) if character == " "]
    cut = min(spaces, key=lambda n: abs(n - len(words) / 2), default=len(words) // 2)
    lines = words[:cut].rstrip(" ·"), words[cut:].lstrip(" ·")
    return round(min(size_to_fit(row, size, room) for row in lines)), *lines


def cell_text(
    surface: Surface, words: str, size: float, colour: Colour, room: float, midleft: Point
) -> None:
    """Draw a table's cell. Text wider than `room` px shrinks, and then takes two lines."""
    smaller = 0.88 * size
    if text_width(words, smaller) <= room or (" " not in words and words.isascii()):
        fitted_text(surface, words, size, room, colour, midleft=midleft)
        return
    size, *lines = _in_two_lines(words, round(smaller), int(room))
    for row, side in zip(lines, (-1, 1), strict=True):
        place = midleft[0], midleft[1] + side * 0.6 * size
        text(surface, row, size, colour, room=room, midleft=place)


def digits(surface: Surface, words: str, size: float, midright: Point) -> None:
    """Draw a running number with every digit the same width, so that it does not shake."""
    x, y = midright
    for character in reversed(words):
        width = size * (0.66 if character.isdigit() else 0.3)
        text(surface, character, size, bold=True, center=(x - width / 2, y))
        x -= width


def render_paragraph(words: str, size: float, width: float, colour: Colour = style.TEXT) -> Surface:
    # A file name may hold any bytes.
    words = words.encode(errors="replace").decode().replace("\0", " ")
    return fonts.paragraph(words, round(size), colour, int(width))


def paragraph(surface: Surface, words: str, size: float, area: Rect) -> None:
    paragraphs(surface, [words], size, area, gap=0)


def paragraphs(
    surface: Surface,
    texts: list[str],
    size: float,
    area: Rect,
    colour: Colour = style.TEXT,
    gap: float = 0.6,
) -> None:
    """Draw wrapped texts, in a smaller font if need be. `gap` is a fraction of the font size."""
    for shrink in (1, 0.9, 0.8, 0.7, 0.6):
        images = [
            render_paragraph(words[:2000], max(size * shrink, 6), area.width, colour)
            for words in texts
        ]
        if sum(image.height + gap * size * shrink for image in images) - gap * size <= area.height:
            break
    top = float(area.top)
    for image in images:
        surface.blit(image, (area.left, top), (0, 0, area.width, max(area.bottom - top, 0)))
        top += image.height + gap * size * shrink


def box(surface: Surface, colour: Colour, area: Rect, rounding: float) -> None:
    """Draw a rectangle with rounded, antialiased corners, which pygame.draw cannot do."""
    radius = max(int(min(rounding, (area.width - 1) / 2, (area.height - 1) / 2)), 0)
    inner = area.inflate(-2 * radius, -2 * radius)
    if radius:
        for x in (inner.left, inner.right - 1):
            for y in (inner.top, inner.bottom - 1):
                pygame.draw.aacircle(surface, colour, (x, y), radius)
    pygame.draw.rect(surface, colour, inner.inflate(2 * radius, 0))
    pygame.draw.rect(surface, colour, inner.inflate(0, 2 * radius))


def line(
    surface: Surface, colour: Colour, points: list[Point], width: float, rounded: bool = True
) -> None:
    """Draw an antialiased line through the points. If `rounded`, a single point is a dot."""
    for start, end in itertools.pairwise(points):
        pygame.draw.aaline(surface, colour, start, end, max(round(width), 1))
    if rounded:
        for point in points:
            pygame.draw.aacircle(surface, colour, point, width / 2)


def brush(surface: Surface, origin: Point, scale: float, y_up: bool = True) -> Callable[..., None]:
    """Return a function that draws limbs in a figure's own units, each of which is `scale` px."""
    y_scale = -scale if y_up else scale

    def limb(colour: Colour, width: float, *joints: Point) -> None:
        points = [(origin[0] + x * scale, origin[1] + y * y_scale) for x, y in joints]
        line(surface, colour, points, width * scale)

    return limb


def bar(
    surface: Surface, area: Rect, share: float, colour: Colour, track: Colour = style.BACKGROUND
) -> None:
    box(surface, track, area, area.height)
    filled = Rect(area.topleft, (round(area.width * min(max(share, 0), 1)), area.height))
    box(surface, colour, filled, area.height)


def helmet(surface: Surface, lane: int, centre: Point, radius: float) -> None:
    pygame.draw.aacircle(surface, style.lane_colour(lane), centre, radius)
    text(surface, str(lane), radius * 1.5, style.ink_on(lane), bold=True, center=centre)
