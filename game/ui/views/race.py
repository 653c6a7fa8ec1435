"""Draws the full picture of a rink race at one moment, for live races, replays and exports."""

from dataclasses import replace

from pygame import Rect, Surface

from game.coaching.commentary import commentary_at
from game.coaching.exchange_words import exchange_words
from game.coaching.thinking import Thinker
from game.racing.news import headline_at
from game.recordings.annotations import drawings_at
from game.recordings.captions import provenance
from game.recordings.ghost import original_of
from game.recordings.intentions import intention_at
from game.recordings.legible import NO_FONT
from game.recordings.replay import Header, Replay
from game.recordings.standings import qualifying_words, standings_at
from game.settings.camera_view import CameraView
from game.ui import draw, style
from game.ui.fonts import legible_names
from game.ui.views import thinking
from game.ui.views.banners import draw_announcement, draw_commentary, draw_lesson, draw_player_label
from game.ui.views.chance_bar import draw_chance_bar, goal_words, shown_chances
from game.ui.views.charts import Chart, skater_charts
from game.ui.views.dashboard import draw_corner_cue, draw_dashboard
from game.ui.views.drawings import Canvas, draw_drawings
from game.ui.views.edge_arrows import draw_edge_arrows
from game.ui.views.exchange_cue import draw_exchange_cue
from game.ui.views.ice import IceView
from game.ui.views.inset import draw_inset
from game.ui.views.lap_board import draw_lap_board
from game.ui.views.layout import side_by_side
from game.ui.views.look import DEFAULT_LOOK, Look
from game.ui.views.name_tags import draw_rings, draw_start_list, draw_tags, tags_at
from game.ui.views.overlays import caption_height, caption_lines, draw_caption, draw_ghost
from game.ui.views.overview import Overview
from game.ui.views.poses import poses_at
from game.ui.views.slipstreams import draw_slipstreams
from game.ui.views.space import CORNERS, Space, anchored
from game.ui.views.standings import StandingsPanel, standings_rows
from game.ui.views.thinking import Thinking

# Sizes in px for a 1280×720 window. They are multiplied by `unit` for the real one.
MARGIN, GAP, HEADER, PANEL, OVERVIEW, CHANCE_BAR = 10, 6, 62, 300, 154, 22
COMMENTARY, LESSON, DASHBOARD, CHARTS, KEYS = 38, 72, 56, 112, 22
HALF_SCALE = 0.75  # the zoom of a close-up in one half of a split screen


