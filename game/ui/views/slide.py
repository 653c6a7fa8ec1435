"""Draws a slide of a team meeting: one segment of a clip, with its title and note in large text."""

from pygame import Rect, Surface

from game.meeting.segments import QUESTION, Segment
from game.ui import draw, style
from game.ui.fonts import legible_names
from game.ui.views.look import Look
from game.ui.views.overlays import caption_lines
from game.ui.views.pair import PairView
from game.video.player import Footage

TITLE, WORDS, SIDE = 62, 84, 14  # px at 1280×720


class Slide:
    def __init__(
        self,
        segment: Segment,
        clips: int,
        footage: Footage | None,
        size: tuple[int, int],
        trail: float,
        exporting: bool = False,
    ) -> None:
        self.segment, self.clips, self.area = segment, clips, Rect((0, 0), size)
        self.unit = unit = style.scale_of(size)
        self._legible = legible_names(segment.replay.header)
        seat, beside = segment.seat, segment.beside
        look = Look(seat, segment.camera, footage=footage, beside=beside, exporting=exporting)
        races = self.area.move_to(top=TITLE * unit, height=size[1] - (TITLE + WORDS) * unit)
        self._words = self.area.move_to(top=races.bottom, height=size[1] - races.bottom)
        self.view = PairView(segment.replay, races, unit, trail, look, notes=False)

    def draw(self, surface: Surface, time: float, hint: str = "") -> None:
        """Draw the slide. `hint` is a line of help for the presenter."""
        segment, unit, area = self.segment, self.unit, self.area
        surface.fill(style.BACKGROUND, area.move_to(height=self.view.area.top))
        self.view.draw_races(surface, segment.replay, time, segment.names)
        place = area.right - SIDE * unit, TITLE / 2 * unit
        count = f"{segment.number} of {self.clips}"
        taken = draw.text(surface, count, 22 * unit, style.MUTED, midright=place)
        if hint:
            beside = taken.left - 2 * SIDE * unit, place[1]
            taken = draw.text(surface, hint, 16 * unit, style.ACCENT, midright=beside)
        title, room = self._legible.text(segment.title), taken.left - 3 * SIDE * unit
        draw.fitted_text(surface, title, 38 * unit, room, bold=True, midleft=(10 * unit, place[1]))
        self._draw_words(surface, time)
        length = segment.end - segment.start
        done = (time - segment.start) / length if length > 0 else 1
        bar = area.move_to(width=done * area.width, height=4 * unit).move_to(bottom=area.bottom)
        surface.fill(style.PADDING, bar)

    def _draw_words(self, surface: Surface, time: float) -> None:
        segment, unit, band = self.segment, self.unit, self._words
        surface.fill(style.BACKGROUND, band)
        if segment.asks and time >= segment.end:
            draw.box(surface, style.ACCENT, band.inflate(-20 * unit, -14 * unit), 10 * unit)
            draw.text(surface, QUESTION, 46 * unit, style.INK, bold=True, center=band.center)
            return
        notes = [] if segment.asks else caption_lines(segment.replay.header, time, self.view.look)
        lines = [segment.note, *notes]
        shown = [self._legible.text(line) for line in lines if line]
        area = band.inflate(-20 * unit, -12 * unit)
        draw.paragraphs(surface, shown, 25 * unit, area, style.ACCENT, 0)
