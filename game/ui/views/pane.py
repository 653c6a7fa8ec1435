"""Draws a compact view of a race, with only its ice, its clock and its standings."""

from dataclasses import replace

from pygame import Rect, Surface

from game.recordings.annotations import drawings_at
from game.recordings.captions import provenance
from game.recordings.ghost import original_of
from game.recordings.replay import Replay
from game.recordings.standings import standings_at
from game.settings.camera_view import CameraView
from game.sport.words import facts_text
from game.ui import draw, style
from game.ui.fonts import legible_names
from game.ui.views.drawings import Canvas, draw_drawings
from game.ui.views.ice import IceView
from game.ui.views.lap_board import draw_lap_board
from game.ui.views.layout import stacked_rows
from game.ui.views.look import Look
from game.ui.views.name_tags import draw_rings, draw_tags, tags_at
from game.ui.views.overlays import draw_ghost
from game.ui.views.overview import Overview
from game.ui.views.poses import poses_at
from game.ui.views.space import Space
from game.ui.views.standings import row_words

# Sizes in px for a 1280×720 window. They are multiplied by `unit` for the real one.
HEADING, GAP, BOARD = 48, 6, (340, 50)
COLUMN, FOOT = 340, 150  # The side panel goes beside the ice if the pane is wide, or under it.
WIDE = 1.6  # A pane counts as wide from this ratio of width to height.
NARROW_SCALE = 0.8  # the zoom of a close-up in a pane that is not wide


class Pane:
    def __init__(self, replay: Replay, area: Rect, unit: float, trail: float, look: Look) -> None:
        self.header, self.area, self.unit = replay.header, area, unit
        self.trail, self.look = trail, look
        self.seat = self.header.featured_seat if look.seat is None else look.seat
        self._legible = legible_names(self.header)
        self._ghost = look.ghost or original_of(replay)
        ice = area.move_to(top=area.top + HEADING * unit, height=area.height - HEADING * unit)
        gap, wide = GAP * unit, area.width > WIDE * area.height
        if wide:
            side_panel = area.move_to(width=COLUMN * unit).move_to(right=area.right)
            ice.width -= round(side_panel.width + 2 * gap)
        else:
            ice.height -= round(FOOT * unit + gap)
            side_panel = Rect(0, 0, 0.6 * COLUMN * unit, FOOT * unit)
            side_panel.bottomright = area.bottomright
        self._board = side_panel.move_to(height=side_panel.width * BOARD[1] / BOARD[0])
        oval = side_panel.move_to(height=0.52 * side_panel.width).move_to(bottom=side_panel.bottom)
        self._overview = None if look.shot == CameraView.RINK else Overview(self.header, oval, unit)
        beside_panel = side_panel.left - area.left - 2 * gap
        self._standings = side_panel.move_to(left=area.left, width=beside_panel)
        if wide:
            top, bottom = self._board.bottom + gap, oval.top if self._overview else oval.bottom
            self._standings = side_panel.move_to(top=top, height=bottom - gap - top)
        self.ice = IceView(self.header, ice, unit * (1 if wide else NARROW_SCALE), look.shot)
        self.space = Space()
        self.canvas = Canvas(ice, self.ice.camera, self.ice.skaters)

    def draw(self, surface: Surface, replay: Replay, time: float, name: str = "") -> None:
        """Draw the race. If `name` is given, it replaces the race's own name in the heading."""
        replay = replace(replay, header=self._legible.header(replay.header))
        ice, unit = self.ice, self.unit
        poses, tick = poses_at(replay, time), replay.tick_at(time)[0]
        self._draw_heading(surface, name)
        draw_lap_board(surface, self._board, self._board.width / BOARD[0], replay, time)
        draw_short_standings(surface, self._standings, 22 * unit, replay, tick, self.look.seat)
        ice.aim(poses, self.seat, self.look.focus)
        surface.set_clip(ice.area)
        ice.draw_ice(surface)
        tags = tags_at(replay, tick, self.look.seat)
        draw_rings(surface, ice, unit, tags)
        ice.draw_skaters(surface, replay, time, self.trail)
        self.space.clear()
        self.space.skaters += ice.boxes.values()
        draw_tags(surface, ice, self.space, unit, tags)
        if self._ghost:
            draw_ghost(surface, ice.camera, unit, self._ghost, time)
        surface.set_clip(None)
        draw_drawings(surface, self.canvas, unit, drawings_at(replay.header, time, on_video=False))
        if self._overview:
            self._overview.draw(surface, ice)

    def _draw_heading(self, surface: Surface, name: str) -> None:
        header, unit, room = self.header, self.unit, self.ice.area.width
        origin = header.origin
        race_name = header.name or (facts_text(origin.facts) or origin.title if origin else "")
        title = self._legible.text(" · ".join(filter(None, (header.title, name or race_name))))
        left, top, source = self.area.left, self.area.top, provenance(header)
        position = left, top + 13 * unit
        draw.fitted_text(surface, title, 20 * unit, room, bold=True, midleft=position)
        position = left, top + 36 * unit
        draw.fitted_text(surface, source, 14 * unit, room, style.MUTED, midleft=position)

    def seat_at(self, point: tuple[int, int], replay: Replay, time: float) -> int | None:
        standings = standings_at(replay, replay.tick_at(time)[0])
        for standing, row in zip(
            standings, _rows(self._standings, 22 * self.unit, replay), strict=True
        ):
            if row.collidepoint(point):
                return standing.seat
        return self.ice.seat_at(point)


def _rows(area: Rect, text_size: float, replay: Replay) -> list[Rect]:
    count = len(replay.header.entries)
    return stacked_rows(area, count, min(area.height / count, 3.3 * text_size), text_size / 11)


def draw_short_standings(
    surface: Surface, area: Rect, text_size: float, replay: Replay, tick: int, chosen: int | None
) -> None:
    """Draw each skater's name, gap and fitness. The text shrinks if the rows are low."""
    rows = _rows(area, text_size, replay)
    for standing, row in zip(standings_at(replay, tick), rows, strict=True):
        seat, size = standing.seat, min(0.56 * row.height, text_size)
        draw.box(surface, style.PADDING if seat == chosen else style.PANEL, row, 0.3 * size)
        lane = replay.header.entries[seat].lane
        draw.helmet(surface, lane, (row.left + size, row.centery), 0.72 * size)
        left, right, y = row.left + 2.1 * size, row.right - 0.4 * size, row.centery - 0.2 * size
        words = row_words(replay, tick, standing)[0]
        gap = draw.text(surface, words, size, bold=True, midright=(right, y))
        name, room = replay.name_at(tick, seat), min(gap.left, right - 3.6 * size) - left
        draw.fitted_text(surface, name, size, room, bold=True, midleft=(left, y))
        fitness = replay.states["fitness"][tick, seat]
        bar = Rect(left, y + 0.7 * size, right - left, max(0.22 * size, 2))
        draw.bar(surface, bar, fitness, style.fitness_colour(fitness))
