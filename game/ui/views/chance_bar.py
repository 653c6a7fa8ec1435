"""Draws everyone's chance of winning, or of going through, as one bar beside the ice."""

import numpy as np
from pygame import Rect, Surface

from game.recordings.replay import Header
from game.ui import draw, style

SMOOTHING = 6  # ticks over which the chances are averaged


def shown_chances(chances: np.ndarray | None, tick: int) -> np.ndarray | None:
    """Return each seat's smoothed chance, or None if `chances` [tick, seat] has NaN at this
    tick."""
    if chances is None or tick >= len(chances) or np.isnan(chances[tick]).any():
        return None
    return np.asarray(np.nanmean(chances[max(tick + 1 - SMOOTHING, 0) : tick + 1], 0))


def chance_words(chance: float) -> str:
    """Format a chance. It reads as 0% or 100% only if it is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def goal_words(header: Header) -> str:
    return "win" if header.places_raced_for == 1 else f"top {header.places_raced_for}"


def draw_chance_bar(
    surface: Surface, area: Rect, unit: float, header: Header, chances: np.ndarray
) -> None:
    """Stack the chances in lane order, so that each part grows and shrinks without moving away."""
    goal, lanes = goal_words(header).upper().replace(" ", ""), header.lanes
    draw.text(surface, goal, 10 * unit, style.ACCENT, bold=True, midtop=area.midtop)
    area = area.move_to(top=area.top + 20 * unit, height=area.height - 20 * unit)
    edges = area.top + area.height * np.cumsum([0, *chances]) / max(chances.sum(), 1)
    for lane, top, bottom in zip(lanes, edges.round(), edges[1:].round(), strict=False):
        part = Rect(area.left, top, area.width, max(bottom - top - 1, 0))
        surface.fill(style.lane_colour(lane), part)
        if part.height > 15 * unit:
            draw.text(surface, str(lane), 13 * unit, style.ink_on(lane), True, center=part.center)