class RaceView:
    def __init__(
        self,
        header: Header,
        size: tuple[int, int],
        unit: float,
        trail: float,
        look: Look = DEFAULT_LOOK,
    ) -> None:
        # A player must see ahead of their own skater, and so must whoever reads the options.
        if look.shot == CameraView.PACK and (look.is_played or look.thinker):
            look = replace(look, shot=CameraView.FOLLOW)
        self.header, self.unit, self.trail, self.look = header, unit, trail, look
        self._legible = legible_names(header)
        self._lay_out(size)
        # Two players get a split screen, so that each can see into their own next corner.
        self._players = header.human_seats if look.is_played else []
        if len(self._players) > 1 and look.shot != CameraView.RINK:
            halves = side_by_side(self.ice_area, len(self._players), GAP * unit)
            self._ice_views = [
                IceView(header, half, HALF_SCALE * unit, look.shot) for half in halves
            ]
        else:
            self._ice_views = [IceView(header, self.ice_area, unit, look.shot)]
        self.ice, self.camera = self._ice_views[0], self._ice_views[0].camera
        self.canvases = [Canvas(self.ice_area, self.camera, self.ice.skaters)]
        self._backdrop = Surface(size)
        self._backdrop.fill(style.BACKGROUND)
        self._draw_title(self._backdrop)
        self.space, self.thinking = Space(), Thinking("", "")
        self._awaits_thought = False
        self._tick_drawn, self._charts = -1, list[Chart]()

    def _lay_out(self, size: tuple[int, int]) -> None:
        unit, look = self.unit, self.look
        margin, gap, top = MARGIN * unit, GAP * unit, HEADER * unit
        left, bottom = size[0] - margin - PANEL * unit, size[1] - gap
        self.standings_area = Rect(left, 30 * unit, PANEL * unit, bottom - 30 * unit)
        self._overview = None
        if look.shot != CameraView.RINK:
            corner = Rect(left, bottom - OVERVIEW * unit, PANEL * unit, OVERVIEW * unit)
            self._overview = Overview(self.header, corner, unit)
            self.standings_area.height -= round(corner.height + gap)
        playing = look.is_played or any(entry.role == "human" for entry in self.header.entries)
        width = left - 2 * margin
        below = DASHBOARD * unit if playing else 0
        if self._shows_charts:
            below = CHARTS * unit
        words = (LESSON if look.with_lessons else COMMENTARY) * unit
        heights = (
            KEYS * unit if look.is_played else 0,
            below,
            max(words, caption_height(self.header, look, width, unit)),
            thinking.HEIGHT * unit if look.thinker else 0,
        )
        strips = []  # from the bottom up. Nothing that must be read is drawn over the ice
        for height in heights:
            strips.append(Rect(margin, bottom - height, width, height))
            bottom -= height + gap if height else 0
        self._keys_area, self.dashboard_area, self._words_area, self._thinking_area = strips
        self.ice_area = Rect(margin, top, width, bottom - top)
        self._bar_area = self.ice_area.move_to(width=CHANCE_BAR * unit)
        self._bar_area.right = self.ice_area.right
        if look.chances is not None:
            self.ice_area.width -= round(self._bar_area.width + gap)
        self._board_area = Rect(0, gap, 340 * unit, top - 2 * gap)
        self._board_area.right = self.dashboard_area.right

    @property
    def _shows_charts(self) -> bool:
        return self.look.seat is not None and not self.look.thinker

    @property
    def watched_seat(self) -> int:
        return self.header.featured_seat if self.look.seat is None else self.look.seat

    def legible(self, replay: Replay) -> Replay:
        """Return the replay with every name replaced that the fonts cannot show."""
        return replace(replay, header=self._legible.header(replay.header))

    def draw(self, surface: Surface, replay: Replay, time: float) -> None:
        tick, look, unit = replay.tick_at(time)[0], self.look, self.unit
        replay = self.legible(replay)
        if self._tick_drawn < 0:
            self._prepare(replay)
        if look.thinker and (tick != self._tick_drawn or self._awaits_thought):
            self._draw_thinking(look.thinker, replay, tick)
        if tick != self._tick_drawn:  # The panels change only from one tick to the next.
            self._draw_panels(replay, tick)
            self._tick_drawn = tick
        surface.blit(self._backdrop, (0, 0))
        draw_lap_board(surface, self._board_area, unit, replay, time)
        for chart in self._charts:
            chart.draw_cursor(surface, tick)

        poses = poses_at(replay, time)
        self.space.clear()
        for ice, seat in zip(self._ice_views, self._players or [self.watched_seat], strict=False):
            ice.aim(poses, seat, look.focus)
            self._draw_ice(surface, ice, replay, time)
        if self._overview:
            self._overview.draw(surface, self.ice)
        if len(self._ice_views) == 1:
            draw_inset(surface, self.ice, self.space, unit, replay, time)
            self._draw_markings(surface, replay, time)

    def _draw_ice(self, surface: Surface, ice: IceView, replay: Replay, time: float) -> None:
        tick, look, space, unit = replay.tick_at(time)[0], self.look, self.space, self.unit
        close_up = look.shot != CameraView.RINK
        surface.set_clip(ice.area)
        ice.draw_ice(surface)
        if close_up or look.is_played:
            draw_slipstreams(surface, ice, replay, time)
        seat = (self._players or [self.header.featured_seat])[self._ice_views.index(ice)]
        draw_corner_cue(surface, ice.camera, replay, tick, seat)
        draw_exchange_cue(surface, ice, unit, replay, time, seat)
        self.thinking.draw_lines(surface, ice, unit, self.watched_seat, time)
        tags = tags_at(replay, tick, look.seat)
        draw_rings(surface, ice, unit, tags)
        ice.draw_skaters(surface, replay, time, self.trail)
        if self._ghost:
            draw_ghost(surface, ice.camera, unit, self._ghost, time)
        space.skaters += (box.clip(ice.area) for box in ice.boxes.values())
        draw_edge_arrows(surface, ice, space, unit)
        if len(self._ice_views) > 1:
            draw_player_label(surface, ice.area, space, unit, replay.header.entries[seat])
        if time <= 0 and close_up:
            draw_start_list(surface, ice, space, unit, replay)
        else:
            draw_tags(surface, ice, space, unit, tags)
            self.thinking.draw_labels(surface, ice, space, unit, self.watched_seat, time)
        surface.set_clip(None)

    def _draw_thinking(self, thinker: Thinker, replay: Replay, tick: int) -> None:
        seat = self.watched_seat
        searching = thinker.is_searching  # It may end at any moment, so ask before and after.
        self.thinking = Thinking.of(replay, tick, seat, thinker.thought_at(replay, tick, seat))
        self._awaits_thought = searching or thinker.is_searching or tick + 1 == len(replay.states)
        self._backdrop.fill(style.BACKGROUND, self._thinking_area)
        self.thinking.draw_cards(self._backdrop, self._thinking_area, self.unit)

    def show_keys(self, surface: Surface, lines: list[str]) -> None:
        """Draw a line of key hints for each player, under the gauges."""
        strips = side_by_side(self._keys_area, len(lines), GAP * self.unit)
        for line, strip in zip(lines, strips, strict=True):
            draw.fitted_text(
                surface, line, 15 * self.unit, strip.width, style.MUTED, center=strip.center
            )

    def seat_at(self, point: tuple[int, int], replay: Replay, time: float) -> int | None:
        """Return the seat of the skater under a point of the ice or of the standings."""
        if self.standings_area.collidepoint(point):
            standings = standings_at(replay, replay.tick_at(time)[0])
            rows = standings_rows(self.standings_area, self.unit, len(standings))
            under = (s for s, row in zip(standings, rows, strict=True) if row.collidepoint(point))
            return next((standing.seat for standing in under), None)
        return self.ice.seat_at(point)

    def _prepare(self, replay: Replay) -> None:
        seat, original = self.look.seat, original_of(replay)
        self._ghost = self.look.ghost or original
        if seat is not None and self._shows_charts:
            ghost = self.look.ghost or (original if seat == self.header.featured_seat else None)
            self._charts = skater_charts(replay, seat, self.look, ghost)
            areas = side_by_side(self.dashboard_area, len(self._charts), GAP * self.unit)
            for chart, area in zip(self._charts, areas, strict=True):
                chart.draw_lines(self._backdrop, area, self.unit)

    def _draw_markings(self, surface: Surface, replay: Replay, time: float) -> None:
        surface.set_clip(self.ice_area)
        drawings = drawings_at(replay.header, time, on_video=False)
        draw_drawings(surface, self.canvases[0], self.unit, drawings)
        if self._legible:
            size = draw.size_to_fit(NO_FONT, 13 * self.unit, 0.95 * self.ice_area.width)
            extent = draw.text_width(NO_FONT, size) + size, 1.5 * size
            box = self.space.insist("no font", anchored(extent, self.ice_area, CORNERS[::-1]))
            draw.text(surface, NO_FONT, size, style.FINISH_LINE, center=box.center)
        surface.set_clip(None)
        lines = caption_lines(replay.header, time, self.look)
        draw_caption(surface, self._words_area, self.unit, lines)

    def announce(self, surface: Surface, headline: str, detail: str = "", size: float = 32) -> None:
        """Draw a banner where it hides no skater. `size` is the headline's, in px at 1280×720."""
        lines = [(headline, size, style.ACCENT), (detail, 17, style.TEXT)]
        first = "center" if self.look.shot == CameraView.RINK else "midtop"
        draw_announcement(surface, self.ice_area, self.space, self.unit, lines, first)

    def show_comment(self, surface: Surface, line: str, aside: str = "") -> None:
        """Draw a line of text in place of the commentary."""
        words = self._legible.text(line)
        draw_commentary(surface, self._words_area, self.unit, words, urgent=True, aside=aside)

    def show_lesson(self, surface: Surface, step: str, headline: str, detail: str) -> None:
        draw_lesson(surface, self._words_area, self.unit, step, headline, detail)

    def _draw_title(self, surface: Surface) -> None:
        header, unit = self.header, self.unit
        left, right = (MARGIN + 4) * unit, self._board_area.left - 10 * unit
        title = draw.text(surface, header.title, 26 * unit, bold=True, midleft=(left, 22 * unit))
        name = self._legible.text(header.name or (header.origin.title if header.origin else ""))
        beside = title.right + 12 * unit, 24 * unit
        draw.text(surface, name, 17 * unit, room=right - beside[0], midleft=beside)
        caption = provenance(header)
        if self.look.ghost:
            caption += self._legible.text(f" · Ghost: {self.look.ghost.name}")
        position = left, 47 * unit
        draw.fitted_text(surface, caption, 14 * unit, right - left, style.MUTED, midleft=position)
        area = self.standings_area
        brand = area.left + 4 * unit, 16 * unit
        draw.text(surface, "INSIDE LINE", 15 * unit, style.ACCENT, bold=True, midleft=brand)
        goal = "TO WIN" if header.places_raced_for == 1 else f"OF {goal_words(header).upper()}"
        heading = "FITNESS" if self.look.chances is None else f"FITNESS · CHANCE {goal}"
        heading = "YELLOW IS ON · BLUE IS NEXT" if header.relay else heading
        corner = area.right - 4 * unit, 17 * unit
        draw.heading(surface, heading, 11 * unit, midright=corner)

    def _draw_panels(self, replay: Replay, tick: int) -> None:
        surface, unit, look = self._backdrop, self.unit, self.look
        for area in (self.standings_area, self._bar_area, self._words_area):
            surface.fill(style.BACKGROUND, area)
        chances = shown_chances(look.chances, tick)
        StandingsPanel(surface, unit, replay, tick).draw(self.standings_area, look.seat, chances)
        if chances is not None:
            draw_chance_bar(surface, self._bar_area, unit, replay.header, chances)
        if self.dashboard_area.height and not self._charts:
            seats = self.header.human_seats or [self.header.featured_seat]
            areas = side_by_side(self.dashboard_area, len(seats), GAP * unit)
            for seat, area in zip(seats, areas, strict=True):
                draw_dashboard(surface, area, unit, replay, tick, seat, brief=len(seats) > 1)
        news, seat = headline_at(replay, tick), self.watched_seat
        line = self._legible.text(news or commentary_at(replay, tick))
        intention = intention_at(replay, tick, seat)
        aside = f"{replay.header.entries[seat].name}: {intention.full}" if intention else ""
        aside = "" if look.thinker else aside  # The cards say it.
        aside = qualifying_words(replay, tick) or exchange_words(replay, tick, seat) or aside
        draw_commentary(surface, self._words_area, unit, line, bool(news), aside)
