"""The controls that replays and videos share: play, pause, step, skip, speed and the timeline."""

from abc import abstractmethod
from functools import partial

import pygame

from game.ui.app import App
from game.ui.parts.base import BaseScreen, is_left_click
from game.ui.playback import Playback
from game.ui.widgets import Command

SKIPS = {"rewind": -1.0, "skip": 1.0}  # s for one press of the key


class PlayerScreen(BaseScreen):
    duration: float  # s
    timeline: pygame.Rect
    timeline_top: int  # A press of the mouse between here and the key bar drags the timeline.

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.playback = Playback()
        self.dragging = False
        self.commands: dict[str, Command] = {  # by the name that config.yaml binds to keys
            "play": self.play_or_pause,
            "pause": self.play_or_pause,
            "slower": partial(self.playback.change_speed, -1),
            "faster": partial(self.playback.change_speed, 1),
            "step_back": partial(self.step, -1),
            "step_on": partial(self.step, 1),
        }
        self.commands |= {name: partial(self.skip, seconds) for name, seconds in SKIPS.items()}

    @abstractmethod
    def play_or_pause(self) -> None: ...

    @abstractmethod
    def step(self, steps: int, /) -> None: ...

    def perform(self, action: str) -> None:
        if action in self.commands:
            self.commands[action]()

    def seek(self, time: float) -> None:
        self.playback.time = pygame.math.clamp(time, 0.0, self.duration)

    def skip(self, seconds: float) -> None:
        self.seek(self.playback.time + seconds)

    def handle(self, event: pygame.Event) -> None:
        if is_left_click(event):
            self.dragging = self.timeline_top <= event.pos[1] < self.app.stage.bottom
        elif event.type == pygame.MOUSEBUTTONUP:
            self.dragging = False
        if self.dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.seek((event.pos[0] - self.timeline.left) / self.timeline.width * self.duration)
        super().handle(event)
