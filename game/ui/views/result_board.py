"""The result board: places, times, lap splits, and penalties with their reasons."""

import numpy as np
import pygame

from game.records.captions import comparison, provenance
from game.records.replay import Header, Result
from game.ui import style

ROW, TOP, LINE = 64, 104, 24  # at the layout's scale
NAME_LEFT, TIME_RIGHT, GAP_RIGHT = 104, 340, 420
MOST_LINES = 4  # of remarks
MOST_LAPS = 14  # of a longer race, the last ones are shown


def draw_result_board(
    surface: pygame.Surface, area: pygame.Rect, unit: float, header: Header
) -> None:
    lines = [*comparison(header), *header.remarks]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [". ".join(lines[MOST_LINES - 1 :])]
    foot = len(lines) * LINE * unit
    pitch = min(ROW * unit, (area.height - (TOP + 30) * unit - foot) / max(len(header.results), 1))
    board = pygame.Rect(
        0,
        0,
        min(area.width - 24 * unit, 1220 * unit),
        TOP * unit + pitch * len(header.results) + foot + 12 * unit,
    )
    board.center = area.center
    surface.fill((70, 70, 70), area, pygame.BLEND_MULT)
    style.draw_box(surface, style.PANEL, board, 12 * unit)
    title = f"{header.distance} m result" + ("" if header.complete else " (broken off)")
    title_place = board.left + 24 * unit, board.top + 36 * unit
    style.write(surface, title, 28 * unit, bold=True, midleft=title_place)
    for n, line in enumerate(lines):
        place = board.left + 24 * unit, board.bottom - foot + (n * LINE + 4) * unit
        style.write(surface, line, 15 * unit, room=board.width - 48 * unit, midleft=place)
    note = f"{provenance(header)} · fastest lap in yellow"
    style.write(
        surface, note, 14 * unit, style.MUTED, midright=(board.right - 24 * unit, title_place[1])
    )

    track = header.conditions.track
    laps = track.line_crossings(header.distance) / track.lap
    shown = range(max(len(laps) - MOST_LAPS, 0), len(laps))
    left = board.left + (GAP_RIGHT + 16) * unit
    width = (board.right - 24 * unit - left) / max(len(shown), 6)
    columns = {lap: left + (n + 1) * width for n, lap in enumerate(shown)}
    headings = {board.left + TIME_RIGHT * unit: "TIME", board.left + GAP_RIGHT * unit: "BEHIND"}
    prefix = "LAP " if len(shown) < 10 else ""
    headings |= {
        right: f"{prefix}{lap + 1}{' (½)' * bool(laps[lap] < 1)}" for lap, right in columns.items()
    }
    for right, heading in headings.items():
        style.write(
            surface, heading, 13 * unit, style.MUTED, True, midright=(right, board.top + 86 * unit)
        )
    for n, result in enumerate(header.results):
        row = pygame.Rect(board.left, board.top + TOP * unit + n * pitch, board.width, pitch)
        featured = any(e.lane == result.lane and e.role != "rival" for e in header.entries)
        inner = row.inflate(-16 * unit, -4 * unit)
        fill = style.RAISED if featured else style.BACKGROUND
        style.draw_box(surface, fill, inner, 8 * unit)
        _draw_skater(surface, row, unit, result, header.results[0].time)
        _draw_splits(surface, row, unit, result, columns)


def _draw_skater(
    surface: pygame.Surface,
    row: pygame.Rect,
    unit: float,
    result: Result,
    winning_time: float | None,
) -> None:
    y = row.centery
    style.write(
        surface, str(result.place or "–"), 24 * unit, bold=True, center=(row.left + 34 * unit, y)
    )
    style.draw_helmet(surface, result.lane, (row.left + 74 * unit, y), 15 * unit)
    if result.reason:
        y -= round(10 * unit)
        below = row.left + NAME_LEFT * unit, y + 22 * unit
        room = (GAP_RIGHT + 16 - NAME_LEFT) * unit
        style.write(surface, result.reason, 14 * unit, style.ALARM, room=room, midleft=below)
    style.write(
        surface,
        result.name,
        20 * unit,
        bold=True,
        room=135 * unit,
        midleft=(row.left + NAME_LEFT * unit, y),
    )
    time_place = row.left + TIME_RIGHT * unit, y
    if result.time is None:
        style.write(surface, result.status, 20 * unit, style.ALARM, True, midright=time_place)
        return
    style.write(
        surface, style.clock_text(result.time, 3), 20 * unit, bold=True, midright=time_place
    )
    if winning_time is not None and result.place != 1:
        behind = f"+{result.time - winning_time:.3f}"
        style.write(
            surface, behind, 16 * unit, style.MUTED, midright=(row.left + GAP_RIGHT * unit, y)
        )


def _draw_splits(
    surface: pygame.Surface,
    row: pygame.Rect,
    unit: float,
    result: Result,
    columns: dict[int, float],
) -> None:
    lap_times = np.diff(result.splits, prepend=0.0)
    fastest = lap_times[1:].min(initial=np.inf)  # the first split is from a standing start
    size = (18 if len(columns) < 10 else 15) * unit
    for lap, right in columns.items():
        if lap < len(lap_times):
            colour = style.ACCENT if lap_times[lap] == fastest else style.TEXT
            style.write(
                surface,
                f"{lap_times[lap]:.2f}",
                size,
                colour,
                midright=(right, row.centery - 9 * unit),
            )
            elapsed = style.clock_text(result.splits[lap], 2)
            style.write(
                surface,
                elapsed,
                size * 0.74,
                style.MUTED,
                midright=(right, row.centery + 11 * unit),
            )
