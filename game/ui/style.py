"""The colours and the scale that the window and the exports share."""

import pygame

from game.reports.palette import LANE_COLOURS
from game.reports.palette import Colour as Colour
from game.sport.result import CARDS, Result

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

LOW_FITNESS = 0.25  # below which the fitness bar is red


def scale_of(size: tuple[int, int]) -> float:
    """Return `unit`, the factor by which sizes for a 1280×720 window are multiplied at this
    size."""
    return min(size[0] / 1280, size[1] / 720)


def lane_colour(lane: int) -> Colour:
    return LANE_COLOURS[(lane - 1) % len(LANE_COLOURS)]


def mark_colour(result: Result) -> Colour:
    """Return red for a card, and blue for any other mark, such as Q."""
    return ALARM if result.mark in CARDS else GOOD


def fitness_colour(fitness: float) -> Colour:
    return ALARM if fitness < LOW_FITNESS else GOOD


def ink_on(lane: int) -> Colour:
    return INK if pygame.Color(lane_colour(lane)).grayscale().r > 140 else TEXT


def mix(start: Colour, end: Colour, share: float) -> Colour:
    blend = pygame.Color(start).lerp(end, min(max(share, 0.0), 1.0))
    return blend.r, blend.g, blend.b
