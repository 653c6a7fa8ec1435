"""Draws the strips under a video: the sound around the current frame, and the whole timeline."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.sport.words import clock_text
from game.ui import draw, style
from game.video.player import Player

AROUND = 3  # s of sound that are shown before and after the current frame
BARS = 300
GUN = 0  # the lane number that marks a gun

Mark = tuple[float, int]  # a time in the video in s, and a lane


def draw_sound_strip(
    surface: Surface, area: Rect, unit: float, player: Player, time: float, marks: list[Mark]
) -> None:
    """Draw the waveform and the marks near `time`. The gun shows here even if it is out of view."""
    draw.box(surface, style.PANEL, area, 6 * unit)
    each = 2 * AROUND * player.sound.rate // BARS
    samples = player.sound.samples(time - AROUND, BARS * each).reshape(BARS, each)
    peaks = np.abs(samples.astype(int)).max(1) / 32768 * (area.height - 4 * unit)
    pitch = area.width / BARS
    for n, height in enumerate(peaks.tolist()):
        bar = area.left + n * pitch, area.centery - height / 2, max(pitch - 1, 1), height
        surface.fill(style.MUTED, bar)
    surface.fill(style.TEXT, (area.centerx - unit, area.top, max(2 * unit, 1), area.height))
    for n, (at, lane) in enumerate(marks):
        if abs(at - time) < 0.98 * AROUND:
            x = area.centerx + (at - time) / AROUND * area.width / 2
            if lane == GUN:
                surface.fill(style.ACCENT, (x - unit, area.top, max(2 * unit, 1), area.height))
                draw.text(surface, "GUN", 13 * unit, style.ACCENT, True, topleft=(x + 5, area.top))
            # Marks alternate between high and low, so that close ones do not hide each other.
            else:
                y = area.centery + (n % 2 - 0.5) * 20 * unit
                draw.helmet(surface, lane, (x, y), 10 * unit)


def draw_video_timeline(
    surface: Surface, line: Rect, unit: float, duration: float, time: float, marks: list[Mark]
) -> None:
    draw.bar(surface, line, time / duration, style.PADDING, style.RAISED)
    for at, lane in marks:
        x = line.left + line.width * min(at / duration, 1)
        colour = style.ACCENT if lane == GUN else style.lane_colour(lane)
        surface.fill(colour, (x, line.top - 4 * unit, max(2 * unit, 1), line.height + 8 * unit))
    centre = line.left + line.width * time / duration, line.centery
    pygame.draw.aacircle(surface, style.ACCENT, centre, 8 * unit)
    place = line.right + 14 * unit, line.centery
    draw.text(surface, clock_text(duration, 1), 14 * unit, style.MUTED, midleft=place)
