"""The stopwatch at the boards. A lap is shown only once it is in the season's file."""

import datetime
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import pygame

from game.season.database import changing
from game.season.reps import rewrite_reps
from game.season.timed_set import TimedSet
from game.sport.stopwatch import END, GUN, Stopwatch
from game.sport.words import counted
from game.support.errors import UserError
from game.ui import draw, style
from game.ui.app import App
from game.ui.job import in_background
from game.ui.parts.base import ENTER, BaseScreen, is_left_click
from game.ui.parts.lists import SIDE
from game.ui.views.layout import stacked_rows
from game.ui.views.stopwatch import draw_skater_row
from game.ui.widgets import Shortcut

TOP, TALLEST_ROW = 76, 170  # px at 1280×720
PATIENCE = 3.0  # s to wait for another copy of the app that is writing the season
KEYS = {getattr(pygame, f"K_{pad}{n + 1}"): n for pad in ("", "KP") for n in range(9)}
KEYS |= {pygame.K_SPACE: GUN, **dict.fromkeys(ENTER, END)}


class StopwatchScreen(BaseScreen):
    stamps_keys = notices_on_top = True
    escape_caption = "Done"

    def __init__(self, app: App, timed: TimedSet) -> None:
        super().__init__(app)
        self.timed, self.day = timed, datetime.date.today()
        self.watch = self.shown = timed.stopwatch()  # with every press, and with those saved
        self._change: int | None = None  # the one change to the season that holds the whole set
        self._saving: Future[Stopwatch] | None = None
        self._retry_at = self._leaves_until = 0.0  # s, by time.monotonic()

    def lay_out(self) -> None:
        unit, count = self.app.unit, len(self.timed.skaters)
        area = self.app.stage.inflate(-SIDE * unit, -TOP * unit).move_to(top=TOP * unit)
        self.rows = stacked_rows(
            area, count, min(area.height / count, TALLEST_ROW * unit), 5 * unit
        )

    def shortcuts(self) -> list[Shortcut]:
        def now(skater: int) -> None:
            self.watch = self.watch.pressed(skater, time.perf_counter())

        return [
            *([] if self.timed.flying else [("Space  The gun", partial(now, GUN))]),
            ("Enter  End the repetition", partial(now, END)),
            ("Backspace  Take back the last key", self.take_back),
            *super().shortcuts(),
        ]

    def take_back(self, skater: int | None = None) -> None:
        self.watch = self.watch.taken_back(skater)

    def handle(self, event: pygame.Event) -> None:
        is_key, skater = event.type == pygame.KEYDOWN, None
        if is_key:
            # On some keyboards, the digits' keys give other characters without Shift.
            digit = getattr(event, "scancode", 0) - pygame.KSCAN_1
            skater = digit if digit in range(len(self.rows)) else KEYS.get(event.key)
        elif (
            is_left_click(event)
            and (row := pygame.Rect(event.pos, (1, 1)).collidelist(self.rows)) >= 0
        ):
            skater = row
        if skater is not None and skater < len(self.rows):
            if is_key and skater >= 0 and event.mod & pygame.KMOD_SHIFT:
                self.take_back(skater)
            else:
                # A key that a gamepad or the key help stands in for has no time of its own.
                self.watch = self.watch.pressed(skater, getattr(event, "time", time.perf_counter()))
        elif is_key and event.key == pygame.K_BACKSPACE:
            self.take_back()
        elif event.type != pygame.DROPFILE:
            super().handle(event)

    def _save(self, watch: Stopwatch) -> Stopwatch:
        deadline = time.monotonic() + PATIENCE

        def waiting(_: float) -> None:
            if time.monotonic() > deadline:
                raise UserError("Another copy of Inside Line is writing the season.")

        if (reps := self.timed.reps(watch, self.day)) or self._change:
            with changing(waiting) as database:
                change = rewrite_reps(database, self._change, reps)
            self._change = change
        return watch

    def _finish_saving(self) -> None:
        saving, self._saving = self._saving, None
        try:
            self.shown = saving.result() if saving else self.shown
        except UserError as error:
            self._retry_at = time.monotonic() + PATIENCE
            raise UserError(f"The latest laps are timed, but not saved yet. {error}") from None

    def update(self, seconds: float) -> None:
        if self._saving and self._saving.done():
            self._finish_saving()
        if not self._saving and self.watch is not self.shown and time.monotonic() > self._retry_at:
            self._saving = in_background(partial(self._save, self.watch))

    def _save_now(self) -> None:
        with suppress(UserError):  # The next try says what is wrong.
            self._finish_saving()
        if self.watch is not self.shown:
            self.shown = self._save(self.watch)

    def escape(self) -> None:
        """While a clock runs, leaving takes a second Esc. It stays if the laps cannot be saved."""
        now = time.monotonic()
        if any(map(self.watch.is_running, range(len(self.rows)))) and now > self._leaves_until:
            self._leaves_until = now + PATIENCE
            self.app.notify("A clock is running. Esc again ends the set.")
            return
        self._save_now()
        super().escape()
        if count := len(self.timed.reps(self.shown, self.day)):
            self.app.notify(f"{counted(count, 'repetition')} saved, under Squad, Training.")

    def leave(self) -> None:
        self._save_now()

    def draw(self, surface: pygame.Surface) -> None:
        unit, stage, timed = self.app.unit, self.app.stage, self.timed
        surface.fill(style.BACKGROUND)
        corner = stage.right - SIDE * unit / 2, 40 * unit
        hint = "A skater's key or row times a lap. With Shift it takes theirs back."
        taken = draw.text(surface, hint, 16 * unit, style.MUTED, midright=corner)
        place, room = (SIDE * unit / 2, 40 * unit), taken.left - SIDE * unit
        draw.fitted_text(surface, timed.title, 34 * unit, room, bold=True, midleft=place)
        now = time.perf_counter()
        for skater, row in enumerate(self.rows):
            draw_skater_row(surface, row, unit, timed, skater, self.shown.runs[skater], now)
