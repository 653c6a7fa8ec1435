"""Draws an athlete's statistics at one distance, beside those of the skaters they raced."""

import pygame
from pygame import Rect, Surface

from game.season.page import Page
from game.ui import draw, style

LINE = 21  # px at 1280×720


def draw_figures(surface: Surface, area: Rect, unit: float, page: Page) -> None:
    draw.box(surface, style.PANEL, area, 10 * unit)
    inner = area.inflate(-32 * unit, -16 * unit)
    y, own_column = inner.top + 12 * unit, inner.right - 104 * unit
    draw.heading(surface, "ON AVERAGE", 12 * unit, midleft=(inner.left, y))
    draw.heading(surface, "OWN", 12 * unit, midright=(own_column, y))
    draw.heading(surface, "THEIR FIELDS", 12 * unit, midright=(inner.right, y))
    for figure in page.figures:
        y += LINE * unit
        draw.text(surface, figure.name, 14 * unit, midleft=(inner.left, y))
        draw.text(surface, figure.own, 15 * unit, bold=True, midright=(own_column, y))
        draw.text(surface, figure.others, 15 * unit, style.MUTED, midright=(inner.right, y))

    y = inner.top + (30 + 11 * LINE) * unit
    if page.lanes:
        position = inner.left, y - 12 * unit
        draw.heading(surface, "IN THE FIRST TWO, BY LANE", 12 * unit, midleft=position)
    for n, lane in enumerate(page.lanes[:8]):
        x = inner.left + n * inner.width / max(len(page.lanes[:8]), 5)
        draw.helmet(surface, lane.lane, (x + 9 * unit, y + 14 * unit), 9 * unit)
        record = f"{lane.top_two}/{lane.starts}"
        draw.text(surface, record, 15 * unit, bold=True, midleft=(x + 21 * unit, y + 8 * unit))
        others = f"{lane.others_top_two}/{lane.others_starts}"
        draw.text(surface, others, 12 * unit, style.MUTED, midleft=(x + 21 * unit, y + 24 * unit))

    top = y + 44 * unit
    charts = Rect(inner.left, top, inner.width, inner.bottom - 40 * unit - top)
    _draw_passes(surface, charts.move_to(width=0.58 * charts.width), unit, page)
    rating = charts.move_to(width=0.36 * charts.width).move_to(right=charts.right)
    _draw_rating(surface, rating, unit, page.ratings)
    below = charts.move_to(top=charts.bottom + 4 * unit, height=38 * unit)
    draw.paragraph(surface, page.trend, 14 * unit, below)


def _draw_passes(surface: Surface, area: Rect, unit: float, page: Page) -> None:
    if not (laps := page.passes[-14:]):
        return
    draw.heading(surface, "PASSES ▲, PASSED ▼, LAPS TO GO", 12 * unit, topleft=area.topleft)
    plot = area.inflate(0, -62 * unit).move(0, 2 * unit)
    most = max(max(lap.made, lap.lost, lap.others_made, 1) for lap in laps)
    pitch, scale = plot.width / len(laps), plot.height / 2 / most
    for n, lap in enumerate(laps):
        left, width = plot.left + (n + 0.15) * pitch, 0.7 * pitch
        for count, way, colour in ((lap.made, -1, style.GOOD), (lap.lost, 1, style.ALARM)):
            end = plot.centery + way * count * scale
            surface.fill(colour, (left, min(end, plot.centery), width, count * scale))
            place = left + width / 2, end + way * 7 * unit
            draw.text(surface, str(count or ""), 11 * unit, center=place)
        average = plot.centery - lap.others_made * scale
        pygame.draw.line(surface, style.MUTED, (left - 2, average), (left + width + 2, average))
        position = left + width / 2, area.bottom
        draw.text(surface, str(lap.to_go + 1), 12 * unit, style.MUTED, midbottom=position)


def _draw_rating(surface: Surface, area: Rect, unit: float, ratings: list[int]) -> None:
    if len(ratings) < 2:
        return
    draw.heading(surface, f"RATING {ratings[0]} → {ratings[-1]}", 12 * unit, topleft=area.topleft)
    plot, low = area.inflate(0, -50 * unit), min(ratings)
    span = max(max(ratings) - low, 100)
    xs = [plot.left + plot.width * n / (len(ratings) - 1) for n in range(len(ratings))]
    ys = [plot.bottom - plot.height * (rating - low) / span for rating in ratings]
    points = list(zip(xs, ys, strict=True))
    draw.line(surface, style.ACCENT, points, 2 * unit, rounded=False)
