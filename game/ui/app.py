"""The main loop and the stack of screens. The top screen gets the input and is drawn."""

import sys
import time
import traceback
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame_gui.elements import UIButton

from game.settings.camera_view import CameraView
from game.settings.config import Config
from game.settings.preferences import Choices, Preferences, load_preferences, store
from game.support.errors import UserError
from game.support.memory import give_back, share_heaps
from game.ui import draw, style, widgets
from game.ui.gamepad import MENU_KEYS, Gamepads
from game.ui.held_key import HeldKey
from game.ui.keys import KeyTable, chosen_keys
from game.ui.preference_keys import CAMERA, MUTED, VOLUME, WINDOW_SIZE
from game.ui.screen import Screen
from game.ui.sound.speaker import Speaker
from game.ui.text_input import TextInput
from game.ui.widgets import Command
from game.ui.window import clamp_to_minimum, open_window, size_text

LONGEST_FRAME = 1.0  # s; after a longer stall, such as a laptop's sleep, the race does not catch up
WAITING_FRAME = 0.07  # s between frames while a job runs, to leave the processor to the job
LISTENING_FRAME, LISTENING_STEP = 0.05, 0.001  # s between frames, and between looks at the keys
NOTICE_TIME, ERROR_TIME = 5.0, 10.0  # s


