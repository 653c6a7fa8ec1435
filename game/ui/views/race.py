"""A whole picture of a replay at one moment. Live races, replays and exports all use it."""

import math
from dataclasses import replace

import numpy as np
import pygame

from game.racing.news import news_at
from game.recordings.annotations import audience, showing
from game.recordings.captions import provenance
from game.recordings.ghost import original_of
from game.recordings.intentions import intention_at
from game.recordings.legible import NO_FONT, Legible
from game.recordings.replay import Arrow, Header, Replay
from game.recordings.standings import standings_at
from game.rink.state import TICK, Phase
from game.ui import lettering, style
from game.ui.views.charts import Chart, skater_charts
from game.ui.views.dashboard import draw_corner_cue, draw_dashboard
from game.ui.views.look import PLAIN, Look
from game.ui.views.markings import draw_arrow, draw_caption, draw_ghost
from game.ui.views.result_board import draw_result_board
from game.ui.views.rink import RinkMap, draw_rink
from game.ui.views.skaters import Pose, draw_skaters, poses_at
from game.ui.views.standings import draw_standings, standings_rows

MARGIN, HEADER, PANEL, DASHBOARD, CHARTS = 12, 72, 296, 80, 118  # at the layout's scale
ZOOM = 2.4  # of the camera that follows a skater


