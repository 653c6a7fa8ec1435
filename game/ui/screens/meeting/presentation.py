"""Presents a playlist on the full screen, with no buttons. A remote clicker can run all of it."""

from functools import partial

import pygame

from game.meeting.segments import Segment
from game.racing.branch import Branch
from game.racing.pilots import HUMAN
from game.recordings.markings import Drawing
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import BaseScreen, Hotkey, is_left_click
from game.ui.parts.dialogs import ask_choice
from game.ui.parts.labels import skaters_by_lane
from game.ui.parts.pen import Pen, Tool
from game.ui.playback import Playback
from game.ui.sound.effects import RATE
from game.ui.views.drawings import draw_drawings
from game.ui.views.slide import Slide
from game.ui.widgets import Shortcut
from game.video.player import Footage

# Clickers send different keys, including Enter, so all of these only go forward or back.
ALSO_FORWARD = pygame.K_RIGHT, pygame.K_DOWN, pygame.K_SPACE, pygame.K_RETURN
ALIASES = dict.fromkeys(ALSO_FORWARD, pygame.K_PAGEDOWN)
ALIASES |= {pygame.K_LEFT: pygame.K_PAGEUP, pygame.K_UP: pygame.K_PAGEUP}
ALIASES |= {pygame.K_PERIOD: pygame.K_b, pygame.K_BACKSPACE: pygame.K_DELETE}
BACK_WINDOW = 1.0  # s into a segment during which "back" goes to the previous segment
HINT = "→ plays and goes on · ? all keys · Esc ends"
ASKED_HINT = "→ shows what happened · T hands over the seat"
END_HINT = "That was the last clip. Esc ends."