class App:
    def __init__(self, config: Config, settings_file: Path | None = None) -> None:
        share_heaps()
        self.config, self.settings_file = config, settings_file
        self.screens: list[Screen] = []
        self.shows_thinking = False  # in Watch and in replays
        self.kept: dict[Hashable, Screen] = {}  # screens that are opened again as they were left
        self._heard: list[pygame.Event] = []  # events that the next frame handles
        self.notice = ""
        self.notice_is_error = False
        self._notice_left = 0.0
        self.preferences = Preferences()
        self._default_size = f"{config.display.width}x{config.display.height}"
        with self.showing_errors():
            self.preferences = load_preferences()
        self.window = open_window(self.preferences.recall(WINDOW_SIZE, self._default_size))
        self._opened_size = self.window.windowed_size
        self.keys, self.gamepads = KeyTable(config.keys), Gamepads()
        # the key that each held pad control acts as
        self._pad_keys: dict[tuple[int, str], int] = {}
        self._held, self._text_input = HeldKey(), TextInput()
        self.speaker = Speaker(config.display.volume, muted=False)
        self._apply_preferences()
        self._fit_to_window()

    def _apply_preferences(self) -> None:
        recall, default = self.preferences.recall, self.config.display.volume
        with self.showing_errors():
            self.keys = KeyTable(chosen_keys(self.config.keys, self.preferences))
        self.shot = {shot.value: shot for shot in CameraView}.get(
            recall(CAMERA, CameraView.PACK), CameraView.PACK
        )
        volumes = {str(n / 10): n / 10 for n in range(11)}
        volume = volumes.get(recall(VOLUME, str(default)), default)
        self.speaker.set(volume, muted=bool(recall(MUTED, "")))

    def reload_preferences(self) -> None:
        """Read the preferences again, after their file has been replaced."""
        self.preferences = load_preferences()
        self._apply_preferences()

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.notify(str(error), error=True)

    def remember(self, choices: Choices) -> None:
        before, self.preferences = self.preferences, self.preferences.including(choices)
        if self.preferences != before:
            with self.showing_errors():
                store(choices)

    def set_camera(self, shot: CameraView) -> None:
        self.shot = shot
        self.remember({CAMERA: (CameraView.PACK.value, shot.value)})

    def set_sound(self, volume: float, muted: bool) -> None:
        self.speaker.set(volume, muted)
        default = str(self.config.display.volume)
        self.remember({VOLUME: (default, str(volume)), MUTED: ("", "yes" if muted else "")})

    def toggle_mute(self) -> None:
        self.set_sound(self.speaker.volume, not self.speaker.muted)
        self.notify("Sound off" if self.speaker.muted else "Sound on")

    @property
    def surface(self) -> pygame.Surface:
        return self.window.surface

    def toggle_full_screen(self) -> None:
        self.window.toggle_full()
        self._fit_to_window()

    def run(self) -> None:
        # On Windows, monotonic() moves in steps of 16 ms before Python 3.13.
        clock, last = pygame.Clock(), time.perf_counter()
        try:
            while self.screens:
                if job := self.screens[-1].job:
                    job.wait(WAITING_FRAME)
                if self.screens[-1].stamps_keys:
                    self._listen_until(last + LISTENING_FRAME)
                else:
                    clock.tick(self.config.display.frame_rate)
                now = time.perf_counter()
                self.frame(min(now - last, LONGEST_FRAME))
                last = now
        finally:
            self.close()
            self.window.close()

    def _listen_until(self, deadline: float) -> None:
        """Note the time of each event as it arrives, since pygame's events do not carry theirs."""
        while True:
            for event in pygame.event.get():
                event.time = time.perf_counter()
                self._heard.append(event)
            if time.perf_counter() >= deadline:
                return
            time.sleep(LISTENING_STEP)

    def frame(self, seconds: float) -> None:
        try:
            with self.showing_errors():
                self._frame(seconds)
        except Exception as error:
            if len(self.screens) <= 1:
                raise
            traceback.print_exc()
            self.back()
            message = f"Something went wrong: {error!r}. The terminal has the details."
            self.notify(message, error=True)

    def push(self, screen: Screen) -> None:
        if self.notice_is_error and self._notice_left < ERROR_TIME:  # It has been seen already.
            self._notice_left = 0.0
        if self.screens:
            self.screens[-1].on_covered()
        self.screens.append(screen)
        self.lay_out()

    def back(self) -> None:
        self._leave()
        self.lay_out()

    def replace(self, screen: Screen) -> None:
        self._leave()
        self.screens.append(screen)
        self.lay_out()

    def close(self) -> None:
        self.notice_is_error = False
        while self.screens:
            with self.showing_errors():
                self.screens[-1].on_window_close()
            self._leave()
        if (size := self.window.windowed_size) != self._opened_size:
            self.remember({WINDOW_SIZE: (self._default_size, size_text(size))})
        if self.notice_is_error:  # The window is gone, so the error goes to the terminal.
            print(self.notice, file=sys.stderr)

    def notify(self, message: str, error: bool = False) -> None:
        self.notice, self.notice_is_error = message, error
        self._notice_left = ERROR_TIME if error else NOTICE_TIME

    def lay_out(self) -> None:
        """Build the top screen's widgets again. `stage` is the area above the key bar."""
        self.widgets.clear_and_reset()
        (width, height), unit = self.size, self.unit
        self.stage = pygame.Rect(0, 0, width, height - (widgets.KEY_ROW + 6) * unit)
        footer = pygame.Rect(12 * unit, self.stage.bottom, width - 24 * unit, 34 * unit)
        if self.screens:
            screen = self.screens[-1]
            pygame.key.set_repeat(*((350, 60) if screen.repeats_keys else (0,)))
            screen.lay_out()
            box = screen.typing_area()
            self._text_input.send_to(None if box is None else self.window.in_units(box))
            self._shortcuts, self._bar_index = screen.shortcuts(), -1
            areas = widgets.key_bar_areas(footer, unit, [text for text, _ in self._shortcuts])
            pairs = zip(areas, self._shortcuts, strict=True)
            self._bar = [self.add_button(area, run, text, "#key") for area, (text, run) in pairs]

    def add_button(
        self, area: pygame.Rect, command: Command, text: str = "", kind: str = "#row"
    ) -> UIButton:
        """Add a button, which lasts until the next layout. `kind` is a key of `widgets.FILLS`."""
        return UIButton(area, text, self.widgets, object_id=kind, command=lambda: command())

    def _leave(self) -> None:
        screen = self.screens.pop()
        if screen.job:
            screen.job.cancel()
        with self.showing_errors():
            screen.leave()
        screen.job = None  # The menu may show this screen again.
        give_back()

    def _fit_to_window(self) -> None:
        self.size = clamp_to_minimum(self.surface.get_size())
        self.unit = style.scale_of(self.size)
        self.widgets = widgets.make_manager(self.size)
        self.widgets.mouse_pos_scale_factor = [self.window.density] * 2
        self.lay_out()

    def _frame(self, seconds: float) -> None:
        self._listen_until(0)
        events, self._heard = self._heard, []
        for event in events:
            if event.type == pygame.QUIT:
                self.close()
            # An error must not swallow later events, such as a key's release.
            with self.showing_errors():
                self._handle(event)
        if clamp_to_minimum(self.surface.get_size()) != self.size:
            self._fit_to_window()
        if self.screens:
            with self.showing_errors():
                self._update(self.screens[-1], seconds)
        if self.screens:
            self.speaker.update(seconds)
            self.widgets.update(seconds)
            self._draw_top()
            self._draw_notice(seconds)
            if self.screens[-1].stamps_keys:
                self._listen_until(0)
            self.window.show()

    def screenshot(self) -> pygame.Surface:
        """Return a picture of the top screen, for use as the background of a dialog."""
        self.widgets.update(0)
        self._draw_top()
        return self.surface.copy()

    def _draw_top(self) -> None:
        self.surface.fill(style.BACKGROUND, (0, self.stage.bottom, *self.size))
        self.screens[-1].draw(self.surface)
        widgets.draw_widgets(self.widgets, self.surface, self.unit)
        self.screens[-1].draw_over_widgets(self.surface)

    def _update(self, screen: Screen, seconds: float) -> None:
        job = screen.job
        if job and job.ended:
            screen.job = None
            job.finish()
            return
        if job:
            job.waited += seconds
        screen.update(seconds)

    def _handle(self, event: pygame.Event) -> None:
        if not self.screens or self._held.is_from_other_screen(event, self.screens[-1]):
            return
        repeated = self._held.repeats(event)
        self._held.track(event, self.screens[-1])
        if self.keys.is_unbound_press(event, "f11"):
            if not repeated:
                self.toggle_full_screen()
            return
        self.widgets.process_events(event)  # pygame_gui converts the mouse position itself.
        for press in self.gamepads.presses(event):
            if self.screens:
                self._use_pad(*press)
        if self.screens and (not repeated or self.screens[-1].accepts_repeats(event.key)):
            self.screens[-1].handle(self.window.in_pixels(event))

    def _use_pad(self, pad: int, control: str, down: bool) -> None:
        screen = self.screens[-1]
        if not down:
            if key := self._pad_keys.pop((pad, control), None):
                screen.handle(pygame.Event(pygame.KEYUP, key=key, mod=0))
            return
        actions = screen.pad_actions(self.gamepads.is_latest(pad))
        if key := (MENU_KEYS | self.keys.codes(actions)).get(control):
            self._pad_keys[pad, control] = key
            screen.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
        elif control.endswith("shoulder"):
            index = self._bar_index + 1 if "right" in control else max(self._bar_index, 0) - 1
            self._bar_index = index % len(self._bar)
            widgets.highlight(self._bar, self._bar_index)
        elif control == "y" and self._bar_index >= 0:
            self._shortcuts[self._bar_index][1]()

    def _draw_notice(self, seconds: float) -> None:
        screen = self.screens[-1]
        if screen.delays_notices and not self.notice_is_error:
            return
        self._notice_left -= seconds
        if self._notice_left <= 0:
            return
        fill = style.ALARM if self.notice_is_error else style.ACCENT
        unit, stage = self.unit, self.stage
        width = stage.width * (0.45 if screen.notices_over_title else 0.8)
        words = draw.render_paragraph(self.notice, 16 * unit, width, style.INK)
        bounds = words.get_bounding_rect()
        box = bounds.inflate(32 * unit, 20 * unit)
        if screen.notices_over_title:
            box = box.inflate(0, -8 * unit).move_to(topleft=(10 * unit, 4 * unit))
        elif screen.notices_on_top:
            box.topright = stage.right - round(40 * unit), round(28 * unit)
        else:
            box.midbottom = (
                stage.centerx,
                stage.bottom - round(max(screen.footer_height, 36) * unit),
            )
        draw.box(self.surface, fill, box, 8 * unit)
        self.surface.blit(words, bounds.move_to(center=box.center), bounds)
