"""The base class of screens that play a video, slow it down and step through its frames."""

from abc import abstractmethod
from functools import partial

import pygame

from game.sport.words import clock_text
from game.ui import draw, style
from game.ui.app import App
from game.ui.parts.player import PlayerScreen
from game.ui.sound.effects import RATE
from game.ui.views.footage import FootageView
from game.ui.views.video_strip import Mark, draw_sound_strip, draw_video_timeline
from game.ui.widgets import Shortcut
from game.video.player import Player
from game.video.video import Video

MARGIN, HEADING, PANEL, FOOT = 12, 46, 310, 92  # px at 1280×720
JUMPS = {pygame.K_PAGEUP: -10.0, pygame.K_PAGEDOWN: 10.0}  # s
JUMPS |= {pygame.K_HOME: -1e9, pygame.K_END: 1e9}
CAPTIONS = {"play": "Play, pause", "step_back": "A frame back", "step_on": "A frame on"}
CAPTIONS |= {"rewind": "A second back", "skip": "A second on"}
CAPTIONS |= {"slower": "Slower", "faster": "Faster", "mute": "Sound off, on"}
REPEATING = "step_back", "step_on", "rewind", "skip"


class VideoPlayerScreen(PlayerScreen):
    repeats_keys, footer_height = True, FOOT

    def __init__(self, app: App, video: Video, time: float) -> None:
        super().__init__(app)
        self.video, self.duration = video, video.duration
        self.player = Player(video, RATE)
        self.commands["mute"] = app.toggle_mute
        self._reported_fault: Exception | None = None
        self.pause_at(time)

    @abstractmethod
    def marks(self) -> list[Mark]: ...

    @abstractmethod
    def draw_panel(self, surface: pygame.Surface, area: pygame.Rect) -> None: ...

    def heading(self) -> str:
        slowed = " · slow motion, at real speed" if self.video.slowed > 1 else ""
        return f"{self.video.path.name}{slowed}"

    def gun_instructions(self, then: str) -> list[str]:
        peak = " Without one, it is the sudden peak in the sound under the picture."
        cue = f"Look for the flash.{peak if self.video.has_sound else ''}"
        return [f"Go to the frame of the gun, and press {then}", cue]

    @property
    def frame_time(self) -> float:
        """The time in s of the current frame. During playback, that is the frame on screen."""
        shown, frame = self.player.shown, self.video.frame_at(self.playback.time)
        frame = shown.frame if shown and not self.playback.paused else frame
        return round(float(self.video.times[frame]), 4)

    def lay_out(self) -> None:
        unit = self.app.unit
        inner = self.app.stage.inflate(-2 * MARGIN * unit, 0)
        main = inner.move_to(top=HEADING * unit, height=inner.height - (HEADING + FOOT) * unit)
        self.panel = main.move_to(width=PANEL * unit).move_to(right=main.right)
        self.video_area = main.move_to(width=main.width - (PANEL + MARGIN) * unit)
        self.view = FootageView(self.video, self.video_area, unit)
        self.sound_strip = inner.move_to(top=main.bottom + 8 * unit, height=48 * unit)
        self.timeline = inner.move_to(top=self.sound_strip.bottom + 14 * unit, height=10 * unit)
        self.timeline.width -= round(70 * unit)
        self.timeline_top = self.sound_strip.bottom

    def playback_shortcuts(self) -> list[Shortcut]:
        label = self.app.keys.label
        frames = f"{label('step_back')} {label('step_on')}  A frame", partial(self.step, 1)
        return [*self.bound_shortcuts({"play": "Play, pause"}, self.perform), frames]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        jumps = [self.key_shortcut("PgUp", "Ten seconds back", pygame.K_PAGEUP)]
        jumps += [self.key_shortcut("PgDn", "Ten seconds on", pygame.K_PAGEDOWN)]
        jumps += [self.key_shortcut("Home", "The beginning", pygame.K_HOME)]
        return {"Playback": [*self.bound_shortcuts(CAPTIONS, self.perform), *jumps]}

    def accepts_repeats(self, key: int) -> bool:
        return key in JUMPS or self.app.keys.in_replay.get(key) in REPEATING

    def press(self, key: int) -> None:
        if (action := self.app.keys.in_replay.get(key, "")) in self.commands:
            self.perform(action)
        elif key in JUMPS:
            self.skip(JUMPS[key])
        else:
            super().press(key)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.step(-event.y)
        super().handle(event)

    def pause(self) -> None:
        self.playback.paused, self.dragging = True, False
        self.player.release()

    def leave(self) -> None:
        self.player.release()

    def pause_at(self, time: float) -> None:
        self.playback.paused = True
        self.seek(time)

    def step(self, frames: int) -> None:
        self.pause_at(self.video.stepped(self.frame_time, frames))

    def play_or_pause(self) -> None:
        if not self.playback.paused:
            self.pause_at(self.frame_time)
            return
        self.playback.paused = False
        self.seek(self.playback.time if self.playback.time < self.video.duration else 0)

    def update(self, seconds: float) -> None:
        if not (self.dragging or self.player.is_lagging):
            self.playback.advance(seconds)
            self.app.speaker.play_video(self.player.sound, self.playback)
        if self.playback.time >= self.video.duration:
            self.pause_at(self.video.duration)
        if (fault := self.player.fault) and not self._reported_fault:
            self.playback.paused = True
            self.app.notify(str(fault), error=True)
        self._reported_fault = fault

    def draw(self, surface: pygame.Surface) -> None:
        unit, video, marks = self.app.unit, self.video, self.marks()
        surface.fill(style.BACKGROUND)
        picture, time = self.player.picture(self.playback.time), self.frame_time
        if self.player.fault:
            self.view.draw(surface, None, "The video cannot be read here")
        else:
            self.view.draw(surface, picture)
        y = HEADING / 2 * unit
        draw.digits(surface, clock_text(time, 3), 24 * unit, (self.video_area.right - 20 * unit, y))
        about = filter(None, (self.playback.status, f"frame {video.frame_at(time) + 1}"))
        place = self.video_area.right - 160 * unit, y
        taken = draw.text(surface, " · ".join(about), 15 * unit, style.MUTED, midright=place)
        room, place = taken.left - self.video_area.left - 16 * unit, (self.video_area.left, y)
        draw.text(surface, self.heading(), 20 * unit, bold=True, room=room, midleft=place)
        draw_sound_strip(surface, self.sound_strip, unit, self.player, time, marks)
        draw_video_timeline(surface, self.timeline, unit, video.duration, self.playback.time, marks)
        self.draw_panel(surface, self.panel)
