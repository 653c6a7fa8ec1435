"""Long work in the background, with its progress. Esc cancels it."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Generic, TypeVar

import pygame

from game.support.parallel import Progress
from game.ui.app import App
from game.ui.background import in_background
from game.ui.parts.base import BaseScreen
from game.ui.views.waiting import draw_waiting

Value = TypeVar("Value")


class WorkingScreen(BaseScreen, Generic[Value]):
    way_out, waits_for_work = "Cancel", True

    def __init__(
        self,
        app: App,
        headline: str,
        job: Callable[[Progress], Value],
        done: Callable[[Value], None],
    ) -> None:
        super().__init__(app)
        self.headline, self.done, self.share, self.left = headline, done, 0.0, False
        self.waited = 0.0  # s
        self.preparing = in_background(lambda: job(self._report))

    def _report(self, share: float) -> None:
        if self.left:
            raise CancelledError
        self.share = share

    def update(self, seconds: float) -> None:
        self.waited += seconds
        if self.preparing.done():
            self.app.back()
            self.done(self.preparing.result())

    def leave(self) -> None:
        self.left = True
        self.preparing.cancel()

    def draw(self, surface: pygame.Surface) -> None:
        draw_waiting(
            surface,
            self.app.stage,
            self.app.unit,
            self.headline,
            self.waited,
            f"{self.share:.0%}" if self.share else "",
        )
