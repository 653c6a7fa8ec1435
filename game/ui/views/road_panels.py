"""Draws the panels under the road: energy, its chart, the hint and the networks' input images."""

import math

import numpy as np
import pygame
from pygame import Rect, Surface

from game.coaching.road_energy import turn_words
from game.racing.pilots import HUMAN, SHIPPED_AGENT
from game.recordings.road_replay import RoadReplay
from game.road.observation import BARS, OWN_SHADE, bars, stacked
from game.road.rules import PLAYER, SEATS
from game.ui import draw, style
from game.ui.views.road_surface import RIDER_COLOURS, draw_bike

IMAGES_CAPTION = "What the networks see"
LEAST_PIPS = 12
STACK_SHOWN = 3  # how many turns of the stacked input image are shown


def _heading(surface: Surface, area: Rect, unit: float, text: str) -> None:
    place = area.left + 16 * unit, area.top + 20 * unit
    draw.text(surface, text, 12 * unit, style.MUTED, True, area.width - 32 * unit, midleft=place)


def draw_energy(
    surface: Surface, area: Rect, unit: float, replay: RoadReplay, turn: int, seat: int
) -> None:
    entry, rider = replay.header.entries[seat], replay.states[turn, seat]
    draw.box(surface, style.PANEL, area, 8 * unit)
    left, y = area.left + 16 * unit, area.top + 0.24 * area.height
    draw_bike(surface, seat, (left + 22 * unit, y), 38 * unit, sprinting=False)
    position = left + 56 * unit, y
    name = draw.text(surface, entry.name, 21 * unit, bold=True, room=130 * unit, midleft=position)
    if entry.pilot not in (HUMAN, SHIPPED_AGENT):
        beside, room = (name.right + 10 * unit, y + 2 * unit), area.right - name.right - 140 * unit
        draw.text(surface, entry.pilot, 14 * unit, style.MUTED, room=room, midleft=beside)
    energy = int(rider["energy"])
    unsure = replay.hides_energy and seat != PLAYER
    amount = f"at least {energy}" if unsure else f"energy {energy}"
    draw.text(surface, amount, 19 * unit, bold=True, midright=(area.right - 16 * unit, y))
    pips = min(max(LEAST_PIPS, int(replay.states["energy"][: turn + 1].max())), 40)
    pitch = (area.width - 28 * unit) / pips
    for n in range(pips):
        fresh = n >= energy - rider["regained"]
        colour = style.BACKGROUND if n >= energy else style.GOOD if fresh else RIDER_COLOURS[seat]
        corner = left + n * pitch, area.top + 0.48 * area.height
        pip = Rect(corner, (0.85 * pitch, 0.18 * area.height))
        draw.box(surface, colour, pip, 3 * unit)
    words, position = turn_words(replay, turn, seat), (left, area.top + 0.83 * area.height)
    draw.fitted_text(
        surface, words, 15 * unit, area.width - 28 * unit, style.ACCENT, midleft=position
    )


