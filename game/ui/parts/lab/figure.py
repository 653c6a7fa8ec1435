"""Shows a matplotlib figure of lab results, with a caption."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame

from game.support import paths
from game.support.files import free_name, slug
from game.ui import draw, style
from game.ui.app import App
from game.ui.parts.base import BaseScreen, Hotkey
from game.ui.parts.dialogs import write_with_progress

if TYPE_CHECKING:
    from game.reports.figures import Drawing

SIDE, TOP, FOOT = 40, 76, 84  # px at 1280×720


def write_pdf(app: App, name: str, write: Callable[[Path], None]) -> None:
    """Write a report beside the profiles and not among the exports, since its data is private."""
    out = free_name(paths.ATHLETES / "reports", slug(name)[:50], ".pdf")
    write_with_progress(app, "Writing the report", partial(write, out), f"Wrote {out}")


class FigureScreen(BaseScreen):
    def __init__(
        self, app: App, title: str, words: str, drawing: Drawing, hotkeys: list[Hotkey]
    ) -> None:
        super().__init__(app)
        self.title, self.words, self.drawing, self._hotkeys = title, words, drawing, hotkeys
        self.area, self.picture = pygame.Rect(), pygame.Surface((0, 0))

    def hotkeys(self) -> list[Hotkey]:
        return self._hotkeys

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        size = stage.width - 2 * SIDE * unit, stage.height - (TOP + FOOT) * unit
        self.area = pygame.Rect((SIDE * unit, TOP * unit), size)

    def update(self, seconds: float) -> None:
        if self.job is None and self.picture.size != self.area.size:
            size = self.area.size
            self.start_job(lambda _: self._pixels(size), partial(self._show, size))

    def _pixels(self, size: tuple[int, int]) -> np.ndarray:
        from game.reports.figures import pixels_of

        return pixels_of(self.drawing, size)

    def _show(self, size: tuple[int, int], pixels: np.ndarray) -> None:
        image = pygame.image.frombuffer(pixels.tobytes(), pixels.shape[1::-1], "RGBA")
        self.picture = pygame.transform.smoothscale(image, size)

    def draw(self, surface: pygame.Surface) -> None:
        area, unit = self.area, self.app.unit
        surface.fill(style.BACKGROUND)
        position = area.left, 40 * unit
        draw.text(surface, self.title, 34 * unit, bold=True, room=area.width, midleft=position)
        if self.job:
            draw.text(surface, "Drawing…", 22 * unit, style.MUTED, center=area.center)
        else:
            surface.blit(self.picture, area)
        below = pygame.Rect(area.left, area.bottom + 10 * unit, area.width, (FOOT - 12) * unit)
        draw.paragraph(surface, self.words, 16 * unit, below)
