"""Draws one set's laps over the weeks, beside the best laps of the races in those weeks."""

import datetime
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from game.season.training import RECENT, Series
from game.sport.training import mean_lap
from game.ui import draw, style

KEY = ("● mean lap", style.GOOD), ("○ best lap", style.GOOD), ("▲ best lap of a race", style.ACCENT)
LEAST_RANGE = 0.4  # s, so that a few hundredths do not look like a great change


def draw_training_chart(
    surface: Surface,
    area: Rect,
    unit: float,
    series: Series,
    races: Sequence[tuple[datetime.date, int, float]],
    chosen: datetime.date,
) -> None:
    draw.box(surface, style.PANEL, area, 10 * unit)
    means = [(day.date, lap) for day in series.days if (lap := mean_lap(day.reps))]
    bests = [(day.date, day.best_lap) for day in series.days if day.best_lap]
    if not means:
        draw.text(surface, "No flying lap to chart", 17 * unit, style.MUTED, center=area.center)
        return
    raced = [(d, lap) for d, _, lap in races if means[0][0] - RECENT <= d <= means[-1][0] + RECENT]
    days, laps = zip(*means, *bests, *raced, strict=True)
    first, last, spare = min(days), max(days), max(LEAST_RANGE - np.ptp(laps), 0.1) / 2
    low, high = min(laps) - spare, max(laps) + spare
    plot = area.inflate(-100 * unit, -90 * unit).move(14 * unit, 4 * unit)

    def point(day: datetime.date, lap: float) -> draw.Point:
        across = (day - first) / (last - first) if last > first else 0.5
        return plot.left + across * plot.width, plot.bottom - (lap - low) / (
            high - low
        ) * plot.height

    left = area.left + 18 * unit
    for words, colour in KEY[: 3 if raced else 2]:
        place = left, area.top + 22 * unit
        left = draw.text(surface, words, 15 * unit, colour, midleft=place).right + 20 * unit
    for lap in np.linspace(low, high, 5):
        y = point(first, lap)[1]
        pygame.draw.line(surface, style.RAISED, (plot.left, y), (plot.right, y))
        place = plot.left - 12 * unit, y
        draw.text(surface, f"{lap:.2f}", 14 * unit, style.MUTED, midright=place)
    for day, anchor in ((first, "midleft"), (last, "midright"))[: 1 + (last > first)]:
        foot = {anchor: (point(day, low)[0], plot.bottom + 20 * unit)}
        draw.text(surface, str(day), 14 * unit, style.MUTED, False, None, **foot)
    x = point(min(max(chosen, first), last), low)[0]
    pygame.draw.line(surface, style.MUTED, (x, plot.top), (x, plot.bottom))
    draw.line(surface, style.GOOD, [point(*pair) for pair in means], 2 * unit)
    for pairs, width in ((means, 0), (bests, max(round(2 * unit), 1))):
        for pair in pairs:
            pygame.draw.aacircle(surface, style.GOOD, point(*pair), 5 * unit, width)
    for pair in raced:
        draw.text(surface, "▲", 13 * unit, style.ACCENT, center=point(*pair))
