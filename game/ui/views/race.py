"""A whole picture of a replay at one moment. The live race, the theatre and exports all use it."""

import numpy as np
import pygame

from game.records.captions import provenance
from game.records.replay import Header, Replay
from game.records.verdict import mishap
from game.rink.results import final_places
from game.rink.state import TICK, Phase
from game.ui import style
from game.ui.views.dashboard import draw_corner_cue, draw_dashboard
from game.ui.views.result_board import draw_result_board
from game.ui.views.rink import RinkMap, draw_rink
from game.ui.views.skaters import draw_skaters
from game.ui.views.standings import draw_standings

MARGIN, HEADER, PANEL, DASHBOARD = 12, 72, 296, 80  # at the layout's scale
NEWS_TIME = 4.0  # s for which a penalty or a fall is announced


class RaceView:
    def __init__(self, header: Header, size: tuple[int, int], unit: float, trail: float) -> None:
        self.header, self.unit, self.trail = header, unit, trail
        self.crossings = header.conditions.track.line_crossings(header.distance)
        margin = MARGIN * unit
        top, width = HEADER * unit, size[0] - 3 * margin - PANEL * unit
        height = size[1] - top - margin
        self.top_area = pygame.Rect(margin, 0, size[0] - 2 * margin, top)
        self.standings_area = pygame.Rect(width + 2 * margin, top, PANEL * unit, height)
        self.dashboard_area = pygame.Rect(
            margin, top + height - DASHBOARD * unit, width, DASHBOARD * unit
        )
        ice_area = pygame.Rect(margin, top, width, height - DASHBOARD * unit - margin)
        self.rink = RinkMap(header.conditions.track, ice_area)

        self._backdrop = pygame.Surface(size)
        self._backdrop.fill(style.BACKGROUND)
        draw_rink(self._backdrop, self.rink, header.distance, max(e.lane for e in header.entries))
        self._draw_title(self._backdrop)
        self._tick_drawn = -1

    def draw(self, surface: pygame.Surface, replay: Replay, time: float) -> None:
        tick, _ = replay.tick_at(time)
        if tick != self._tick_drawn:  # the figures change only with the tick
            self._draw_figures(replay, tick)
            self._tick_drawn = tick
        surface.blit(self._backdrop, (0, 0))
        draw_corner_cue(surface, self.rink, replay, tick)
        self._draw_news(surface, replay, tick)
        draw_skaters(surface, self.rink, replay, time, self.trail)

    def announce(
        self, surface: pygame.Surface, headline: str, detail: str = "", size: float = 2.2
    ) -> None:
        """Write in the infield; `size` is the headline's height in metres."""
        rink = self.rink
        room = (rink.track.straight + rink.track.block_radius) * rink.scale
        style.write(
            surface, headline, size * rink.scale, style.INK, True, room, center=rink.point(0, 1.4)
        )
        below = rink.point(0, 0.6 - size / 2)
        style.write(surface, detail, 1.1 * rink.scale, style.INK, room=room, center=below)

    def draw_result(self, surface: pygame.Surface, replay: Replay) -> None:
        draw_result_board(surface, self._backdrop.get_rect(), self.unit, replay.header)

    def _draw_title(self, surface: pygame.Surface) -> None:
        area, unit = self.top_area, self.unit
        left = area.left + 6 * unit
        title = self.header.title
        style.write(surface, title, 28 * unit, bold=True, midleft=(left, area.centery - 10 * unit))
        origin, room = self.header.origin, self._board_area().left - left - 8 * unit
        below = left, area.centery + 18 * unit
        caption = origin.title if origin else provenance(self.header)
        style.write(surface, caption, 14 * unit, style.MUTED, room=room, midleft=below)
        if origin:
            rink = self.rink
            place = rink.point(0, rink.track.block_radius - 2.1)
            room = (rink.track.straight + rink.track.block_radius / 2) * rink.scale
            style.write(
                surface,
                provenance(self.header),
                0.85 * rink.scale,
                style.PADDING,
                room=room,
                center=place,
            )
        heading = self.standings_area.left + 8 * unit, area.bottom - 14 * unit
        style.write(
            surface,
            "ORDER · GAP TO LEADER · FITNESS",
            12 * unit,
            style.MUTED,
            True,
            midleft=heading,
        )
        brand = area.right - 6 * unit, area.top + 24 * unit
        style.write(surface, "INSIDE LINE", 17 * unit, style.ACCENT, True, midright=brand)

    def _board_area(self) -> pygame.Rect:
        board = pygame.Rect(0, 8 * self.unit, 330 * self.unit, (HEADER - 16) * self.unit)
        return board.move_to(centerx=self.rink.area.centerx + round(90 * self.unit))

    def _laps_to_go(self, skaters: np.ndarray) -> float:
        """As a lap board shows it: it changes when the leader crosses the line."""
        passed = self.crossings[self.crossings <= skaters["progress"].max()]
        done = passed[-1] if len(passed) else 0.0
        return round(2 * float(self.crossings[-1] - done) / self.rink.track.lap) / 2

    def _draw_figures(self, replay: Replay, tick: int) -> None:
        surface, unit, skaters = self._backdrop, self.unit, replay.states[tick]
        board = self._board_area()
        for area in (board, self.standings_area, self.dashboard_area):
            surface.fill(style.BACKGROUND, area)
        style.draw_box(surface, style.PANEL, board, 8 * unit)
        racing = (skaters["phase"] == Phase.RACING).any()
        clock = style.clock_text(tick * TICK if racing else skaters["end_time"].max(), 1)
        style.write_digits(surface, clock, 38 * unit, (board.left + 150 * unit, board.centery))
        laps = self._laps_to_go(skaters)
        text = f"{laps:g} laps to go" if laps > 1 else "Last lap" if laps else "Finish"
        colour = style.ACCENT if laps <= 1 else style.TEXT
        style.write(
            surface, text, 19 * unit, colour, True, center=(board.left + 242 * unit, board.centery)
        )
        draw_standings(surface, self.standings_area, unit, replay, tick)
        draw_dashboard(surface, self.dashboard_area, unit, replay, tick)

    def _draw_news(self, surface: pygame.Surface, replay: Replay, tick: int) -> None:
        skaters, entries = replay.states[tick], replay.header.entries
        lines = []
        for entry, skater in zip(entries, skaters, strict=True):
            what = mishap(skater, replay.header)
            if what and tick * TICK - what[0] < NEWS_TIME:
                lines.append(f"{'Penalty: ' if skater['foul'] else ''}{entry.name} {what[1]}")
            elif replay.header.is_down(entry.lane, tick * TICK):
                lines.append(f"{entry.name} has fallen, to judge by the splits")
        if (skaters["phase"] == Phase.FINISHED).any():
            for seat in np.flatnonzero(final_places(skaters) == 1):
                time = style.clock_text(skaters[seat]["end_time"], 3)
                lines.append(f"Winner: {entries[seat].name}, {time}")
        rink = self.rink
        for n, line in enumerate(lines[:2]):
            place = rink.point(0, 4.3 - 1.5 * n)
            room = (rink.track.straight + rink.track.block_radius / 2) * rink.scale
            style.write(surface, line, 1.3 * rink.scale, style.INK, True, room, center=place)