class PresentationScreen(BaseScreen):
    escape_caption = "End"
    key_aliases = ALIASES

    def __init__(self, app: App, segments: list[Segment], number: int) -> None:
        """The presentation begins at the clip with this `number`."""
        super().__init__(app)
        self.segments, self.pen, self.playback = segments, Pen(Tool.LINE), Playback()
        self.footage: Footage | None = None
        self.hint = HINT
        self.blank = False
        self.was_full = app.window.is_full
        # with their canvas's index; they are not saved
        self.drawings: list[tuple[int, Drawing]] = []
        self._begin(next((n for n, each in enumerate(segments) if each.number >= number), 0))
        if not self.was_full:
            app.toggle_full_screen()

    @property
    def segment(self) -> Segment:
        return self.segments[self.index]

    @property
    def at_end(self) -> bool:
        return self.playback.time >= self.segment.end

    def _begin(self, index: int, playing: bool = False) -> None:
        self._stop_video()
        self.index = index
        self.drawings = []
        self.footage = self.segment.footage(RATE)
        self.playback.time, self.playback.speed = self.segment.start, self.segment.speed
        self.playback.paused = not playing

    def go_to(self, index: int, playing: bool = False) -> None:
        self._begin(max(index, 0), playing)
        self.lay_out()

    def lay_out(self) -> None:
        app, clips = self.app, self.segments[-1].number
        self.slide = Slide(self.segment, clips, self.footage, app.size, app.config.display.trail)
        view = self.slide.view
        self.canvases = [*view.canvases, *([view.other.canvas] if view.other else [])]

    def shortcuts(self) -> list[Shortcut]:
        return []

    def key_groups(self) -> dict[str, list[Shortcut]]:
        return {"Presenting": super().shortcuts()}

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_PAGEDOWN, "Play, pause, go on; or →", self.go_forward),
            Hotkey(pygame.K_PAGEUP, "Again, or back; or ←", self.go_back),
            Hotkey(pygame.K_TAB, "Skip to the next clip", self.skip),
            Hotkey(pygame.K_MINUS, "Slower", partial(self.playback.change_speed, -1)),
            Hotkey(pygame.K_EQUALS, "Faster", partial(self.playback.change_speed, 1)),
            Hotkey(pygame.K_t, "Hand over the seat", self.take_over),
            Hotkey(pygame.K_q, "Arrow, line, spotlight", self.next_tool),
            Hotkey(pygame.K_DELETE, "Wipe the drawings", lambda: self.drawings.clear()),
            Hotkey(pygame.K_b, "A black screen", self.toggle_blank),
        ]

    def press(self, key: int) -> None:
        self.hint = ""
        if self.blank:
            self.blank = False
        else:
            super().press(key)

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self.playback.paused = True

    def next_tool(self) -> None:
        self.hint = self.pen.next_tool()

    def go_forward(self) -> None:
        self.drawings = []
        if not self.at_end:
            self.playback.paused = not self.playback.paused
        elif self.index + 1 < len(self.segments):
            self.go_to(self.index + 1, self.segments[self.index + 1].continues)
        else:
            self.hint = END_HINT

    def go_back(self) -> None:
        since = self.playback.time - self.segment.start
        at_start = since <= 0 or (since < BACK_WINDOW and not self.playback.paused)
        self.go_to(self.index - 1 if at_start else self.index)

    def skip(self) -> None:
        later = (n for n, each in enumerate(self.segments) if each.number > self.segment.number)
        if (index := next(later, None)) is None:
            self.hint = END_HINT
        else:
            self.go_to(index)

    def take_over(self) -> None:
        """Race on from here as the clip's skater. If it has none, ask whose seat to take."""
        header = self.segment.replay.header
        if self.segment.seat is not None:
            self._race_as(header.lanes[self.segment.seat])
            return
        ask_choice(self.app, "Whose seat?", skaters_by_lane(header), self._race_as)

    def _race_as(self, lane: int) -> None:
        app, replay = self.app, self.segment.replay
        tick = replay.tick_at(self.playback.time)[0]
        branch = Branch.at(replay, tick, lane, HUMAN, app.config.play.assist)
        branch.check(app.config)
        self.push(routes.practice(app, branch))

    def pause(self) -> None:
        self.playback.paused = True

    def handle(self, event: pygame.Event) -> None:
        pen, time = self.pen, self.playback.time
        if is_left_click(event):
            pen.put_down(event.pos, self.canvases, self.slide.unit)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.press(pygame.K_PAGEUP)
        elif event.type == pygame.MOUSEMOTION and pen.is_down:
            pen.move(event.pos)
            if pen.drawing(time):
                self.playback.paused = True
        elif event.type == pygame.MOUSEBUTTONUP and pen.is_down:
            if (drawing := pen.lift(time)) and pen.canvas in self.canvases:
                self.drawings.append((self.canvases.index(pen.canvas), drawing))
            else:
                self.press(pygame.K_PAGEDOWN)
        super().handle(event)

    def update(self, seconds: float) -> None:
        playback, segment = self.playback, self.segment
        if self.at_end or playback.paused or (self.footage and self.footage.player.is_lagging):
            return
        before = playback.time
        playback.advance(seconds)
        playback.time = min(playback.time, segment.end)
        self.app.speaker.play_along(segment.replay, self.footage, before, playback)

    def _stop_video(self) -> None:
        if self.footage:
            self.footage.player.release()

    def leave(self) -> None:
        self._stop_video()
        if self.app.window.is_full and not self.was_full:
            self.app.toggle_full_screen()

    def draw(self, surface: pygame.Surface) -> None:
        if self.blank:
            surface.fill("black")
            return
        slide, time = self.slide, self.playback.time
        hint = self.hint or (ASKED_HINT if self.segment.asks and self.at_end else "")
        if not hint and self.playback.speed != self.segment.speed:
            hint = f"{self.playback.speed:g}× speed"
        slide.draw(surface, time, hint)
        for n, canvas in enumerate(self.canvases):
            draw_drawings(surface, canvas, slide.unit, (d for on, d in self.drawings if on == n))
        self.pen.draw(surface, time)
