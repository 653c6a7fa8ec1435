"""Draws the empty arena: the stands, pads, ice, painted lines and blocks."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.rink.model import Track
from game.ui import draw, style
from game.ui.views.rink import PAD, RinkMap

LINE_WIDTH = 0.1  # m
BLOCK_SIZE, LEAST_BLOCK = 0.13, 1.6  # a block's radius in m, and its smallest radius in px
PAD_LENGTH = 2.0  # m
SEAT_PITCH = 0.75  # m between spectators
OLD_MARKS = 260  # blade marks from earlier races, which make the camera's movement visible
DETAILED = 8.0  # px/m from which the crowd, the marks and the lettering are drawn
_COATS = (52, 66, 92), (84, 62, 74), (46, 80, 84), (92, 86, 70), (36, 46, 68)


def arena_of(rink: RinkMap, distance: int, starters: int) -> Surface:
    """Return the arena's image for `rink.area`. It is cached, so do not draw on it."""
    return _arena(rink.track, rink.scale, distance, starters)


@lru_cache(maxsize=4)
def _arena(track: Track, scale: float, distance: int, starters: int) -> Surface:
    rink = RinkMap(track, Rect(), scale)
    rink.area.topleft = 0, 0
    surface = Surface(rink.area.size)
    surface.fill(style.BACKGROUND)
    if scale >= DETAILED:
        _draw_crowd(surface, rink)
    _draw_ice(surface, rink)
    if scale >= DETAILED:
        _draw_old_marks(surface, rink)
        _draw_lettering(surface, rink, distance)
    _draw_markings(surface, rink, distance, starters)
    return surface


def _draw_crowd(surface: Surface, rink: RinkMap) -> None:
    """Draw spectators in the four corners, which are the only visible parts of the stands."""
    track, random = rink.track, np.random.default_rng(0)
    radius = track.rink_corner_radius
    for row in np.arange(radius + PAD + SEAT_PITCH, 1.42 * (radius + PAD), SEAT_PITCH):
        for angle in np.arange(0, math.tau, SEAT_PITCH / row):
            east, north = math.cos(angle), math.sin(angle)
            x = math.copysign(track.rink_length / 2 - radius, east) + row * east
            y = math.copysign(track.rink_width / 2 - radius, north) + row * north
            coat = _COATS[random.integers(len(_COATS))]
            pygame.draw.aacircle(surface, coat, rink.point(x, y), 0.28 * rink.scale)


def _draw_ice(surface: Surface, rink: RinkMap) -> None:
    track, scale = rink.track, rink.scale

    def rounded(colour: style.Colour, beyond: float) -> None:
        box = rink.box(track.rink_length + 2 * beyond, track.rink_width + 2 * beyond)
        draw.box(surface, colour, box, (track.rink_corner_radius + beyond) * scale)

    rounded(style.PADDING, PAD)
    if scale >= DETAILED:
        _draw_seams(surface, rink)
    rounded(style.MARKING, 0.12)
    rounded(style.ICE, 0)
    inside = track.block_radius
    infield = rink.box(track.straight + 2 * inside, 2 * inside)
    draw.box(surface, style.INFIELD, infield, inside * scale)


def _draw_seams(surface: Surface, rink: RinkMap) -> None:
    """Draw the seams between the pads. The ice is later drawn over their inner ends."""
    track, seam = rink.track, style.mix(style.PADDING, style.BACKGROUND, 0.45)
    radius = track.rink_corner_radius
    east, north = track.rink_length / 2 - radius, track.rink_width / 2 - radius
    along = [(x, north, math.pi / 2) for x in np.arange(PAD_LENGTH / 2, east, PAD_LENGTH)]
    along += [(east, y, 0.0) for y in np.arange(PAD_LENGTH / 2, north, PAD_LENGTH)]
    along += [(east, north, a) for a in np.linspace(0, math.pi / 2, 8)[1:-1]]
    for x, y, angle in along:
        for end, side in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            inner, outer = (
                rink.point(end * (x + r * math.cos(angle)), side * (y + r * math.sin(angle)))
                for r in (radius, radius + PAD)
            )
            pygame.draw.aaline(surface, seam, inner, outer)


def _draw_old_marks(surface: Surface, rink: RinkMap) -> None:
    track, random = rink.track, np.random.default_rng(0)
    shade = style.mix(style.ICE, style.MARKING, 0.28)
    room = track.rink_width / 2 - track.block_radius - 1
    for n in range(OLD_MARKS):
        end, radius = n % 2 * 2 - 1, track.block_radius + 0.3 + room * random.beta(1.2, 4)
        first = random.uniform(-track.straight / radius, math.pi)  # Below 0 is on the straight.
        turns = first + np.linspace(0, random.uniform(1, 2.5) / radius, 4)
        radii = radius + np.linspace(0, random.uniform(-0.25, 0.25), 4)
        xs = track.straight / 2 + radii * np.where(turns < 0, turns, np.sin(turns))
        ys = -radii * np.cos(turns.clip(0))
        points = [rink.point(end * x, end * y) for x, y in zip(xs, ys, strict=True)]
        pygame.draw.aalines(surface, shade, False, points)


def _draw_lettering(surface: Surface, rink: RinkMap, distance: int) -> None:
    track = rink.track
    paint = style.mix(style.INFIELD, style.PADDING, 0.12)
    draw.text(surface, "INSIDE LINE", 3.2 * rink.scale, paint, bold=True, center=rink.point(0, 0))
    for side in (-1, 1):
        for x in np.linspace(-1, 1, 6) * (track.rink_length / 2 - track.rink_corner_radius - 2):
            place = rink.point(x, side * (track.rink_width + PAD + 0.12) / 2)
            draw.text(surface, "INSIDE LINE", 0.55 * rink.scale, style.ICE, bold=True, center=place)
        for end in (-1, 1):
            place = rink.point(end * track.straight / 2.6, side * (track.block_radius - 1.4))
            draw.text(surface, "SHORT TRACK", 0.9 * rink.scale, paint, bold=True, center=place)
    together = track.start_dot(1, distance)[1] < 0
    size = max(0.5 * rink.scale, min(0.75 * rink.scale, 14))
    labels = {-1: "START AND FINISH"} if together else {1: "START", -1: "FINISH"}
    for side, label in labels.items():
        place = rink.point(0, side * (track.block_radius - 0.8))
        draw.text(surface, label, size, style.PADDING, bold=True, center=place)


def _draw_markings(surface: Surface, rink: RinkMap, distance: int, starters: int) -> None:
    track, block = rink.track, max(BLOCK_SIZE * rink.scale, LEAST_BLOCK)
    dots = [track.start_dot(lane, distance) for lane in range(1, starters + 1)]
    for side, colour in ((math.copysign(1, dots[0][1]), style.PADDING), (-1, style.FINISH_LINE)):
        ends = rink.point(0, side * track.block_radius), rink.point(0, side * track.rink_width / 2)
        pygame.draw.line(surface, colour, *ends, max(round(LINE_WIDTH * rink.scale), 1))
    for dot in dots if rink.scale >= DETAILED else ():
        pygame.draw.aacircle(surface, style.PADDING, rink.point(*dot), 0.8 * block)
    radius = track.block_radius - BLOCK_SIZE
    for end in (-1, 1):
        for angle in np.linspace(0, math.pi, track.blocks_per_corner):
            x, y = end * (track.straight / 2 + radius * math.sin(angle)), radius * math.cos(angle)
            pygame.draw.aacircle(surface, style.INK, rink.point(x, y), block)
            if block > 4:
                pygame.draw.aacircle(surface, style.MARKING, rink.point(x, y), 0.35 * block)
