"""Draws the full picture of a road race at one moment, for live races, replays and exports."""

import pygame
from pygame import Rect, Surface

from game.coaching.road_energy import race_words
from game.recordings.road_replay import RoadHeader, RoadReplay
from game.road.rules import SEATS
from game.sport.words import counted
from game.ui import draw, style
from game.ui.views.road_panels import draw_energy, draw_energy_chart, draw_images
from game.ui.views.road_surface import RoadMap, draw_bike, draw_riders, draw_road

MARGIN, HEADER, PANELS, ENERGY = 12, 72, 212, 380  # px at 1280×720
# each column's right edge
RESULT_COLUMNS = {"ROW": 400, "SPRINTS": 490, "REGAINED": 600, "ENERGY LEFT": 730}


class RoadView:
    def __init__(
        self, header: RoadHeader, size: tuple[int, int], unit: float, images_shown: bool = False
    ) -> None:
        self.header, self.unit, self.images_shown = header, unit, images_shown
        margin, (width, height) = MARGIN * unit, size
        self.area, below = Rect((0, 0), size), height - margin - PANELS * unit
        corner = margin, HEADER * unit
        tarmac = Rect(corner, (width - 2 * margin, below - margin - HEADER * unit))
        self.road = RoadMap(header.rules, tarmac)
        each = (PANELS * unit - margin) / 2
        self.energy_areas = [
            Rect(margin, below + seat * (each + margin), ENERGY * unit, each) for seat in SEATS
        ]
        left = ENERGY * unit + 2 * margin
        self.panel = Rect(left, below, width - margin - left, PANELS * unit)
        self.board = Rect(0, 8 * unit, 400 * unit, (HEADER - 16) * unit)
        self.board.centerx = round(width / 2 + 70 * unit)

        self._backdrop = Surface(size)
        self._backdrop.fill(style.BACKGROUND)
        draw_road(self._backdrop, self.road)
        self._draw_title(self._backdrop)

    def draw(self, surface: Surface, replay: RoadReplay, time: float) -> None:
        turns, unit = replay.turns_at(time), self.unit
        turn, replay = round(turns), replay.as_seen()
        surface.blit(self._backdrop, (0, 0))
        draw_riders(surface, self.road, replay, turns)
        for seat, area in enumerate(self.energy_areas):
            draw_energy(surface, area, unit, replay, turn, seat)
        draw_panel = draw_images if self.images_shown else draw_energy_chart
        draw_panel(surface, self.panel, unit, replay, turn)
        to_go = self.header.rules.finish - replay.states["row"][turn].max()
        running = f"Turn {turn} · {counted(to_go, 'row')} to go"
        text = running if to_go > 0 else replay.header.verdict
        draw.box(surface, style.PANEL, self.board, 8 * unit)
        colour, room = style.TEXT if to_go > 0 else style.ACCENT, self.board.width - 16 * unit
        draw.text(surface, text, 21 * unit, colour, bold=True, room=room, center=self.board.center)

    def announce(self, surface: Surface, headline: str, detail: str = "") -> None:
        lines = [(text, size) for text, size in ((headline, 34), (detail, 18)) if text]
        if not lines:
            return
        unit = self.unit
        width = max(draw.render_paragraph(text, size * unit, 0).width for text, size in lines)
        height = 16 + sum(1.4 * size for _, size in lines)
        box = Rect(0, 0, width + 60 * unit, height * unit)
        box.midtop = self.road.area.centerx, self.road.area.top + round(24 * unit)
        draw.box(surface, style.PANEL, box, 10 * unit)
        y = box.top + 8 * unit
        for text, size in lines:
            draw.text(surface, text, size * unit, center=(box.centerx, y + 0.7 * size * unit))
            y += 1.4 * size * unit

    def draw_result(self, surface: Surface, replay: RoadReplay) -> None:
        unit, header = self.unit, replay.header
        board = Rect(0, 0, 760 * unit, 350 * unit).move_to(center=self.road.area.center)
        surface.fill((110, 110, 110), self.road.area, pygame.BLEND_MULT)
        draw.box(surface, style.PANEL, board, 12 * unit)

        def at(x: float, y: float) -> tuple[float, float]:
            return board.left + x * unit, board.top + y * unit

        draw.text(
            surface, header.verdict, 28 * unit, bold=True, room=600 * unit, midleft=at(24, 38)
        )
        if header.hinted:
            draw.text(surface, "with hints", 15 * unit, style.MUTED, midright=at(730, 40))
        for heading, right in RESULT_COLUMNS.items():
            draw.heading(surface, heading, 13 * unit, midright=at(right, 92))
        for seat, entry in enumerate(header.entries):
            states, y = replay.states[:, seat], 134 + 58 * seat
            draw_bike(surface, seat, at(52, y), 44 * unit, sprinting=False)
            draw.text(surface, entry.name, 22 * unit, bold=True, room=240 * unit, midleft=at(96, y))
            sprints = replay.sprinted(seat).sum()
            figures = states["row"][-1], sprints, states["regained"].sum(), states["energy"][-1]
            for figure, right in zip(figures, RESULT_COLUMNS.values(), strict=True):
                draw.text(surface, str(figure), 22 * unit, midright=at(right, y))
        story = Rect(at(24, 232), (712 * unit, 106 * unit))
        draw.paragraphs(
            surface, [race_words(replay.as_seen(), seat) for seat in SEATS], 16 * unit, story
        )

    def _draw_title(self, surface: Surface) -> None:
        unit, duel = self.unit, self.header.rules.duel
        left = (MARGIN + 6) * unit
        title = "Road duel" if duel else "Road race"
        draw.text(surface, title, 28 * unit, bold=True, midleft=(left, 26 * unit))
        about = "Both riders draft" if duel else "Only rider 1 drafts"
        caption = f"Simulated · {about} · seed {self.header.seed}"
        room = self.board.left - left - 8 * unit
        draw.text(surface, caption, 14 * unit, style.MUTED, room=room, midleft=(left, 54 * unit))
        brand = self.area.right - left, 24 * unit
        draw.text(surface, "INSIDE LINE", 17 * unit, style.ACCENT, bold=True, midright=brand)