class RaceView:
    def __init__(
        self, header: Header, size: tuple[int, int], unit: float, trail: float, look: Look = PLAIN
    ) -> None:
        self.header, self.unit, self.trail, self.look = header, unit, trail, look
        self._legible = Legible.of(header, lettering.can_show)
        self.crossings = header.conditions.track.line_crossings(header.distance)
        margin = MARGIN * unit
        top, width = HEADER * unit, size[0] - 3 * margin - PANEL * unit
        height = size[1] - top - margin
        self.top_area = pygame.Rect(margin, 0, size[0] - 2 * margin, top)
        self.standings_area = pygame.Rect(width + 2 * margin, top, PANEL * unit, height)
        below = (DASHBOARD if look.seat is None else CHARTS) * unit
        self.dashboard_area = pygame.Rect(margin, top + height - below, width, below)
        self.ice_area = pygame.Rect(margin, top, width, height - below - margin)
        track, starters = header.conditions.track, max(header.lanes)
        self.rink = self.camera = RinkMap(track, self.ice_area)

        self._backdrop = pygame.Surface(size)
        self._backdrop.fill(style.BACKGROUND)
        if look.follow:
            self.camera = RinkMap(track, self.rink.area.scale_by(ZOOM).move_to(topleft=(0, 0)))
            self._close_up = pygame.Surface(self.camera.area.size)
            self._close_up.fill(style.BACKGROUND)
            draw_rink(self._close_up, self.camera, header.distance, starters)
        else:
            draw_rink(self._backdrop, self.rink, header.distance, starters)
        self._draw_title(self._backdrop)
        self._tick_drawn, self._charts = -1, list[Chart]()

    def draw(self, surface: pygame.Surface, replay: Replay, time: float) -> None:
        tick, look = replay.tick_at(time)[0], self.look
        if self._legible:
            replay = replace(replay, header=self._legible.header(replay.header))
        if self._tick_drawn < 0:
            self._prepare(replay)
        if tick != self._tick_drawn:  # the figures change only with the tick
            self._draw_figures(replay, tick)
            self._tick_drawn = tick
        surface.blit(self._backdrop, (0, 0))
        for chart in self._charts:
            chart.draw_cursor(surface, tick)
        chosen = None if look.seat is None else poses_at(replay, time)[look.seat]
        if look.follow and chosen:
            surface.set_clip(self.ice_area)
            self._aim_at(chosen)
            surface.blit(self._close_up, self.camera.area)
        camera = self.camera
        draw_corner_cue(surface, camera, replay, tick)
        self._draw_news(surface, replay, tick)
        self._draw_intention(surface, replay, tick)
        if chosen:
            pygame.draw.aacircle(
                surface, style.ACCENT, camera.point(chosen.x, chosen.y), 1.2 * camera.scale
            )
        draw_skaters(surface, camera, replay, time, self.trail)
        if self._ghost:
            draw_ghost(surface, camera, self._ghost, time)
        self._draw_markings(surface, replay, time)
        surface.set_clip(None)

    def seat_at(self, point: tuple[int, int], replay: Replay, time: float) -> int | None:
        """The skater at a point of the ice or of the standings."""
        if self.standings_area.collidepoint(point):
            standings = standings_at(replay, replay.tick_at(time)[0])
            rows = standings_rows(self.standings_area, self.unit, len(standings))
            under = (s for s, row in zip(standings, rows, strict=True) if row.collidepoint(point))
            return next((standing.seat for standing in under), None)
        distances = [math.dist(point, self.camera.point(p.x, p.y)) for p in poses_at(replay, time)]
        return int(np.argmin(distances)) if min(distances) < 2.5 * self.camera.scale else None

    def _prepare(self, replay: Replay) -> None:
        seat, original = self.look.seat, original_of(replay)
        self._ghost = self.look.ghost or original
        if seat is not None:
            theirs = self.look.ghost or (original if seat == self.header.featured_seat else None)
            self._charts = skater_charts(replay, seat, self.look, theirs)
            area, gap = self.dashboard_area, 8 * self.unit
            pitch = (area.width + gap) / len(self._charts)
            for n, chart in enumerate(self._charts):
                own = area.move_to(left=area.left + n * pitch, width=pitch - gap)
                chart.draw_lines(self._backdrop, own, self.unit)

    def _aim_at(self, pose: Pose) -> None:
        """Centre on the skater, as far as the rink reaches."""
        area, scale = self.camera.area, self.camera.scale
        spare = (pygame.Vector2(area.size) - self.ice_area.size) / 2
        x = pygame.math.clamp(pose.x * scale, -abs(spare.x), abs(spare.x))
        y = pygame.math.clamp(pose.y * scale, -abs(spare.y), abs(spare.y))
        area.center = round(self.ice_area.centerx - x), round(self.ice_area.centery + y)

    def _draw_markings(self, surface: pygame.Surface, replay: Replay, time: float) -> None:
        lines = [self.look.caption] if self.look.caption else []
        for marking in showing(replay, time, self.look.seat, self.look.for_coach):
            if isinstance(marking, Arrow):
                draw_arrow(surface, self.camera, marking, self.unit)
            else:
                lines.append(f"{audience(replay.header, marking.lane)}: {marking.text}")
        draw_caption(surface, self.ice_area, self.unit, lines, at_foot=self.look.follow)

    def announce(
        self,
        surface: pygame.Surface,
        headline: str,
        detail: str = "",
        size: float = 2.2,
        above: str = "",
    ) -> None:
        """Write in the infield; `size` is the headline's height in metres."""
        rink = self.rink
        room = (rink.track.straight + rink.track.block_radius) * rink.scale
        style.write(
            surface, headline, size * rink.scale, style.INK, True, room, center=rink.point(0, 1.4)
        )
        style.write(surface, above, rink.scale, style.PADDING, center=rink.point(0, 3.4))
        below = rink.point(0, 0.6 - size / 2)
        style.write(surface, detail, 1.1 * rink.scale, style.INK, room=1.15 * room, center=below)

    def draw_result(self, surface: pygame.Surface, replay: Replay) -> None:
        draw_result_board(surface, self._backdrop.get_rect(), self.unit, replay.header)

    def _draw_title(self, surface: pygame.Surface) -> None:
        area, unit = self.top_area, self.unit
        left = area.left + 6 * unit
        title = self.header.title
        style.write(surface, title, 28 * unit, bold=True, midleft=(left, area.centery - 10 * unit))
        origin, room = self.header.origin, self._board_area().left - left - 8 * unit
        below = left, area.centery + 18 * unit
        caption = self.header.name or (origin.title if origin else provenance(self.header))
        if self.look.ghost:
            caption = f"Ghost: {self.look.ghost.name} · {caption}"
        caption = self._legible.text(caption)
        style.write(surface, caption, 14 * unit, style.MUTED, room=room, midleft=below)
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
        for area in (board, self.standings_area):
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
        draw_standings(surface, self.standings_area, unit, replay, tick, self.look.seat)
        if not self._charts:
            draw_dashboard(surface, self.dashboard_area, unit, replay, tick)

    def _draw_intention(self, surface: pygame.Surface, replay: Replay, tick: int) -> None:
        """Of the skater who is being watched."""
        seat = self.header.featured_seat if self.look.seat is None else self.look.seat
        if (intention := intention_at(replay, tick, seat)) and not self.look.follow:
            rink, line = self.rink, f"{replay.header.entries[seat].name}: {intention.full}"
            place = rink.point(0, 4.2 - rink.track.block_radius)
            room = rink.track.straight * rink.scale
            style.write(surface, line, 1.2 * rink.scale, style.INK, room=room, center=place)

    def _draw_news(self, surface: pygame.Surface, replay: Replay, tick: int) -> None:
        rink = self.rink
        room = (rink.track.straight + rink.track.block_radius / 2) * rink.scale
        if self.header.origin or self.header.name:  # otherwise it is under the title
            top = self.ice_area.centerx, self.ice_area.top + 14 * self.unit
            place = top if self.look.follow else rink.point(0, rink.track.block_radius - 2.1)
            style.write(
                surface,
                provenance(self.header),
                0.85 * rink.scale,
                style.PADDING,
                room=1.1 * room,
                center=place,
            )
        if self._legible:
            foot = self.ice_area.centerx, self.ice_area.bottom - 14 * self.unit
            place = foot if self.look.follow else rink.point(0, 2.1 - rink.track.block_radius)
            size = style.size_to_fit(NO_FONT, 0.85 * rink.scale, 1.1 * room)
            style.write(surface, NO_FONT, size, style.PADDING, center=place)
        for n, line in enumerate(map(self._legible.text, news_at(replay, tick)[:2])):
            size = style.size_to_fit(line, 1.3 * rink.scale, room, True)
            place = rink.point(0, 4.3 - 1.5 * n)
            style.write(surface, line, size, style.INK, True, room, center=place)
