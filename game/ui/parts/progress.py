"""A screen that shows the progress of a background job. Esc cancels the job."""

from collections.abc import Callable
from typing import Generic, TypeVar

import pygame

from game.support.parallel import Progress
from game.ui.app import App
from game.ui.parts.base import BaseScreen
from game.ui.views.waiting import ABOUT, draw_waiting

Value = TypeVar("Value")


class ProgressScreen(BaseScreen, Generic[Value]):
    escape_caption = "Cancel"

    def __init__(
        self,
        app: App,
        headline: str,
        work: Callable[[Progress], Value],
        done: Callable[[Value], None],
        why_slow: str = ABOUT,
    ) -> None:
        super().__init__(app)
        self.headline, self.done, self.why_slow = headline, done, why_slow
        self.start_job(work, self._hand_over)

    def _hand_over(self, value: Value) -> None:
        self.app.back()
        self.done(value)

    def draw(self, surface: pygame.Surface) -> None:
        if job := self.job:
            progress = f"{job.fraction:.0%}" if job.fraction else ""
            stage, unit = self.app.stage, self.app.unit
            draw_waiting(surface, stage, unit, self.headline, job.waited, progress, self.why_slow)
