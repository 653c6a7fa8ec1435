"""An export under way. It is no background job: fonts can be drawn by only one thread."""

import time
from collections.abc import Generator
from pathlib import Path

import pygame

from game.ui import style

SLICE = 0.04  # s of each frame that go to it


class Exporting:
    def __init__(self, out: Path, steps: Generator[float, None, None]) -> None:
        self.out, self.steps = out, steps
        self.share = 0.0  # done

    def write_some(self) -> bool:
        """Whether there is more to write."""
        deadline = time.perf_counter() + SLICE
        for share in self.steps:
            self.share = share
            if time.perf_counter() > deadline:
                return True
        return False

    def cancel(self) -> None:
        self.steps.close()

    def draw(self, surface: pygame.Surface, over: pygame.Rect, unit: float) -> None:
        box = pygame.Rect(0, 0, 460 * unit, 110 * unit).move_to(center=over.center)
        style.draw_box(surface, style.PADDING, box, 12 * unit)
        text = f"Writing the {self.out.suffix[1:].upper()}: {self.share:.0%}. Esc cancels."
        style.write(surface, text, 20 * unit, bold=True, center=(box.centerx, box.top + 36 * unit))
        bar = pygame.Rect(box.left + 30 * unit, box.top + 68 * unit, 400 * unit, 12 * unit)
        style.draw_bar(surface, bar, self.share, style.ACCENT)
