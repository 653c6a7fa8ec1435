"""An athlete's figures at one distance, beside those of their fields."""

import pygame

from game.season.page import Page
from game.ui import style

LINE = 21  # at the layout's scale


def _heading(
    surface: pygame.Surface, text: str, unit: float, **anchor: tuple[float, float]
) -> None:
    style.write(surface, text, 12 * unit, style.MUTED, True, None, **anchor)


def draw_figures(surface: pygame.Surface, area: pygame.Rect, unit: float, page: Page) -> None:
    style.draw_box(surface, style.PANEL, area, 10 * unit)
    inner = area.inflate(-32 * unit, -16 * unit)
    y, own = inner.top + 12 * unit, inner.right - 104 * unit
    _heading(surface, "ON AVERAGE", unit, midleft=(inner.left, y))
    _heading(surface, "OWN", unit, midright=(own, y))
    _heading(surface, "THEIR FIELDS", unit, midright=(inner.right, y))
    for figure in page.figures:
        y += LINE * unit
        style.write(surface, figure.name, 14 * unit, midleft=(inner.left, y))
        style.write(surface, figure.own, 15 * unit, bold=True, midright=(own, y))
        style.write(surface, figure.others, 15 * unit, style.MUTED, midright=(inner.right, y))

    y = inner.top + (30 + 11 * LINE) * unit
    _heading(
        surface,
        "IN THE FIRST TWO, BY LANE" if page.lanes else "",
        unit,
        midleft=(inner.left, y - 12 * unit),
    )
    for n, lane in enumerate(page.lanes[:8]):
        x = inner.left + n * inner.width / max(len(page.lanes[:8]), 5)
        style.draw_helmet(surface, lane.lane, (x + 9 * unit, y + 14 * unit), 9 * unit)
        style.write(
            surface,
            f"{lane.top_two}/{lane.starts}",
            15 * unit,
            bold=True,
            midleft=(x + 21 * unit, y + 8 * unit),
        )
        others = f"{lane.others_top_two}/{lane.others_starts}"
        style.write(surface, others, 12 * unit, style.MUTED, midleft=(x + 21 * unit, y + 24 * unit))

    top = y + 44 * unit
    charts = pygame.Rect(inner.left, top, inner.width, inner.bottom - 40 * unit - top)
    _draw_passes(surface, charts.move_to(width=0.58 * charts.width), unit, page)
    _draw_rating(
        surface,
        charts.move_to(width=0.36 * charts.width).move_to(right=charts.right),
        unit,
        page.ratings,
    )
    style.write_paragraph(
        surface,
        page.trend,
        14 * unit,
        charts.move_to(top=charts.bottom + 4 * unit, height=38 * unit),
    )


def _draw_passes(surface: pygame.Surface, area: pygame.Rect, unit: float, page: Page) -> None:
    if not (laps := page.passes[-14:]):
        return
    _heading(surface, "PASSES ▲, PASSED ▼, LAPS TO GO", unit, topleft=area.topleft)
    plot = area.inflate(0, -62 * unit).move(0, 2 * unit)
    most = max(max(lap.made, lap.lost, lap.others_made, 1) for lap in laps)
    pitch, scale = plot.width / len(laps), plot.height / 2 / most
    for n, lap in enumerate(laps):
        left, width = plot.left + (n + 0.15) * pitch, 0.7 * pitch
        for count, way, colour in ((lap.made, -1, style.GOOD), (lap.lost, 1, style.ALARM)):
            end = plot.centery + way * count * scale
            surface.fill(colour, (left, min(end, plot.centery), width, count * scale))
            place = left + width / 2, end + way * 7 * unit
            style.write(surface, str(count or ""), 11 * unit, center=place)
        usual = plot.centery - lap.others_made * scale
        pygame.draw.line(surface, style.MUTED, (left - 2, usual), (left + width + 2, usual))
        style.write(
            surface,
            str(lap.to_go + 1),
            12 * unit,
            style.MUTED,
            midbottom=(left + width / 2, area.bottom),
        )


def _draw_rating(
    surface: pygame.Surface, area: pygame.Rect, unit: float, ratings: list[int]
) -> None:
    if len(ratings) < 2:
        return
    _heading(surface, f"RATING {ratings[0]} → {ratings[-1]}", unit, topleft=area.topleft)
    plot, low = area.inflate(0, -50 * unit), min(ratings)
    span = max(max(ratings) - low, 100)
    points = [
        (
            plot.left + plot.width * n / (len(ratings) - 1),
            plot.bottom - plot.height * (rating - low) / span,
        )
        for n, rating in enumerate(ratings)
    ]
    style.draw_stroke(surface, style.ACCENT, points, 2 * unit, rounded=False)
