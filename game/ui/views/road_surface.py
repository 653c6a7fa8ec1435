"""Draws the road, which runs to the right, with its riders and their slipstreams."""

import math

import numpy as np
import pygame
from pygame import Rect, Surface

from game.recordings.road_replay import RoadReplay
from game.road.rules import SEATS, RoadRules
from game.ui import draw, style

TARMAC, CELL_EDGE, VERGE = (58, 65, 79), (70, 78, 94), (40, 84, 62)
RIDER_COLOURS = (style.ACCENT, style.lane_colour(4))
TYRE = (196, 204, 216)
RUN_UP = 2  # rows drawn behind the start, where the slipstream begins
BIKE = 1.75  # a bike's size in cells
STREAKS, WIND = 110, 3.0  # the number of wind streaks, and their speed in rows a turn
SIDE_BY_SIDE = 0.34  # cells by which two riders in the same cell are drawn apart


class RoadMap:
    def __init__(self, rules: RoadRules, area: Rect) -> None:
        self.rules, self.area = rules, area
        # A cell's length in px. The extra rows allow for a last sprint that overshoots the finish.
        self.length = area.width / (RUN_UP + rules.rows + 1.4)
        # a cell's width in px, leaving room for the verges
        self.width = area.height / (rules.columns + 0.8)
        self.size = min(self.length, self.width)
        corner = area.left, self.cell(0, 0).top
        self.tarmac = Rect(corner, (area.width, rules.columns * self.width))

    def cell(self, row: float, column: float) -> pygame.FRect:
        left = self.area.left + (RUN_UP + row) * self.length
        top = self.area.top + (column + 0.4) * self.width
        return pygame.FRect(left, top, self.length, self.width)


def draw_road(surface: Surface, road: RoadMap) -> None:
    rules = road.rules
    surface.fill(VERGE, road.area)
    surface.fill(TARMAC, road.tarmac)
    for row in range(rules.finish):
        edge, x = CELL_EDGE if row != 1 else TYRE, road.cell(row, 0).left
        pygame.draw.line(surface, edge, (x, road.tarmac.top), (x, road.tarmac.bottom - 1))
    for column in range(1, rules.columns):
        y = road.cell(0, column).top
        pygame.draw.line(surface, CELL_EDGE, (road.area.left, y), (road.area.right - 1, y))
    square, line = road.width / 4, road.cell(rules.finish, 0)
    for along, across in np.ndindex(2, 4 * rules.columns):
        shade = style.TEXT if (along + across) % 2 else style.INK
        corner = line.left + (along - 1) * square, line.top + across * square
        surface.fill(shade, pygame.FRect(corner, (square + 1, square + 1)))
    for to_go in range(5, rules.finish, 5):
        x = road.cell(rules.finish - to_go, 0).centerx
        position = x, road.area.bottom - 0.2 * road.width
        draw.text(surface, str(to_go), 0.32 * road.width, center=position)


def draw_riders(surface: Surface, road: RoadMap, replay: RoadReplay, turns: float) -> None:
    """Draw the riders as they are after this many `turns`, which may be a fraction."""
    states, share = replay.states, turns % 1
    before, after = states[int(turns)], states[min(int(turns) + 1, len(states) - 1)]
    rows = before["row"] + share * (after["row"] - before["row"])
    eased = share * share * (3 - 2 * share)
    columns = before["column"] + eased * (after["column"] - before["column"])
    nearest = states[round(turns)]
    shown = surface.get_clip()
    surface.set_clip(road.tarmac.clip(shown))
    for seat in SEATS:
        _draw_slipstream(surface, road, seat, nearest, rows[1 - seat], columns[1 - seat])
    _draw_wind(surface, road, rows, columns, turns)
    surface.set_clip(shown)
    together = max(1 - float(np.hypot(np.diff(rows)[0], np.diff(columns)[0])), 0)
    for seat in reversed(SEATS):
        cell = road.cell(rows[seat], columns[seat] + (2 * seat - 1) * SIDE_BY_SIDE * together)
        sprinting = share > 0.01 and after["row"][seat] - before["row"][seat] > 1
        finished = replay.header.complete and rows[seat] >= road.rules.finish - 0.3
        won = finished and replay.header.winner is replay.header.entries[seat]
        draw_bike(surface, seat, cell.center, BIKE * road.size, sprinting, rows[seat], won)
    for seat in SEATS:
        if regained := nearest["regained"][seat]:
            x, y = road.cell(rows[seat], columns[seat]).center
            badge = x - 0.1 * road.size, y - 0.72 * road.size
            pygame.draw.aacircle(surface, style.TEXT, badge, 0.32 * road.size)
            draw.text(surface, f"+{regained}", 0.4 * road.size, style.INK, bold=True, center=badge)


