"""Colours and type, shared by the window and the exports."""

import itertools
from functools import lru_cache

import pygame

from game.reports.palette import LANE_COLOURS
from game.reports.palette import Colour as Colour
from game.sport.words import clock_text as clock_text
from game.ui import lettering

BACKGROUND = (13, 19, 30)
PANEL = (24, 33, 49)
RAISED = (39, 52, 74)
TEXT = (238, 242, 248)
MUTED = (156, 170, 192)
ACCENT = (255, 205, 64)
GOOD = (86, 190, 240)
ALARM = (255, 122, 92)
ICE = (224, 236, 246)
INFIELD = (205, 222, 238)
MARKING = (160, 184, 206)
PADDING = (38, 84, 150)
INK = (18, 24, 36)
SKIN = (214, 168, 134)
FINISH_LINE = (205, 50, 50)

LONGEST_LINE = 300  # characters; more would not fit any screen
SMALLEST_SHARE = 0.7  # of its size, to which text shrinks before it is cut


def scale_of(size: tuple[int, int]) -> float:
    """Pixels for each pixel of the layout, which is drawn up for 1280×720."""
    return min(size[0] / 1280, size[1] / 720)


def lane_colour(lane: int) -> Colour:
    return LANE_COLOURS[(lane - 1) % len(LANE_COLOURS)]


def ink_on(lane: int) -> Colour:
    return INK if pygame.Color(lane_colour(lane)).grayscale().r > 140 else TEXT


def mix(start: Colour, end: Colour, share: float) -> Colour:
    blend = pygame.Color(start).lerp(end, min(max(share, 0.0), 1.0))
    return blend.r, blend.g, blend.b


@lru_cache(maxsize=1024)
def _rendered(text: str, size: int, colour: Colour, bold: bool, room: int | None) -> pygame.Surface:
    text = "".join(character if character.isprintable() else " " for character in text)
    text = text[:LONGEST_LINE]
    while room is not None and len(text) > 1 and lettering.width_of(text, size, bold) > room:
        text = text[:-2] + "…"
    return lettering.line(text or " ", size, bold, colour)


def width_of(text: str, size: float, bold: bool = False) -> int:
    return _rendered(text, max(round(size), 6), TEXT, bold, None).width


def size_to_fit(text: str, size: float, room: float, bold: bool = False) -> float:
    """Smaller type, for a name that would otherwise be cut."""
    least = size * SMALLEST_SHARE
    while size - 1 >= least and width_of(text, size, bold) > room:
        size -= 1
    return size


def write(
    surface: pygame.Surface,
    text: str,
    size: float,
    colour: Colour = TEXT,
    bold: bool = False,
    room: float | None = None,
    **anchor: tuple[float, float],
) -> pygame.Rect:
    """Draw one line at an anchor such as `midleft=(x, y)`, shortened to `room` px."""
    limit = None if room is None else int(room)
    image = _rendered(text, max(round(size), 6), colour, bold, limit)
    place = image.get_rect(**anchor)
    surface.blit(image, place)
    return place


@lru_cache(maxsize=512)
def _in_two_lines(text: str, size: int, room: int) -> tuple[int, str, str]:
    """In the largest type that fits. Cut at a space, the lines are as even as they can be."""
    spaces = [n for n, character in enumerate(text[:LONGEST_LINE]) if character == " "]
    cut = min(spaces, key=lambda n: abs(n - len(text) / 2), default=len(text) // 2)
    lines = text[:cut].rstrip(" ·"), text[cut:].lstrip(" ·")
    return round(min(size_to_fit(line, size, room) for line in lines)), *lines


def write_whole(
    surface: pygame.Surface,
    text: str,
    size: float,
    colour: Colour,
    room: float,
    midleft: tuple[float, float],
) -> None:
    """A text that is too long for `room` px takes smaller type, and then two lines."""
    smaller = 0.88 * size
    if width_of(text, smaller) <= room or (" " not in text and text.isascii()):
        write(surface, text, size_to_fit(text, size, room), colour, room=room, midleft=midleft)
        return
    size, *lines = _in_two_lines(text, round(smaller), int(room))
    for line, side in zip(lines, (-1, 1), strict=True):
        place = midleft[0], midleft[1] + side * 0.6 * size
        write(surface, line, size, colour, room=room, midleft=place)


def write_digits(
    surface: pygame.Surface, text: str, size: float, midright: tuple[float, float]
) -> None:
    """Draw a running number with every digit the same width, so that it does not shake."""
    x, y = midright
    for character in reversed(text):
        width = size * (0.66 if character.isdigit() else 0.3)
        write(surface, character, size, bold=True, center=(x - width / 2, y))
        x -= width


def paragraph(text: str, size: float, width: float, colour: Colour = TEXT) -> pygame.Surface:
    text = text.encode(errors="replace").decode().replace("\0", " ")  # file names may be any bytes
    return lettering.paragraph(text, round(size), colour, int(width))


def write_paragraph(surface: pygame.Surface, text: str, size: float, area: pygame.Rect) -> None:
    write_paragraphs(surface, [text], size, area, gap=0)


def write_paragraphs(
    surface: pygame.Surface,
    texts: list[str],
    size: float,
    area: pygame.Rect,
    colour: Colour = TEXT,
    gap: float = 0.6,
) -> None:
    """In smaller type if they would not fit. `gap` between two is a share of the size."""
    for shrink in (1, 0.9, 0.8, 0.7, 0.6):
        images = [
            paragraph(text[:2000], max(size * shrink, 6), area.width, colour) for text in texts
        ]
        if sum(image.height + gap * size * shrink for image in images) - gap * size <= area.height:
            break
    top = float(area.top)
    for image in images:
        surface.blit(image, (area.left, top), (0, 0, area.width, max(area.bottom - top, 0)))
        top += image.height + gap * size * shrink


def draw_box(surface: pygame.Surface, colour: Colour, area: pygame.Rect, rounding: float) -> None:
    """A rounded rectangle with smooth corners, which pygame's own lacks."""
    radius = max(int(min(rounding, (area.width - 1) / 2, (area.height - 1) / 2)), 0)
    inner = area.inflate(-2 * radius, -2 * radius)
    if radius:
        for x in (inner.left, inner.right - 1):
            for y in (inner.top, inner.bottom - 1):
                pygame.draw.aacircle(surface, colour, (x, y), radius)
    pygame.draw.rect(surface, colour, inner.inflate(2 * radius, 0))
    pygame.draw.rect(surface, colour, inner.inflate(0, 2 * radius))


def draw_stroke(
    surface: pygame.Surface,
    colour: Colour,
    points: list[tuple[float, float]],
    width: float,
    rounded: bool = True,
) -> None:
    """A smooth line of `width` px through `points`. Rounded, a single point is a dot."""
    for start, end in itertools.pairwise(points):
        pygame.draw.aaline(surface, colour, start, end, max(round(width), 1))
    if rounded:
        for point in points:
            pygame.draw.aacircle(surface, colour, point, width / 2)


def draw_bar(
    surface: pygame.Surface,
    area: pygame.Rect,
    share: float,
    colour: Colour,
    track: Colour = BACKGROUND,
) -> None:
    draw_box(surface, track, area, area.height)
    filled = pygame.Rect(area.topleft, (round(area.width * min(max(share, 0), 1)), area.height))
    draw_box(surface, colour, filled, area.height)


def draw_helmet(
    surface: pygame.Surface, lane: int, centre: tuple[float, float], radius: float
) -> None:
    pygame.draw.aacircle(surface, lane_colour(lane), centre, radius)
    write(surface, str(lane), radius * 1.5, ink_on(lane), bold=True, center=centre)
