"""Draws the clock, the laps to go and the bell."""

import math

import pygame
from pygame import Rect, Surface

from game.recordings.replay import Replay
from game.recordings.standings import laps_to_go
from game.rink.results import clean_finish
from game.rink.state import TICK, Phase
from game.sport.words import clock_text
from game.ui import draw, style

RINGING = 2.5  # s for which the bell swings
# the right half of its outline
_BELL = (0, -1), (0.3, -0.9), (0.52, -0.55), (0.6, 0.2), (0.95, 0.62)


def draw_lap_board(surface: Surface, area: Rect, unit: float, replay: Replay, time: float) -> None:
    tick = replay.tick_at(time)[0]
    skaters, laps = replay.states[tick], laps_to_go(replay, tick)
    draw.box(surface, style.PANEL, area, 8 * unit)
    racing = (skaters["phase"] == Phase.RACING).any()
    clock, size = clock_text(tick * TICK if racing else skaters["end_time"].max(), 1), 34
    if (finished := clean_finish(skaters)).any():  # The clock stops when the winner finishes.
        clock, size = clock_text(skaters["end_time"][finished].min(), 3), 28
    draw.digits(surface, clock, size * unit, (area.left + 146 * unit, area.centery))

    board = area.move_to(left=area.left + 156 * unit, width=area.width - 156 * unit)
    draw.box(surface, style.ACCENT if 0 < laps <= 1 else style.RAISED, board, 8 * unit)
    if laps > 1:
        count = f"{laps:g}".replace(".5", "½")
        middle = board.centerx - 14 * unit
        size = 36 if len(count) < 3 else 29
        draw.text(surface, count, size * unit, bold=True, midright=(middle, board.centery))
        draw.text(surface, "laps to go", 17 * unit, midleft=(middle + 9 * unit, board.centery))
    elif laps:
        ringing = laps_to_go(replay, max(tick - round(RINGING / TICK), 0)) > 1
        centre = board.left + 30 * unit, board.centery
        _draw_bell(surface, centre, 16 * unit, 25 * ringing * math.sin(16 * time))
        place = board.centerx + 22 * unit, board.centery
        draw.text(surface, "LAST LAP", 24 * unit, style.INK, bold=True, center=place)
    else:
        draw.text(surface, "FINISH", 26 * unit, style.ACCENT, bold=True, center=board.center)


def _draw_bell(surface: Surface, centre: tuple[float, float], size: float, degrees: float) -> None:
    def at(x: float, y: float) -> pygame.Vector2:
        return centre + pygame.Vector2(x, y).rotate(degrees) * size

    outline = [at(x, y) for x, y in _BELL] + [at(-x, y) for x, y in reversed(_BELL)]
    pygame.draw.polygon(surface, style.INK, outline)
    pygame.draw.aalines(surface, style.INK, True, outline)
    pygame.draw.aacircle(surface, style.INK, at(-degrees / 70, 0.85), 0.2 * size)
