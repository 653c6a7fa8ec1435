"""The road, which runs to the right, with its riders and their slipstream."""

import numpy as np
import pygame

from game.recordings.road_replay import RoadReplay
from game.road.rules import SEATS, RoadRules
from game.ui import style

TARMAC, CELL_EDGE, VERGE = (58, 65, 79), (70, 78, 94), (40, 84, 62)
RIDER_COLOURS = (style.ACCENT, style.lane_colour(4))
TYRE = (196, 204, 216)
RUN_UP = 2  # rows drawn behind the start, where the slipstream begins
BIKE = 1.2  # cells
SIDE_BY_SIDE = 0.26  # cells by which riders who share one are drawn apart


class RoadMap:
    def __init__(self, rules: RoadRules, area: pygame.Rect) -> None:
        self.rules, self.area = rules, area
        self.length = area.width / (RUN_UP + rules.rows + 1.4)  # px; a last sprint may overshoot
        self.width = area.height / (rules.columns + 0.8)  # with the verges
        self.size = min(self.length, self.width)
        self.tarmac = pygame.Rect(
            area.left, self.cell(0, 0).top, area.width, rules.columns * self.width
        )

    def cell(self, row: float, column: float) -> pygame.FRect:
        left, top = (
            self.area.left + (RUN_UP + row) * self.length,
            self.area.top + (column + 0.4) * self.width,
        )
        return pygame.FRect(left, top, self.length, self.width)


def draw_road(surface: pygame.Surface, road: RoadMap) -> None:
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
        style.write(
            surface, str(to_go), 0.32 * road.width, center=(x, road.area.bottom - 0.2 * road.width)
        )


def draw_riders(surface: pygame.Surface, road: RoadMap, replay: RoadReplay, turns: float) -> None:
    """As they are after so many `turns`, which may be part of one."""
    states, share = replay.states, turns % 1
    before, after = states[int(turns)], states[min(int(turns) + 1, len(states) - 1)]
    rows = before["row"] + share * (after["row"] - before["row"])
    columns = before["column"] + share * share * (3 - 2 * share) * (
        after["column"] - before["column"]
    )
    nearest = states[round(turns)]
    surface.set_clip(road.tarmac)
    for seat in SEATS:
        _draw_slipstream(surface, road, seat, nearest, rows[1 - seat], columns[1 - seat])
    surface.set_clip(None)
    together = max(1 - float(np.hypot(np.diff(rows)[0], np.diff(columns)[0])), 0)
    for seat in reversed(SEATS):
        cell = road.cell(rows[seat], columns[seat] + (2 * seat - 1) * SIDE_BY_SIDE * together)
        sprinting = share > 0.01 and after["row"][seat] - before["row"][seat] > 1
        draw_bike(surface, seat, cell.center, BIKE * road.size, sprinting)
    for seat in SEATS:
        if regained := nearest["regained"][seat]:
            x, y = road.cell(rows[seat], columns[seat]).center
            badge = x - 0.1 * road.size, y - 0.72 * road.size
            pygame.draw.aacircle(surface, style.TEXT, badge, 0.32 * road.size)
            style.write(surface, f"+{regained}", 0.4 * road.size, style.INK, True, center=badge)


def _draw_slipstream(
    surface: pygame.Surface, road: RoadMap, seat: int, riders: np.ndarray, row: float, column: float
) -> None:
    """The cells behind the other rider, who is at `row` and `column`, that give `seat` energy."""
    rules, own, other = road.rules, riders[seat], riders[1 - seat]
    for behind in range(1, len(rules.slipstream) + 1):
        for aside in range(-rules.slipstream_width, rules.slipstream_width + 1):
            if not (gift := int(rules.regained(seat, behind, aside))):
                continue
            cell = road.cell(row - behind, column + aside).inflate(-3, -3)
            giving = own["regained"] > 0 and other["row"] - own["row"] == behind
            fill = style.mix(TARMAC, style.GOOD, 1 if giving else 0.12 + 0.1 * min(gift, 3))
            style.draw_box(surface, fill, pygame.Rect(cell), 0.12 * road.size)
            ink = style.INK if giving else style.mix(fill, style.TEXT, 0.55)
            style.write(surface, f"+{gift}", 0.34 * road.size, ink, center=cell.center)


def draw_bike(
    surface: pygame.Surface, seat: int, centre: tuple[float, float], size: float, sprinting: bool
) -> None:
    """From above, with the rider's number on the helmet."""
    x, y = centre
    colour = RIDER_COLOURS[seat]

    def box(shade: style.Colour, ahead: float, aside: float, length: float, width: float) -> None:
        area = pygame.Rect(0, 0, length * size, max(width * size, 2))
        style.draw_box(
            surface, shade, area.move_to(center=(x + ahead * size, y + aside * size)), size
        )

    for aside in (-0.2, 0, 0.2) if sprinting else ():
        box(colour, -1.05 + abs(aside), aside, 0.7, 0.04)
    box(TYRE, 0, 0, 1.2, 0.08)
    box(TYRE, 0.4, 0, 0.06, 0.4)
    box(style.INK, -0.04, 0, 0.8, 0.58)
    box(colour, -0.04, 0, 0.72, 0.5)
    style.write(surface, str(seat + 1), 0.42 * size, style.INK, True, center=(x - 0.04 * size, y))
