"""Draws one skater's race upright, in text that can be read on a phone."""

from dataclasses import replace

from pygame import Rect, Surface

from game.coaching.result_words import why_words
from game.recordings.annotations import NOTE_SHOWN, drawings_at, notes_for
from game.recordings.captions import provenance
from game.recordings.ghost import original_of
from game.recordings.replay import Replay
from game.settings.camera_view import CameraView
from game.sport.words import facts_text
from game.ui import draw, style
from game.ui.fonts import legible_names
from game.ui.views.drawings import Canvas, draw_drawings
from game.ui.views.edge_arrows import draw_edge_arrows
from game.ui.views.ice import IceView
from game.ui.views.lap_board import draw_lap_board
from game.ui.views.look import Look
from game.ui.views.name_tags import draw_rings, draw_tags, tags_at
from game.ui.views.overlays import draw_ghost
from game.ui.views.overview import Overview
from game.ui.views.pane import draw_short_standings
from game.ui.views.poses import poses_at
from game.ui.views.slipstreams import draw_slipstreams
from game.ui.views.space import Space
from game.ui.views.thinking import Thinking

# Sizes in px for a 720×1280 film. A phone shows it at about half that size.
WIDTH, MARGIN, TEXT = 720, 12, 31
BOARD, ICE, PANELS, WORDS = (92, 64), (164, 520), (692, 264), (964, 246)  # each a top and a height
OVAL = 240  # the width of the inset
ZOOM, TAGS = 1.15, 1.5  # of the ice, and of the name tags on it


class PhoneView:
    def __init__(self, replay: Replay, size: tuple[int, int], trail: float, look: Look) -> None:
        header, self.trail, self.look = replay.header, trail, look
        self.unit = unit = size[0] / WIDTH
        self.seat = header.featured_seat if look.seat is None else look.seat
        self._legible, self._ghost = legible_names(header), look.ghost or original_of(replay)
        self._why, self._notes = why_words(header, self.seat), notes_for(header, self.seat)
        self.ice = IceView(header, self._strip(*ICE), ZOOM * unit, CameraView.FOLLOW)
        self.canvas, self.space = Canvas(self.ice.area, self.ice.camera, self.ice.skaters), Space()
        panels = self._strip(*PANELS)
        oval = panels.move_to(width=OVAL * unit, height=OVAL * unit / 1.95)
        self._overview = Overview(header, oval.move_to(midright=panels.midright), unit)
        self._standings = panels.move_to(width=panels.width - oval.width - 8 * unit)
        self._backdrop, self._drawn = Surface(size), -1
        self._backdrop.fill(style.BACKGROUND)
        self._draw_heading(replay)
        self._thinking = Thinking("", "")

    def _strip(self, top: float, height: float) -> Rect:
        return Rect([side * self.unit for side in (MARGIN, top, WIDTH - 2 * MARGIN, height)])

    def _draw_heading(self, replay: Replay) -> None:
        header, unit, surface = replay.header, self.unit, self._backdrop
        name, area = self._legible.name(header.entries[self.seat]), self._strip(8, 46)
        title = f"{name} · {header.title}"
        draw.fitted_text(surface, title, 38 * unit, area.width, bold=True, midleft=area.midleft)
        which = header.name or (facts_text(header.origin.facts) if header.origin else "")
        stage = header.origin.facts.round if header.origin else ""
        if draw.text_width(which, 19 * unit) > area.width and stage:
            which = " · ".join(filter(None, (stage, str(header.race.facts.date or ""))))
        place = self._strip(54, 32).midleft
        words = self._legible.text(which)
        draw.fitted_text(surface, words, 26 * unit, area.width, style.MUTED, midleft=place)
        draw.paragraphs(
            surface, [provenance(header)], 22 * unit, self._strip(1216, 58), style.MUTED
        )

    def words_at(self, time: float) -> tuple[str, bool]:
        """Return the text under the ice, and whether it is a note. Otherwise it is the `why`."""
        notes = [note.text for note in self._notes if -0.06 < time - note.time < NOTE_SHOWN]
        return self._legible.text("\n".join(notes) or self._why), bool(notes)

    def draw(self, surface: Surface, replay: Replay, time: float) -> None:
        replay = replace(replay, header=self._legible.header(replay.header))
        tick, unit, ice, seat = replay.tick_at(time)[0], self.unit, self.ice, self.seat
        if tick != self._drawn:
            self._draw_panels(replay, tick, time)
            self._drawn = tick
        surface.blit(self._backdrop, (0, 0))
        board = self._strip(*BOARD).inflate(-250 * unit, 0)
        draw_lap_board(surface, board, board.width / 340, replay, time)
        ice.aim(poses_at(replay, time), seat, self.look.focus)
        surface.set_clip(ice.area)
        ice.draw_ice(surface)
        draw_slipstreams(surface, ice, replay, time)
        self._thinking.draw_lines(surface, ice, TAGS * unit, seat, time)
        tags = tags_at(replay, tick, seat)
        draw_rings(surface, ice, unit, tags)
        ice.draw_skaters(surface, replay, time, self.trail)
        if self._ghost:
            draw_ghost(surface, ice.camera, unit, self._ghost, time)
        self.space.clear()
        self.space.skaters += (box.clip(ice.area) for box in ice.boxes.values())
        draw_edge_arrows(surface, ice, self.space, TAGS * unit)
        draw_tags(surface, ice, self.space, TAGS * unit, tags)
        draw_drawings(surface, self.canvas, unit, drawings_at(replay.header, time, on_video=False))
        surface.set_clip(None)
        self._overview.draw(surface, ice)

    def _draw_panels(self, replay: Replay, tick: int, time: float) -> None:
        surface, unit, area = self._backdrop, self.unit, self._strip(*WORDS)
        surface.fill(style.BACKGROUND, self._standings)
        draw_short_standings(surface, self._standings, 24 * unit, replay, tick, self.seat)
        words, is_a_note = self.words_at(time)
        if self.look.thinker:
            thought = self.look.thinker.thought_at(replay, tick, self.seat)
            self._thinking = Thinking.of(replay, tick, self.seat, thought)
            if self._thinking.options and not is_a_note:
                words = "\n".join([f"{self._thinking.about}:", *self._thinking.option_lines])
        surface.fill(style.BACKGROUND, area)
        draw.box(surface, style.PADDING if is_a_note else style.PANEL, area, 14 * unit)
        inner, texts = area.inflate(-36 * unit, -28 * unit), ["Your coach:"] * is_a_note + [words]
        draw.paragraphs(surface, texts, TEXT * unit, inner, gap=0.1)

    def announce(self, surface: Surface, headline: str, detail: str = "") -> None:
        """A film has no announcements."""
