"""Draws a review's chart of everyone's chance of reaching the goal, by laps to go."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.coaching.review import Review
from game.recordings.legible import NameFallback
from game.recordings.replay import Header
from game.ui import draw, style
from game.ui.views.charts import Chart

POINTS = 1000  # on each line of the chart
KEY, AXIS = 24, 22  # px at 1280×720
HELMET, LETTER = 4, 0.62  # a helmet's width in letters, and a letter's width per font size


def draw_number(surface: Surface, number: int, centre: tuple[float, float], unit: float) -> None:
    box = Rect(0, 0, 24 * unit, 24 * unit).move_to(center=centre)
    draw.box(surface, style.ACCENT, box, 5 * unit)
    draw.text(surface, str(number), 16 * unit, style.INK, bold=True, center=centre)


def draw_chances_by_lap(
    surface: Surface, area: Rect, unit: float, header: Header, review: Review, legible: NameFallback
) -> None:
    chances, seat = review.chances, review.seat
    laps = max(chances.laps_to_go[0], 0.1)
    along = (POINTS - 1) * (1 - chances.laps_to_go / laps)
    lines = [
        (np.interp(range(POINTS), along, 100 * values), style.lane_colour(lane), 1.0)
        for lane, values in zip(header.lanes, chances.success.T, strict=True)
    ]
    title = f"CHANCE {chances.goal_words.upper()}, %, BY LAPS TO GO"
    chart = Chart(title, "", [*lines, (*lines[seat][:2], 3.0)], 0, 100)
    chart.draw_lines(surface, area.move_to(height=area.height - (KEY + AXIS) * unit), unit)
    for to_go in range(int(laps) + 1):
        place = chart.point((POINTS - 1) * (1 - to_go / laps), 0)[0], chart.area.bottom + 10 * unit
        draw.text(surface, str(to_go), 12 * unit, style.MUTED, center=place)
    if chances.known_before:  # Dots mark the points at which the chance is really known.
        for x, chance in zip(along, chances.success[:, seat], strict=True):
            pygame.draw.aacircle(surface, lines[seat][1], chart.point(x, 100 * chance), 5 * unit)
    for n, moment in enumerate(review.moments, 1):
        x = float(np.interp(moment.on_the_chart(chances), chances.times, along))
        draw_number(surface, n, chart.point(x, lines[seat][0][round(x)]), unit)
    # In the legend, each name gets a width in proportion to its length.
    lengths = [len(legible.name(entry)) + HELMET for entry in header.entries]
    y = area.bottom - KEY * unit / 2
    for n, entry in enumerate(header.entries):
        pitch = area.width * lengths[n] / sum(lengths)
        x = area.left + area.width * sum(lengths[:n]) / sum(lengths) + 10 * unit
        draw.helmet(surface, entry.lane, (x, y), 9 * unit)
        name, room = legible.name(entry), pitch - 26 * unit
        size = min(14 * unit, max(area.width / sum(lengths) / LETTER, 10 * unit))
        draw.text(surface, name, size, room=room, midleft=(x + 14 * unit, y))
