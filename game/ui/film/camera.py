"""Renders a replay to images with the window's own views, but without a window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame

from game.recordings.replay_file import AnyReplay
from game.settings.config import Display
from game.ui import style
from game.ui.film.ffmpeg import encoding, new_frame
from game.ui.views.look import DEFAULT_LOOK, Look
from game.ui.views.pair import PairView
from game.ui.views.pane import Pane
from game.ui.views.phone import PhoneView
from game.ui.views.race import RaceView
from game.ui.views.view import make_view


class Camera:
    def __init__(
        self, replay: AnyReplay, width: int, display: Display, look: Look = DEFAULT_LOOK
    ) -> None:
        self.replay, self.look, self.frame = replay, look, new_frame(width, look.upright)
        size = self.frame.size
        self.view = make_view(replay, size, style.scale_of(size), display, look)
        self.close_ups: list[tuple[float, float, int]] = []  # start and end in s, and the seat

    def render(self, time: float) -> pygame.Surface:
        view = self.view.pane if isinstance(self.view, PairView) else self.view
        if self.close_ups and isinstance(view, RaceView | Pane | PhoneView):
            seats = (seat for first, last, seat in self.close_ups if first <= time <= last)
            view.look = replace(view.look, focus=next(seats, None))
        self.view.draw(self.frame, self.replay, time)
        return self.frame

    def pixels(self, so_far: AnyReplay, time: float) -> np.ndarray:
        """Render the latest state of the same race, as an RGB array [row, column, colour]."""
        self.replay = so_far
        return np.ascontiguousarray(pygame.surfarray.array3d(self.render(time)).swapaxes(0, 1))

    def encode(
        self, times: list[float], rate: int, options: Sequence[str], out: Path
    ) -> Iterator[float]:
        with encoding(self.frame, rate, options, out) as add_frame:
            for n, time in enumerate(times, 1):
                self.render(time)
                add_frame()
                yield n / len(times)