def _draw_wind(
    surface: Surface, road: RoadMap, rows: np.ndarray, columns: np.ndarray, turns: float
) -> None:
    """Draw a headwind, which flows around each rider and leaves their slipstream calm."""
    rules, random = road.rules, np.random.default_rng(0).random((3, STREAKS))
    span = rules.rows + 6  # rows over which the streaks repeat
    along = (random[0] * span - WIND * turns * (0.8 + 0.4 * random[2])) % span - 4
    along = along[:, None] + np.linspace(0, 0.9, 4)
    across = np.repeat(random[1, :, None] * rules.columns - 0.5, 4, 1)
    for seat in SEATS:
        if rules.regained(1 - seat, np.arange(len(rules.slipstream) + 1), 0).any():
            length = len(rules.slipstream)
            wake = np.interp(rows[seat] - along, (-1.2, 0.8, length, length + 2), (0, 1, 1, 0))
            aside, half = across - columns[seat], rules.slipstream_width + 0.55
            across += wake * np.sign(aside) * half * (1 - abs(aside) / (half + 1.5)).clip(0)
    shade = style.mix(TARMAC, style.TEXT, 0.3)
    for streak in zip(along.tolist(), across.tolist(), strict=True):
        points = [road.cell(*at).center for at in zip(*streak, strict=True)]
        pygame.draw.aalines(surface, shade, False, points)


def _draw_slipstream(
    surface: Surface, road: RoadMap, seat: int, riders: np.ndarray, row: float, column: float
) -> None:
    """Draw the cells that give `seat` energy, behind the other rider at `row` and `column`."""
    rules, rider, other = road.rules, riders[seat], riders[1 - seat]
    for behind in range(1, len(rules.slipstream) + 1):
        for aside in range(-rules.slipstream_width, rules.slipstream_width + 1):
            if not (energy := int(rules.regained(seat, behind, aside))):
                continue
            cell = road.cell(row - behind, column + aside).inflate(-3, -3)
            giving = rider["regained"] > 0 and other["row"] - rider["row"] == behind
            fill = style.mix(TARMAC, style.GOOD, 1 if giving else 0.12 + 0.1 * min(energy, 3))
            draw.box(surface, fill, Rect(cell), 0.12 * road.size)
            ink = style.INK if giving else style.mix(fill, style.TEXT, 0.55)
            draw.text(surface, f"+{energy}", 0.34 * road.size, ink, center=cell.center)


def draw_bike(
    surface: Surface,
    seat: int,
    centre: tuple[float, float],
    size: float,
    sprinting: bool,
    pedalled: float = 0.25,
    cheering: bool = False,
) -> None:
    """Draw a numbered rider from above. `pedalled` counts turns of the cranks."""
    jersey, crank = RIDER_COLOURS[seat], math.sin(math.tau * pedalled)
    rock = 0.06 * crank * sprinting  # A sprinter rocks from side to side.

    stroke = draw.brush(surface, centre, size, y_up=False)

    for aside in (-0.2, 0, 0.2) if sprinting else ():
        stroke(jersey, 0.025, (-1.25 + abs(aside), aside), (-0.7, aside))
    stroke(TYRE, 0.05, (-0.6, 0), (0.6, 0))
    stroke(TYRE, 0.04, (0.42, -0.17 - rock), (0.42, 0.17 - rock))
    for side in (-1, 1):
        knee = -0.08 + 0.17 * side * crank, 0.23 * side
        stroke(style.SKIN, 0.09, knee, (knee[0] - 0.16, 0.2 * side))
        stroke(style.INK, 0.13, (-0.26, 0.08 * side), knee)
        hand = (0.25, 0.5 * side) if cheering else (0.42, 0.16 * side - rock)
        stroke(style.SKIN, 0.07, (0.15, 0.15 * side + rock), hand)
    stroke(jersey, 0.33, (-0.17, 0), (0.08, rock))
    stroke(style.TEXT, 0.19, (0.25, rock), (0.32, rock))
    place = centre[0] - 0.05 * size, centre[1] + rock * size / 2
    draw.text(surface, str(seat + 1), 0.32 * size, style.INK, bold=True, center=place)
