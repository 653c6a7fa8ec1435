"""The finish camera's strip. It shows only the line, with time running to the left, so each skater
stands where their blade's tip crossed."""

import pygame

from game.recordings.replay import Replay, Result
from game.sport.words import behind_text, time_text
from game.ui import style
from game.ui.views.figure import LUNGE_REACH, Figure
from game.ui.views.poses import poses_at

LARGEST = 170.0  # px/m at the layout's scale
RULED = 0.01  # s between the strip's lines
SHOWN = 0.3  # s behind the winner within which a skater is on it


def draw_photo(
    surface: pygame.Surface,
    area: pygame.Rect,
    unit: float,
    replay: Replay,
    pair: tuple[Result, Result],
) -> None:
    header, won = replay.header, pair[0].time or 0.0
    near = [
        r for r in header.results if r.lane in header.lanes and r.time and abs(r.time - won) < SHOWN
    ]
    poses = {r.lane: poses_at(replay, r.time or 0.0)[header.seat_of(r.lane)] for r in near}
    sides = [poses[result.lane].y for result in pair]
    style.draw_box(surface, style.PANEL, area, 8 * unit)
    strip = pygame.Rect(area.left, area.top + 52 * unit, area.width, area.height - 130 * unit)
    scale = min(LARGEST * unit, strip.height / (max(sides) - min(sides) + 1.5))
    pace = poses[pair[0].lane].speed * scale  # px/s

    def x_of(time: float) -> float:
        return strip.left + 0.72 * strip.width - (time - won) * pace

    surface.fill(style.ICE, strip)
    surface.set_clip(strip)
    for n in range(-round(SHOWN / RULED), 2 * round(SHOWN / RULED)):
        time = round(won, 1) + n * RULED
        shade = style.INFIELD if n % 5 else style.MARKING
        pygame.draw.line(surface, shade, (x_of(time), strip.top), (x_of(time), strip.bottom))
        if not n % 5:
            corner = x_of(time) + 4 * unit, strip.top + 10 * unit
            style.write(
                surface, style.clock_text(time, 2), 12 * unit, style.PADDING, midleft=corner
            )
    for result in reversed(near):
        pose = poses[result.lane]._replace(heading=0.0, lean=0.0, effort=0.5, lunge=1.0)
        x = x_of(result.time or 0.0) - LUNGE_REACH * scale
        figure = Figure(
            surface, pose, (x, strip.centery - (pose.y - sum(sides) / 2) * scale), scale
        )
        figure.draw_body(result.lane)
        figure.draw_helmet(result.lane, 0)
    for result in reversed(pair):
        x, colour = x_of(result.time or 0.0), style.lane_colour(result.lane)
        pygame.draw.line(
            surface, colour, (x, strip.top), (x, strip.bottom), max(round(2 * unit), 1)
        )
    surface.set_clip(None)

    corner = area.left + 18 * unit, area.top + 27 * unit
    style.write(surface, "PHOTO FINISH", 26 * unit, style.ACCENT, True, midleft=corner)
    corner = area.right - 18 * unit, area.top + 27 * unit
    style.write(surface, "drawn from the simulated times", 14 * unit, style.MUTED, midright=corner)
    for n, result in enumerate(pair):
        left, y = area.left + n * area.width / 2 + 20 * unit, (strip.bottom + area.bottom) / 2
        style.write(surface, str(result.place), 30 * unit, bold=True, midleft=(left, y))
        style.draw_helmet(surface, result.lane, (left + 50 * unit, y), 17 * unit)
        name, room = header.entries[header.seat_of(result.lane)].name, area.width / 2 - 110 * unit
        style.write(
            surface,
            name,
            20 * unit,
            bold=True,
            room=room,
            midleft=(left + 78 * unit, y - 13 * unit),
        )
        times = f"{time_text(result)}   {behind_text(result, header.results)}"
        style.write(
            surface, times, 20 * unit, style.ACCENT, midleft=(left + 78 * unit, y + 13 * unit)
        )
