"""Shows an export's progress. It runs on the main thread, since only one thread may use fonts."""

import time
from collections.abc import Generator
from pathlib import Path

import pygame

from game.support.errors import UserError
from game.ui import draw, style
from game.ui.app import App
from game.ui.parts.base import BaseScreen

SLICE = 0.04  # s of each frame that are spent on the export


class ExportScreen(BaseScreen):
    escape_caption = "Cancel"

    def __init__(
        self,
        app: App,
        out: Path,
        steps: Generator[float, None, None],
        remark: str = "",
        what: str = "",
    ) -> None:
        """`remark` is added to the message that says where the file was saved. `what` is being
        written, if `out` is a folder."""
        super().__init__(app)
        self.out, self.steps, self.remark = out, steps, remark
        self.what = what or out.suffix[1:].upper()
        self.share = 0.0  # the fraction that is done
        self.behind = app.screenshot()

    def update(self, seconds: float) -> None:
        deadline = time.perf_counter() + SLICE
        try:
            for share in self.steps:
                self.share = share
                if time.perf_counter() > deadline:
                    return
        except UserError:
            self.app.back()
            raise
        self.app.back()
        self.app.notify(f"Saved {self.out}{self.remark}")

    def open(self, path: Path) -> None:
        raise UserError("Wait for the export to end, or cancel it with Esc.")

    def escape(self) -> None:
        super().escape()
        self.app.notify("Export cancelled")

    def leave(self) -> None:
        self.steps.close()

    def draw(self, surface: pygame.Surface) -> None:
        unit, stage = self.app.unit, self.app.stage
        surface.fill(style.BACKGROUND)
        surface.blit(self.behind, (0, 0), stage)
        box = pygame.Rect(0, 0, 460 * unit, 110 * unit).move_to(center=stage.center)
        draw.box(surface, style.PADDING, box, 12 * unit)
        text = f"Writing the {self.what}: {self.share:.0%}. Esc cancels."
        draw.text(surface, text, 20 * unit, bold=True, center=(box.centerx, box.top + 36 * unit))
        bar = pygame.Rect(box.left + 30 * unit, box.top + 68 * unit, 400 * unit, 12 * unit)
        draw.bar(surface, bar, self.share, style.ACCENT)
