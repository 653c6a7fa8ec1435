"""Draws a race beside its video or a second race. In a meeting it may also show one race alone."""

from dataclasses import replace

from pygame import Rect, Surface

from game.recordings.annotations import drawings_at
from game.recordings.replay import Replay
from game.ui import draw, style
from game.ui.views.banners import draw_announcement
from game.ui.views.drawings import Canvas, draw_drawings
from game.ui.views.footage import FootageView
from game.ui.views.look import Look
from game.ui.views.overlays import caption_height, caption_lines, draw_caption
from game.ui.views.pane import Pane
from game.video.player import Footage

MARGIN, GAP, CAPTION_HEIGHT = 10, 14, 26  # px at 1280×720
WIDEST_VIDEO = 0.6  # the fraction of the picture's width that a video may take


class PairView:
    def __init__(
        self, replay: Replay, area: Rect, unit: float, trail: float, look: Look, notes: bool = True
    ) -> None:
        """Without `notes`, no room is kept for them."""
        self.area, self.unit, self.look = area, unit, look
        free, gap = area.inflate(-2 * MARGIN * unit, -MARGIN * unit), GAP * unit
        self._notes = free.move_to(
            height=notes * caption_height(replay.header, look, free.width, unit)
        )
        self._notes.bottom = free.bottom
        free.height -= round(self._notes.height + bool(self._notes.height) * gap / 2)
        self.other: Pane | None = None
        self.footage: FootageView | None = None
        if beside := look.beside:
            free.width = round((free.width - gap) / 2)
            free.height = round(free.height - CAPTION_HEIGHT * unit)
            right = free.move(free.width + gap, 0)
            self.other = Pane(beside.replay, right, unit, trail, Look(beside.seat, look.shot))
        elif look.footage:
            video = look.footage.player.video
            width = min(free.height * video.size[0] / video.size[1], WIDEST_VIDEO * free.width)
            self.footage = FootageView(video, free.move_to(width=width), unit)
            free = free.move_to(left=free.left + width + gap, width=free.width - width - gap)
        seat = look.seat if look.seat is not None or not beside else replay.header.featured_seat
        self.pane = Pane(replay, free, unit, trail, replace(look, seat=seat))
        self.canvases = [self.pane.canvas]
        if self.footage:
            self.canvases.append(Canvas(self.footage.area, self.footage))

    def draw(self, surface: Surface, replay: Replay, time: float) -> None:
        self.draw_races(surface, replay, time)
        lines = caption_lines(replay.header, time, self.look)
        draw_caption(surface, self._notes, self.unit, lines)

    def draw_races(
        self, surface: Surface, replay: Replay, time: float, names: tuple[str, str] = ("", "")
    ) -> None:
        """Draw the races and the video, without the notes."""
        surface.fill(style.BACKGROUND, self.area)
        self.pane.draw(surface, replay, time, names[0])
        if self.other and (beside := self.look.beside):
            other_time = beside.time_for(replay, self.pane.seat, time)
            self.other.draw(surface, beside.replay, other_time, names[1])
            place = self.area.centerx, self.pane.area.bottom + (CAPTION_HEIGHT / 2 + 2) * self.unit
            words = self._alignment_text(replay, time, other_time)
            draw.text(surface, words, 17 * self.unit, style.ACCENT, bold=True, center=place)
        elif self.footage and self.look.footage:
            self._draw_footage(surface, self.footage, self.look.footage, time)
            drawings = drawings_at(replay.header, time, on_video=True)
            draw_drawings(surface, self.canvases[1], self.unit, drawings)

    def _alignment_text(self, replay: Replay, time: float, other_time: float) -> str:
        beside = self.look.beside
        if not (beside and beside.by_place):
            return "In step by the clock"
        words, header = "In step by the place on the track", beside.replay.header
        if header.distance != replay.header.distance:
            return f"{words}, counted back from the finish"
        result = replay.header.result_of(self.pane.seat)
        finished = result is not None and result.time is not None and time > result.time
        if other_time >= beside.replay.duration and not finished:
            return "The skater on the right did not come this far"
        if finished or abs(other_time - time) < 0.005:
            return words
        estimated = header.from_splits(beside.seat) or replay.header.from_splits(self.pane.seat)
        seconds = abs(other_time - time)
        gap = f"about {seconds:.1f}" if estimated else f"{seconds:.2f}"
        return f"{words}: on the right, {gap} s {'later' if other_time > time else 'sooner'} here"

    def _draw_footage(
        self, surface: Surface, view: FootageView, footage: Footage, time: float
    ) -> None:
        player, at = footage.player, footage.gun + time
        picture = player.exact_picture(at) if self.look.exporting else player.picture(at)
        if not footage.covers(time):
            view.draw(surface, None, "The video has ended")
        elif player.fault:
            view.draw(surface, None, "The video cannot be read here")
        else:
            view.draw(surface, picture)

    def seat_at(self, point: tuple[int, int], replay: Replay, time: float) -> int | None:
        return self.pane.seat_at(point, replay, time)

    def announce(self, surface: Surface, headline: str, detail: str = "") -> None:
        lines = [(headline, 32.0, style.ACCENT), (detail, 17.0, style.TEXT)]
        draw_announcement(surface, self.pane.ice.area, self.pane.space, self.unit, lines)
