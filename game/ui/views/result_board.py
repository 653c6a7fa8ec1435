"""Draws the result board: places, times, marks, lap splits, and penalties with their reasons."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pygame
from pygame import Rect, Surface

from game.recordings.captions import comparison, falls_caption, further_penalties, provenance
from game.recordings.legible import NO_FONT, NameFallback
from game.recordings.replay import Header
from game.sport.race import Race
from game.sport.remarks import sentences
from game.sport.result import Result
from game.sport.words import (
    behind_text,
    clock_text,
    event_text,
    explanation,
    facts_text,
    marked,
    time_text,
)
from game.ui import draw, fonts, style
from game.ui.fonts import legible_names

# Sizes in px for a 1280×720 window. They are multiplied by `unit` for the real one.
WIDTH, TOP, LINE, WHY, SIDE = 1240, 112, 24, 30, 24
NOTICE = 40  # kept free above the board
ROW, TWO_LINE_ROW = 64, 46  # a row's greatest height, and the least that holds two lines
NAME_LEFT, NAME, TIME, MARK, BEHIND = 104, 220, 112, 58, 82  # NAME is a minimum width.
NARROW_LAP, WIDE_LAP = 47, 130

MOST_LINES = 4  # of remarks
MOST_LAPS = 14  # In a longer race, only the last laps are shown.


def draw_results(
    surface: Surface, area: Rect, unit: float, race: Race, squad_lanes: Collection[int] = ()
) -> None:
    """Dim `area`, and draw over it the board of a race that has no replay."""
    title = f"{event_text(race.distance, race.facts)} result".strip()
    source = "Invented results" if race.invented else ""
    legible = NameFallback(race.results, fonts.can_show)
    title = title[0].upper() + title[1:]
    board = _Board(surface, unit, race, sentences(race.remarks), title, source, legible)
    board.squad_lanes = squad_lanes
    board.draw(area)


def draw_result_board(
    surface: Surface,
    area: Rect,
    unit: float,
    header: Header,
    why: Sequence[str] = (),
    below: int = 0,
    squad_lanes: Collection[int] = (),
) -> Rect:
    """`why` has sentences on the skaters of interest. The board is `below` px taller than it need
    be, and that free part is returned."""
    origin, track = header.origin, header.conditions.track
    race = header.race
    again = header.parent or (origin and origin.replaced)
    title = event_text(race.distance, race.facts) + (", raced again" if again else " result")
    if not header.complete:
        title += " (broken off)"
    remarks = (
        *comparison(header),
        *header.remarks,
        *further_penalties(header),
        *falls_caption(header),
    )
    board = _Board(surface, unit, race, remarks, title, provenance(header), legible_names(header))
    board.featured = [entry.lane for entry in header.entries if entry.role != "rival"]
    board.half_lap = track.line_crossings(header.distance)[0] < 0.99 * track.lap
    board.why, board.below, board.squad_lanes = why, below, squad_lanes
    return board.draw(area)


@dataclass(frozen=True)
class _Columns:
    """The right edge of each column, in px."""

    name: float
    time: float
    behind: float
    laps: dict[int, float]  # by lap, from 0


@dataclass
class _Board:
    surface: Surface
    unit: float
    race: Race
    remarks: tuple[str, ...]
    title: str
    source: str  # where the times come from
    legible: NameFallback
    featured: Collection[int] = ()  # the lanes whose rows are highlighted
    squad_lanes: Collection[int] = ()
    half_lap: bool = False  # whether the first split is known to cover half a lap
    why: Sequence[str] = ()
    below: int = 0  # px

    def draw(self, area: Rect) -> Rect:
        surface, unit = self.surface, self.unit
        results, lines = self.race.results, self._remarks()
        foot = (len(lines) * LINE + len(self.why) * WHY) * unit + self.below
        pitch = min(
            ROW * unit, (area.height - (TOP + 20 + NOTICE) * unit - foot) / max(len(results), 1)
        )
        height = (TOP + 12) * unit + pitch * len(results) + foot
        board = Rect(0, 0, min(area.width - 24 * unit, WIDTH * unit), height)
        board.center = area.center
        board.top = max(board.top, round(area.top + NOTICE * unit))
        surface.fill((70, 70, 70), area, pygame.BLEND_MULT)
        draw.box(surface, style.PANEL, board, 12 * unit)
        inner = board.inflate(-2 * SIDE * unit, 0)
        columns = self._columns(board)
        self._draw_head(inner, columns)
        for n, result in enumerate(results):
            row = Rect(board.left, board.top + TOP * unit + n * pitch, board.width, pitch)
            fill = style.RAISED if result.lane in self.featured else style.BACKGROUND
            draw.box(surface, fill, row.inflate(-16 * unit, -4 * unit), 8 * unit)
            self._draw_skater(row, result, columns)
            self._draw_time(row, result, columns)
            self._draw_splits(row, result, columns.laps)
        y = board.bottom - foot + 4 * unit
        for line in lines:
            draw.fitted_text(surface, line, 15 * unit, inner.width, midleft=(inner.left, y))
            y += LINE * unit
        for line in map(self.legible.text, self.why):
            place = inner.left, y + 3 * unit
            draw.fitted_text(surface, line, 18 * unit, inner.width, style.ACCENT, midleft=place)
            y += WHY * unit
        return inner.move_to(top=board.bottom - self.below - 6 * unit, height=self.below)

    def _remarks(self) -> list[str]:
        lines = [self.legible.text(remark) for remark in self.remarks]
        if self.legible:
            lines.insert(0, NO_FONT)
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [". ".join(lines[MOST_LINES - 1 :])]
        return lines

    def _columns(self, board: Rect) -> _Columns:
        """Lay out the columns. The laps shrink, down to a limit, to make room for the names."""
        results, unit = self.race.results, self.unit
        count = max((len(result.splits) for result in results), default=0)
        laps = range(max(count - MOST_LAPS, 0), count)
        mark = MARK * unit if any(result.mark for result in results) else 0
        left, right = board.left + NAME_LEFT * unit, board.right - SIDE * unit
        room = right - left - mark - (TIME + BEHIND) * unit
        names = [draw.text_width(self._name(r), 20 * unit, bold=True) for r in results]
        details = [draw.text_width(self._about(r), 14 * unit) for r in results]
        wanted = max([NAME * unit, *names, *details])
        lap = min(max((room - wanted) / max(len(laps), 1), NARROW_LAP * unit), WIDE_LAP * unit)
        behind = right - lap * len(laps)
        time = behind - BEHIND * unit - mark
        edges = {number: behind + n * lap for n, number in enumerate(laps, 1)}
        return _Columns(time - TIME * unit, time, behind, edges)

    def _draw_head(self, area: Rect, columns: _Columns) -> None:
        surface, unit = self.surface, self.unit
        y = area.top + 34 * unit
        key = "fastest lap in yellow" if columns.laps else ""
        note = " · ".join(filter(None, (self.source, key)))
        taken = draw.text(surface, note, 14 * unit, style.MUTED, midright=(area.right, y))
        room = taken.left - area.left - 16 * unit
        draw.text(surface, self.title, 28 * unit, bold=True, room=room, midleft=(area.left, y))
        which = facts_text(self.race.facts) or self.race.title
        if not self.title.startswith(which):
            position = area.left, y + 32 * unit
            draw.text(surface, which, 17 * unit, room=area.width, midleft=position)

        headings = {columns.time: "TIME"}
        if any(behind_text(result, self.race.results) for result in self.race.results):
            headings[columns.behind] = "BEHIND"
        for lap, right in columns.laps.items():
            number = "1 (½)" if lap == 0 and self.half_lap else str(lap + 1)
            headings[right] = f"LAP {number}" if len(columns.laps) < 9 else number
        for right, heading in headings.items():
            place = right, area.top + (TOP - 14) * unit
            draw.heading(surface, heading, 13 * unit, midright=place)

    def _name(self, result: Result) -> str:
        return marked(self.legible.name(result), result.lane in self.squad_lanes)

    def _about(self, result: Result) -> str:
        team = result.who.nation or result.who.club
        why = self.legible.text(explanation(result, self.race.results))
        return " · ".join(filter(None, (team if fonts.can_show(team) else "", why)))

    def _draw_skater(self, row: Rect, result: Result, columns: _Columns) -> None:
        surface, unit = self.surface, self.unit
        y, left = row.centery, row.left + NAME_LEFT * unit
        place = str(result.place or "–")
        draw.text(surface, place, 24 * unit, bold=True, center=(row.left + 34 * unit, y))
        radius = min(15 * unit, 0.38 * row.height)
        draw.helmet(surface, result.lane, (row.left + 74 * unit, y), radius)

        name, about = self._name(result), self._about(result)
        below = bool(about) and row.height >= TWO_LINE_ROW * unit
        room = columns.name - left
        size = draw.size_to_fit(name, 20 * unit, room, bold=True)
        corner = left, y - 9 * unit if below else y
        taken = draw.text(surface, name, size, bold=True, room=room, midleft=corner)
        corner = (left, y + 12 * unit) if below else (taken.right + 12 * unit, y)
        room = (columns.behind if below else columns.name) - corner[0]
        if below or draw.text_width(about, 14 * unit) <= room:
            colour = style.MUTED if result.status == "finished" else style.ALARM
            draw.text(surface, about, 14 * unit, colour, room=room, midleft=corner)

    def _draw_time(self, row: Rect, result: Result, columns: _Columns) -> None:
        surface, unit = self.surface, self.unit
        y = float(row.centery)
        if self._about(result) and row.height >= TWO_LINE_ROW * unit:
            y -= 9 * unit  # This puts the time level with the name.
        colour = style.TEXT if result.status == "finished" else style.ALARM
        draw.text(surface, time_text(result), 20 * unit, colour, True, midright=(columns.time, y))
        if result.mark:
            place = columns.time + 14 * unit, y
            colour = style.mark_colour(result)
            draw.text(surface, result.mark, 18 * unit, colour, bold=True, midleft=place)
        behind = behind_text(result, self.race.results)
        draw.text(surface, behind, 16 * unit, style.MUTED, midright=(columns.behind, y))

    def _draw_splits(self, row: Rect, result: Result, columns: dict[int, float]) -> None:
        surface, unit = self.surface, self.unit
        lap_times = np.diff(result.splits, prepend=0.0).round(3)
        fastest = lap_times[1:].min(initial=np.inf)  # The first lap is from a standing start.
        size = (18 if len(columns) < 9 else 14) * unit
        two_lines = row.height >= TWO_LINE_ROW * unit
        y = row.centery - 9 * unit if two_lines else row.centery
        for lap, right in columns.items():
            if lap >= len(lap_times):
                break
            colour = style.ACCENT if lap_times[lap] == fastest else style.TEXT
            draw.text(surface, f"{lap_times[lap]:.2f}", size, colour, midright=(right, y))
            if two_lines:
                total = clock_text(result.splits[lap], 2)
                draw.text(surface, total, size * 0.76, style.MUTED, midright=(right, y + 20 * unit))
