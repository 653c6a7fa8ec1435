"""Draws three skaters on the podium, under falling confetti."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from game.meets.skaters import Competitor
from game.sport.words import does
from game.ui import draw, style

METALS = (255, 205, 64), (200, 208, 220), (205, 133, 80)
STEPS = 150, 112, 84  # the height of each rank's step, in px at 1280×720
SKINS = style.SKIN, (238, 200, 172), (160, 112, 80), (196, 150, 104)
FLAKES = 70


def draw_podium(
    surface: Surface,
    area: Rect,
    unit: float,
    medallists: Sequence[tuple[int, Competitor]],
    time: float,
) -> None:
    """`medallists` are ranks and skaters, best first. `time` in s moves the arms and confetti."""
    draw.box(surface, style.PANEL, area, 10 * unit)
    top, spread = area.top + 84 * unit, 0.49 * area.width
    beam = [(area.centerx + side * 0.36 * area.width, top) for side in (-1, 1)]
    beam += [(area.centerx + side * spread, area.bottom - 14 * unit) for side in (1, -1)]
    pygame.draw.polygon(surface, style.MARKING, beam)
    for n, (x, y, speed) in enumerate(np.random.default_rng(0).random((FLAKES, 3)).tolist()):
        across = 0.04 + 0.92 * x + 0.015 * math.sin(2 * time + n)
        down = 0.02 + 0.9 * ((y + time * (0.06 + 0.06 * speed)) % 1)
        shape = 6 * unit, (2 + 4 * abs(math.sin(3 * time + n))) * unit
        flake = (area.left + across * area.width, area.top + down * area.height), shape
        surface.fill(style.lane_colour(n), flake)
    if medallists:
        headline, room = f"{does(medallists[0][1].who.name, 'win')} gold!", area.width - 24 * unit
        place = area.centerx, top - 40 * unit
        draw.fitted_text(surface, headline, 36 * unit, room, METALS[0], bold=True, center=place)
    width = (area.width - 24 * unit) / 3
    for side, (rank, skater) in zip((0, -1, 1), medallists, strict=False):
        step = Rect(0, 0, width - 4 * unit, STEPS[rank - 1] * unit)
        step.midbottom = round(area.centerx + side * width), round(area.bottom - 14 * unit)
        draw.box(surface, style.RAISED, step, 6 * unit)
        lines = (
            (str(rank), 26, METALS[rank - 1]),
            (skater.who.name, 17, style.TEXT),
            (skater.who.club, 13, style.MUTED),
        )
        for (text, size, colour), y in zip(lines, (20, 48, 68), strict=True):
            room, place = step.width - 8 * unit, (step.centerx, step.top + y * unit)
            draw.fitted_text(surface, text, size * unit, room, colour, size > 13, center=place)
        _draw_medallist(surface, step.midtop, 125 * unit, skater, rank, time + side)


def _draw_medallist(
    surface: Surface,
    feet: tuple[int, int],
    scale: float,
    skater: Competitor,
    rank: int,
    time: float,
) -> None:
    """Draw a skater from the front at `scale` px/m. The winner raises both arms, the others one."""
    suit = skater.suit or style.PADDING
    skin = SKINS[len(skater.who.name) % len(SKINS)]

    stroke = draw.brush(surface, feet, scale)

    for side in (-1, 1):
        stroke(style.mix(suit, style.INK, 0.3), 0.16, (0.08 * side, 0.9), (0.12 * side, 0.16))
        stroke(style.TEXT, 0.1, (0.11 * side, 0.09), (0.18 * side, 0.09))
        stroke(style.INK, 0.02, (0.04 * side, 0.015), (0.3 * side, 0.015))
        elbow, hand = (0.27 * side, 1.1), (0.26 * side, 0.84)
        if rank == 1 or side > 0:
            elbow, hand = (0.36 * side, 1.58), ((0.4 + 0.06 * math.sin(5 * time)) * side, 1.86)
        stroke(suit, 0.1, (0.17 * side, 1.37), elbow, hand)
        stroke(style.TEXT, 0.11, hand)
    stroke(suit, 0.35, (0, 0.98), (0, 1.28))
    stroke(style.TEXT, 0.025, (-0.08, 1.44), (0, 1.2), (0.08, 1.44))
    stroke(METALS[rank - 1], 0.13, (0, 1.15))
    stroke(METALS[0], 0.27, (0, 1.62))
    stroke(skin, 0.2, (0, 1.555))
    stroke(style.INK, 0.045, (-0.07, 1.59), (0.07, 1.59))
    stroke(style.INK, 0.014, (-0.045, 1.525), (-0.02, 1.5), (0.02, 1.5), (0.045, 1.525))
