"""Draws a photo finish. As in a real one, the horizontal axis is time, running to the left, so each
skater appears at the moment when their blade's tip crossed the line."""

import pygame
from pygame import Rect, Surface

from game.recordings.facts import Result
from game.recordings.replay import Replay
from game.sport.words import behind_text, clock_text, ordinal, time_text
from game.ui import draw, style
from game.ui.views.poses import poses_at

SCALE = 230.0  # px/m at 1280×720
DEPTH = 0.45  # the fraction of the strip's height over which the skaters' blades are spread
GRID_STEP = 0.01  # s between the strip's lines
MAX_GAP = 0.3  # s from the first of the pair within which a skater is in the photo


def draw_photo(
    surface: Surface, area: Rect, unit: float, replay: Replay, pair: tuple[Result, Result]
) -> None:
    header, first_time = replay.header, pair[0].time or 0.0
    near = [
        r
        for r in header.results
        if r.lane in header.lanes and r.time and abs(r.time - first_time) < MAX_GAP
    ]
    poses = {r.lane: poses_at(replay, r.time or 0.0)[header.seat_of(r.lane)] for r in near}
    across = sorted(poses, key=lambda lane: -poses[lane].y)  # The camera is outside the track.
    draw.box(surface, style.PANEL, area, 8 * unit)
    strip = Rect(area.left, area.top + 52 * unit, area.width, area.height - 130 * unit)
    scale = min(SCALE * unit, 0.45 * strip.height)
    pace = poses[pair[0].lane].speed * scale  # px/s

    def x_of(time: float) -> float:
        return strip.left + 0.72 * strip.width - (time - first_time) * pace

    surface.fill(style.ICE, strip)
    surface.set_clip(strip)
    for n in range(-round(MAX_GAP / GRID_STEP), 2 * round(MAX_GAP / GRID_STEP)):
        time = round(first_time, 1) + n * GRID_STEP
        shade = style.INFIELD if n % 5 else style.MARKING
        pygame.draw.line(surface, shade, (x_of(time), strip.top), (x_of(time), strip.bottom))
        if not n % 5:
            corner = x_of(time) + 4 * unit, strip.top + 10 * unit
            draw.text(surface, clock_text(time, 2), 12 * unit, style.PADDING, midleft=corner)
    for result in sorted(near, key=lambda result: across.index(result.lane)):
        depth = DEPTH * (1 - across.index(result.lane) / max(len(across) - 1, 1))
        tip = x_of(result.time or 0.0), strip.bottom - (0.04 + depth) * strip.height
        _draw_lunge(surface, result.lane, tip, scale)
    for result in reversed(pair):
        x, colour = x_of(result.time or 0.0), style.lane_colour(result.lane)
        width = max(round(2 * unit), 1)
        pygame.draw.line(surface, colour, (x, strip.top), (x, strip.bottom), width)
    surface.set_clip(None)

    corner, place = (area.left + 18 * unit, area.top + 27 * unit), pair[0].place or 1
    title = "PHOTO FINISH" if place == 1 else f"PHOTO FINISH FOR {ordinal(place).upper()}"
    draw.text(surface, title, 26 * unit, style.ACCENT, bold=True, midleft=corner)
    corner = area.right - 18 * unit, area.top + 27 * unit
    note = "Drawn from the simulated times. Any key goes on"
    draw.text(surface, note, 14 * unit, style.MUTED, midright=corner)
    for n, result in enumerate(pair):
        left, y = area.left + n * area.width / 2 + 20 * unit, (strip.bottom + area.bottom) / 2
        draw.text(surface, str(result.place), 30 * unit, bold=True, midleft=(left, y))
        draw.helmet(surface, result.lane, (left + 50 * unit, y), 17 * unit)
        name, room = header.entries[header.seat_of(result.lane)].name, area.width / 2 - 110 * unit
        position = left + 78 * unit, y - 13 * unit
        draw.text(surface, name, 20 * unit, bold=True, room=room, midleft=position)
        times = f"{time_text(result)}   {behind_text(result, header.results)}"
        position = left + 78 * unit, y + 13 * unit
        draw.text(surface, times, 20 * unit, style.ACCENT, midleft=position)


def _draw_lunge(surface: Surface, lane: int, tip: tuple[float, float], scale: float) -> None:
    """Draw a lunging skater from the side. Joints are in metres ahead of and above `tip`."""
    suit = style.lane_colour(lane)
    dark = style.mix(suit, style.INK, 0.55)

    stroke = draw.brush(surface, tip, scale)

    hip, shoulder = (-1.02, 0.56), (-0.66, 0.86)
    stroke(dark, 0.075, shoulder, (-0.42, 0.68), (-0.18, 0.76))
    stroke(style.TEXT, 0.08, (-0.16, 0.77))
    legs = (dark, (-1.13, 0.2), (-1.52, 0.14), -1.72), (suit, (-0.62, 0.4), (-0.3, 0.14), -0.44)
    for colour, knee, ankle, heel in legs:
        stroke(style.INK, 0.018, (heel, 0.01), (heel + 0.43, 0.01))
        back, front = heel + 0.12, heel + 0.3  # the posts that hold the blade
        stroke(style.INK, 0.02, (back, 0.01), (back, 0.06), (front, 0.06), (front, 0.01))
        stroke(colour, 0.115, knee, ankle)
        stroke(colour, 0.185, hip, knee)
        stroke(style.INK, 0.085, ankle, (heel + 0.14, 0.085), (heel + 0.31, 0.075))
    stroke(suit, 0.27, hip, shoulder)
    stroke(dark, 0.08, shoulder, (-0.96, 0.95), (-1.24, 0.88))
    stroke(style.TEXT, 0.08, (-1.26, 0.875))
    stroke(style.SKIN, 0.15, (-0.46, 0.93))
    stroke(style.INK, 0.035, (-0.46, 0.945), (-0.385, 0.945))
    stroke(style.INK, 0.235, (-0.51, 1.02))
    draw.helmet(surface, lane, (tip[0] - 0.51 * scale, tip[1] - 1.02 * scale), 0.108 * scale)
