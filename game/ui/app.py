"""The window: a stack of scenes, of which the top one gets the input and draws."""

from __future__ import annotations

import os
import sys
import time
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game import paths
from game.config import Config
from game.errors import UserError
from game.records.lineup import PilotLoader
from game.records.road.lineup import RiderLoader
from game.ui import style, widgets
from game.ui.keys import KeyTable

if TYPE_CHECKING:
    from game.ui.scenes.scene import Scene

LONGEST_FRAME = 1.0  # s; after a longer stall, such as a laptop's sleep, the race does not catch up
NOTICE_TIME, ERROR_TIME = 5.0, 10.0  # s


class App:
    def __init__(
        self,
        config: Config,
        load_pilot: PilotLoader,
        load_rider: RiderLoader,
        replays: Path | None = None,
    ) -> None:
        self.config, self.load_pilot, self.load_rider = config, load_pilot, load_rider
        self.replays = replays or paths.REPLAYS
        self.screen = _open_window((config.display.width, config.display.height))
        self.keys = KeyTable(config.keys)
        self.scenes: list[Scene] = []
        self.notice, self.notice_is_error, self._notice_left = "", False, 0.0
        self._fit_to_window()

    def run(self) -> None:
        pacer, last = pygame.Clock(), time.monotonic()
        try:
            while self.scenes:
                pacer.tick(self.config.display.frame_rate)
                seconds, last = time.monotonic() - last, time.monotonic()
                self.frame(min(seconds, LONGEST_FRAME))
        finally:
            self.close()
            pygame.display.quit()

    def frame(self, seconds: float) -> None:
        try:
            self._frame(seconds)
        except UserError as error:
            self.tell(str(error), error=True)
        except Exception as error:
            if len(self.scenes) <= 1:
                raise
            traceback.print_exc()
            self.back()
            self.tell(f"Something went wrong: {error!r}. The terminal has the details.", error=True)

    def push(self, scene: Scene) -> None:
        if self.notice_is_error:  # it was about the screen before
            self._notice_left = 0.0
        self.scenes.append(scene)
        self.lay_out()

    def back(self) -> None:
        self._leave()
        self.lay_out()

    def replace(self, scene: Scene) -> None:
        self._leave()
        self.scenes.append(scene)
        self.lay_out()

    def close(self) -> None:
        self.notice_is_error = False
        while self.scenes:
            self._leave()
        if self.notice_is_error:  # there is no window left to say it in
            print(self.notice, file=sys.stderr)

    def tell(self, message: str, error: bool = False) -> None:
        self.notice, self.notice_is_error = message, error
        self._notice_left = ERROR_TIME if error else NOTICE_TIME

    def lay_out(self) -> None:
        """Build the top scene's widgets afresh."""
        self.widgets.clear_and_reset()
        (width, height), unit = self.size, self.unit
        rows = self.scenes[-1].key_rows if self.scenes else 1
        self.stage = pygame.Rect(0, 0, width, height - (rows * widgets.KEY_ROW + 6) * unit)
        footer = pygame.Rect(12 * unit, self.stage.bottom, width - 24 * unit, 34 * unit)
        if self.scenes:
            scene = self.scenes[-1]
            pygame.key.set_repeat(*((350, 60) if scene.repeats_keys else (0,)))
            scene.lay_out()
            widgets.key_bar(self.widgets, footer, unit, scene.shortcuts(), rows)

    def _leave(self) -> None:
        try:
            self.scenes.pop().leave()
        except UserError as error:
            self.tell(str(error), error=True)

    def _fit_to_window(self) -> None:
        self.size = self.screen.get_size()
        self.unit = style.scale_of(self.size)
        self.widgets = widgets.make_manager(self.size)
        self.lay_out()

    def _frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.close()
            if self.scenes:
                self.widgets.process_events(event)
            if self.scenes:
                self.scenes[-1].handle(event)
        if self.screen.get_size() != self.size:
            self._fit_to_window()
        if self.scenes:
            self.scenes[-1].update(seconds)
        if self.scenes:
            self.widgets.update(seconds)
            self.screen.fill(style.BACKGROUND, (0, self.stage.bottom, *self.size))
            self.scenes[-1].draw(self.screen)
            self.widgets.draw_ui(self.screen)
            self.scenes[-1].draw_over_widgets(self.screen)
            self._draw_notice(seconds)
            pygame.display.flip()

    def _draw_notice(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._notice_left <= 0:
            return
        unit = self.unit
        text = style.paragraph(self.notice, 16 * unit, self.stage.width * 0.8, style.INK)
        ink = text.get_bounding_rect()
        box = ink.inflate(32 * unit, 20 * unit)
        box.midbottom = self.stage.centerx, self.stage.bottom - round(36 * unit)
        fill = style.ALARM if self.notice_is_error else style.ACCENT
        style.draw_box(self.screen, fill, box, 8 * unit)
        self.screen.blit(text, ink.move_to(center=box.center), ink)


def _open_window(size: tuple[int, int]) -> pygame.Surface:
    try:
        pygame.display.init()
        pygame.font.init()
        # With no screen, SDL quietly draws to nowhere.
        if (
            pygame.display.get_driver() in ("offscreen", "dummy")
            and "SDL_VIDEODRIVER" not in os.environ
        ):
            raise pygame.error("no display was found")
        pygame.display.set_caption("Inside Line")
        icon = pygame.Surface((64, 64), pygame.SRCALPHA)
        style.draw_helmet(icon, 1, (32, 32), 30)
        pygame.display.set_icon(icon)
        return pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise UserError(
            f"cannot open a window: {error}. race, export, train and evaluate need none."
        ) from None
