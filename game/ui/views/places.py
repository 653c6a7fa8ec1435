"""Draws a chart of everyone's place at each crossing of the line, with the result beside it."""

from collections.abc import Collection

import pygame
from pygame import Rect, Surface

from game.recordings.legible import NameFallback
from game.sport.laps import places_by_crossing
from game.sport.race import Race
from game.sport.words import marked, time_text
from game.ui import draw, style

NAMES, HEAD, FOOT, ROW = 250, 46, 50, 84  # px at 1280×720


class PlaceChart:
    def __init__(
        self, race: Race, area: Rect, unit: float, squad_lanes: Collection[int] = ()
    ) -> None:
        self.squad_lanes = squad_lanes
        self.race, self.unit, self.places = race, unit, places_by_crossing(race)
        self.pitch = min((area.height - (HEAD + FOOT) * unit) / len(race.results), ROW * unit)
        self.area = area.move_to(height=(HEAD + FOOT) * unit + self.pitch * len(race.results))
        self.count = max(map(len, self.places.values()), default=0)
        self.left, self.right = area.left + 56 * unit, area.right - (NAMES + 44) * unit

    def _y(self, place: float) -> float:
        return self.area.top + HEAD * self.unit + (place - 0.5) * self.pitch

    def _x(self, crossing: int) -> float:
        return self.left + (self.right - self.left) * crossing / max(self.count - 1, 1)

    def lane_at(self, point: tuple[int, int]) -> int | None:
        row = int((point[1] - self._y(0.5)) // self.pitch)
        inside = self.area.collidepoint(point) and 0 <= row < len(self.race.results)
        return self.race.results[row].lane if inside else None

    def draw(self, surface: Surface, chosen: int, legible: NameFallback) -> None:
        unit, area = self.unit, self.area
        draw.box(surface, style.PANEL, area, 10 * unit)
        heading = "PLACE AT EACH CROSSING OF THE LINE" if self.places else "THE RESULT"
        position = area.left + 18 * unit, area.top + 22 * unit
        draw.heading(surface, heading, 12 * unit, midleft=position)
        for crossing in range(self.count - 1, -1, -(1 + self.count // 16)):
            x, foot = self._x(crossing), area.bottom - FOOT * unit
            pygame.draw.line(surface, style.RAISED, (x, self._y(0.6)), (x, foot))
            to_go = str(self.count - 1 - crossing)
            draw.text(surface, to_go, 14 * unit, style.MUTED, center=(x, foot + 12 * unit))
        if self.count:
            middle = (self.left + self.right) / 2, area.bottom - 16 * unit
            draw.text(surface, "laps to go", 14 * unit, style.MUTED, center=middle)
        rows = {result.lane: row for row, result in enumerate(self.race.results, 1)}
        for lane in sorted(self.places, key=lambda lane: lane == chosen):
            points = [(self._x(n), self._y(place)) for n, place in enumerate(self.places[lane])]
            # Lead the line to their name, which a penalty may have moved.
            if len(points) == self.count:
                points.append((self.right + 30 * unit, self._y(rows[lane])))
            colour = style.mix(style.lane_colour(lane), style.PANEL, 0 if lane == chosen else 0.35)
            draw.line(surface, colour, points, (7 if lane == chosen else 3) * unit)
            draw.helmet(surface, lane, points[0], min(12 * unit, 0.4 * self.pitch))
        for row, result in enumerate(self.race.results, 1):
            y, x, scale = self._y(row), self.right + 30 * unit, min(self.pitch / 44, unit)
            draw.text(surface, str(row), 15 * unit, style.MUTED, center=(area.left + 22 * unit, y))
            draw.helmet(surface, result.lane, (x, y), 13 * scale)
            name = marked(legible.name(result), result.lane in self.squad_lanes)
            room = area.right - x - 30 * unit
            colour = style.ACCENT if result.lane == chosen else style.TEXT
            position = x + 22 * unit, y - 10 * scale
            draw.fitted_text(surface, name, 18 * scale, room, colour, bold=True, midleft=position)
            position = x + 22 * unit, y + 11 * scale
            time = draw.text(surface, time_text(result), 15 * scale, style.MUTED, midleft=position)
            place = time.right + 10 * unit, time.centery
            colour = style.mark_colour(result)
            draw.text(surface, result.mark or "", 15 * scale, colour, bold=True, midleft=place)
