"""Draws line charts over a race's time. The lines are drawn once, and the cursor on each frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Rect, Surface

from game.coaching.story import curves
from game.recordings.ghost import Ghost
from game.recordings.replay import Replay
from game.rink.state import TICK
from game.ui import draw, style
from game.ui.views.look import Look

if TYPE_CHECKING:
    from game.coaching.review import Review

Line = tuple[np.ndarray, style.Colour, float]  # a value for each tick, a colour and a width


@dataclass
class Chart:
    """A line chart. Its cursor shows the value of the last of its `lines`."""

    title: str
    reading: str  # the format string for the cursor's value
    lines: Sequence[Line]
    low: float
    high: float

    def draw_lines(self, surface: Surface, area: Rect, unit: float) -> None:
        self.area, self.unit = area, unit
        corner = area.left + 38 * unit, area.top + 34 * unit
        self.plot = plot = Rect(corner, (area.width - 52 * unit, area.height - 46 * unit))
        draw.box(surface, style.PANEL, area, 8 * unit)
        place, room = (area.left + 12 * unit, area.top + 17 * unit), area.width - 100 * unit
        draw.text(surface, self.title, 12 * unit, style.MUTED, bold=True, room=room, midleft=place)
        for level in (self.low, (self.low + self.high) / 2, self.high):
            y = self.point(0, level)[1]
            pygame.draw.line(surface, style.RAISED, (plot.left, y), (plot.right, y))
            position = plot.left - 6 * unit, y
            draw.text(surface, f"{level:g}", 11 * unit, style.MUTED, midright=position)
        for values, colour, width in self.lines:
            step = max(len(values) // max(plot.width, 1), 1)  # about one point for each pixel
            ticks = np.flatnonzero(np.isfinite(values))[::step]
            points = [self.point(tick, values[tick]) for tick in ticks]
            draw.line(surface, colour, points, width * unit, rounded=False)

    def point(self, tick: float, value: float) -> tuple[float, float]:
        share = min(max((value - self.low) / (self.high - self.low), 0), 1)
        along = tick / max(len(self.lines[-1][0]) - 1, 1)
        return self.plot.left + along * self.plot.width, self.plot.bottom - share * self.plot.height

    def draw_cursor(self, surface: Surface, tick: int) -> None:
        value, unit = self.lines[-1][0][tick], self.unit
        x = self.point(tick, 0)[0]
        pygame.draw.line(surface, style.ACCENT, (x, self.plot.top), (x, self.plot.bottom))
        if np.isfinite(value):
            pygame.draw.aacircle(surface, style.ACCENT, self.point(tick, value), 4 * unit)
            place = self.area.right - 12 * unit, self.area.top + 17 * unit
            draw.text(surface, self.reading.format(value), 15 * unit, bold=True, midright=place)


def _rounded_up(values: np.ndarray, step: float) -> float:
    return round(step * max(np.ceil(np.nanmax(values, initial=0) / step), 1), 3)


def chance_chart(replay: Replay, review: Review, seat: int) -> Chart:
    """Return the chart of a review's chances. Each value holds until the next one is known."""
    chances = review.chances.at(np.arange(len(replay.states)) * TICK)
    lines = [
        (100 * values, style.lane_colour(lane), 1.0)
        for lane, values in zip(replay.header.lanes, chances.T, strict=True)
    ]
    title = f"CHANCE {review.chances.goal_words.upper()}"
    if not review.chances.rule and (places := review.chances.places) > 1:
        title = f"TOP {places} CHANCE"
    return Chart(title, "{:.0f}%", [*lines, (*lines[seat][:2], 3.0)], 0, 100)


def skater_charts(replay: Replay, seat: int, look: Look, ghost: Ghost | None) -> list[Chart]:
    values, colour = curves(replay, seat), style.lane_colour(replay.header.entries[seat].lane)
    colour = style.mix(colour, style.TEXT, 0.25)
    top = _rounded_up(values["speed"], 2)

    def chart(title: str, reading: str, line: np.ndarray, low: float, high: float) -> Chart:
        return Chart(title, reading, [(line, colour, 2.0)], low, high)

    estimated = ", ESTIMATED" if replay.header.origin else ""
    charts = [
        chart("SPEED", "{:.1f} km/h", values["speed"], max(top - 24, 0), top),
        chart(f"FITNESS{estimated}", "{:.0f}%", values["fitness"], 0, 100),
        chart("GAP TO LEADER", "{:.2f} s", values["gap"], 0, _rounded_up(values["gap"], 0.4)),
    ]
    if ghost:
        lead = ghost.lead_of(replay.states[:, seat])
        reach = _rounded_up(abs(lead), 0.2)
        charts.append(chart("AHEAD OF GHOST", "{:+z.2f} s", lead, -reach, reach))
    elif look.review:
        charts.append(chance_chart(replay, look.review, seat))
    return charts