def draw_energy_chart(
    surface: Surface, area: Rect, unit: float, replay: RoadReplay, turn: int
) -> None:
    """Plot each rider's energy against the row of the road that they had reached."""
    draw.box(surface, style.PANEL, area, 8 * unit)
    _heading(surface, area, unit, "ENERGY ALONG THE ROAD · A TRIANGLE IS A SPRINT")
    corner = area.left + 44 * unit, area.top + 46 * unit
    plot = Rect(corner, (area.width - 70 * unit, area.height - 66 * unit))
    states = replay.states[: turn + 1]
    most = max(4 * math.ceil(states["energy"].max() / 4), 8)
    for level in range(0, most + 1, most // 4):
        y = plot.bottom - plot.height * level / most
        pygame.draw.line(surface, style.RAISED, (plot.left, y), (plot.right, y))
        draw.text(surface, str(level), 13 * unit, style.MUTED, midright=(plot.left - 12 * unit, y))
    for seat in reversed(SEATS):
        xs = plot.left + states["row"][:, seat] / replay.header.rules.rows * plot.width
        ys = plot.bottom - states["energy"][:, seat] / most * plot.height
        points, colour = list(zip(xs.tolist(), ys.tolist(), strict=True)), RIDER_COLOURS[seat]
        if turn:
            pygame.draw.aalines(surface, colour, False, points)
        for (x, y), sprint in zip(points, replay.sprinted(seat), strict=False):
            reach = 6 * unit
            if sprint:
                corners = [(x - reach, y - reach), (x + reach, y), (x - reach, y + reach)]
                pygame.draw.polygon(surface, colour, corners)
        pygame.draw.aacircle(surface, colour, points[-1], 9 * unit)
        draw.text(surface, str(seat + 1), 13 * unit, style.INK, bold=True, center=points[-1])


def chance_text(chance: float) -> str:
    """Format a chance. It reads as 100% or 0% only if it is certain."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.0001), 0.9999):.2%}"


def draw_hint(surface: Surface, area: Rect, unit: float, chances: dict[str, float]) -> None:
    """Draw a tile for each move. `chances` maps a move's caption to its chance of winning."""
    draw.box(surface, style.PANEL, area, 8 * unit)
    heading = "CHANCE OF WINNING AFTER EACH MOVE, IF YOU RIDE PERFECTLY FROM THERE"
    _heading(surface, area, unit, heading)
    pitch = (area.width - 20 * unit) / len(chances)
    for n, (caption, chance) in enumerate(chances.items()):
        corner = area.left + 16 * unit + n * pitch, area.top + 42 * unit
        tile = Rect(corner, (pitch - 12 * unit, area.height - 58 * unit))
        best = chance == max(chances.values()) > 0
        draw.box(surface, style.PADDING if best else style.BACKGROUND, tile, 8 * unit)
        x, y = tile.center
        draw.text(surface, caption, 18 * unit, room=tile.width, center=(x, y - 42 * unit))
        draw.text(surface, chance_text(chance), 34 * unit, bold=True, center=(x, y))
        if best:
            draw.text(surface, "best", 15 * unit, style.ACCENT, True, center=(x, y + 40 * unit))


def _draw_cells(surface: Surface, area: Rect, brightness: np.ndarray) -> None:
    """Draw a grey image from `brightness` [x, y], whose values run from 0 to 1."""
    grey = (255.0 * brightness).astype(np.uint8)
    image = pygame.surfarray.make_surface(np.dstack([grey] * 3))
    surface.blit(pygame.transform.scale(image, area.size), area)


def draw_images(surface: Surface, area: Rect, unit: float, replay: RoadReplay, turn: int) -> None:
    """Draw the input images of both kinds of network, as seen from the player's seat."""
    rules = replay.header.rules
    draw.box(surface, style.PANEL, area, 8 * unit)
    left, right = area.move_to(width=0.55 * area.width), area.copy()
    right.width, right.left = area.right - left.right, left.right
    top, height = area.top + 40 * unit, area.height - 54 * unit

    _heading(surface, left, unit, "WHAT THE DEFAULT NETWORK SEES")
    image = bars(rules, replay.states[turn : turn + 1], PLAYER)[0]
    picture = Rect(left.left + 150 * unit, top, left.width - 156 * unit, height)
    _draw_cells(surface, picture, image.T)
    for n, name in enumerate(BARS):
        y = top + n * height / len(BARS)
        width = max(round(3 * unit), 1)
        pygame.draw.line(surface, style.PANEL, (picture.left, y), (picture.right, y), width)
        place = picture.left - 10 * unit, y + height / len(BARS) / 2
        draw.text(surface, name, 14 * unit, midright=place)

    _heading(surface, right, unit, f"THE POST PRESET: {STACK_SHOWN} OF ITS {rules.rows} IMAGES")
    stack = stacked(rules, replay.states[None], np.array([turn]), PLAYER)[0] / OWN_SHADE
    pitch = height / STACK_SHOWN
    for n, shown in enumerate(range(max(turn + 1 - STACK_SHOWN, 0), turn + 1)):
        corner = right.left + 76 * unit, top + n * pitch
        picture = Rect(corner, (right.width - 92 * unit, pitch - 4 * unit))
        _draw_cells(surface, picture, stack[shown])
        position = right.left + 16 * unit, picture.centery
        draw.text(surface, f"turn {shown}", 14 * unit, midleft=position)
