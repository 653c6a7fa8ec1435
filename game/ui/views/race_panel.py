"""Draws a race's result in a panel, such as the one beside the columns of a sheet's preview."""

import itertools
from collections.abc import Sequence

from pygame import Rect, Surface

from game.recordings.legible import NameFallback
from game.sport.race import Race
from game.sport.words import time_text
from game.ui import draw, fonts, style

MOST_ROWS = 8
ROW, MARGIN = 42, 18  # px at 1280×720


def draw_race_panel(
    surface: Surface,
    area: Rect,
    unit: float,
    headline: str,
    race: Race | None,
    about: str,
    lines: Sequence[str] = (),
    fault: str = "",
) -> None:
    draw.box(surface, style.PANEL, area, 8 * unit)
    rest = area.inflate(-2 * MARGIN * unit, -2 * MARGIN * unit)

    def take(height: float) -> Rect:
        row = Rect(rest.topleft, (rest.width, height * unit))
        rest.update(rest.left, row.bottom, rest.width, max(rest.bottom - row.bottom, 0))
        return row

    draw.text(surface, headline, 20 * unit, bold=True, room=rest.width, midleft=take(28).midleft)
    if race:
        if race.invented:
            about += ", invented"
        draw.text(surface, about, 15 * unit, style.MUTED, room=rest.width, midleft=take(30).midleft)
        legible = NameFallback(race.results, fonts.can_show)
        for result in race.results[:MOST_ROWS]:
            row = take(ROW)
            top, bottom = row.top + 12 * unit, row.top + 30 * unit
            position = row.left, top
            draw.text(surface, str(result.place or "–"), 18 * unit, bold=True, midleft=position)
            outcome = " ".join(filter(None, (time_text(result), result.mark)))
            colour = style.TEXT if result.place else style.ALARM
            taken = draw.text(surface, outcome, 17 * unit, colour, True, midright=(row.right, top))
            left = row.left + 28 * unit
            room = taken.left - left - 10 * unit
            # If the label is too long, drop the club and the id instead of shortening the name.
            name = legible.text(result.who.label)
            if draw.text_width(name, 17 * unit * draw.SMALLEST_SHARE + 1) > room:
                name = legible.text(result.name)
            draw.fitted_text(surface, name, 17 * unit, room, midleft=(left, top))
            laps = (f"{b - a:.2f}" for a, b in itertools.pairwise((0.0, *result.splits)))
            below = "   ".join([f"lane {result.lane}", *laps] if race.has_lanes else laps)
            room = row.right - left
            draw.text(surface, below, 13 * unit, style.MUTED, room=room, midleft=(left, bottom))
    take(10)
    if fault:
        image = draw.render_paragraph(fault[:600], 16 * unit, rest.width, style.ALARM)
        surface.blit(image, take(image.height / unit + 8))
    draw.paragraph(surface, "\n".join(lines), 15 * unit, rest)
