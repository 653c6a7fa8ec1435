"""The base class of all screens. It handles hotkeys, Esc, the key help and dropped files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeVar

import pygame

from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.job import Job
from game.ui.keys import key_label
from game.ui.screen import Screen
from game.ui.widgets import Command, Shortcut

Value = TypeVar("Value")

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
UP_DOWN = {pygame.K_UP: -1, pygame.K_w: -1, pygame.K_DOWN: 1, pygame.K_s: 1}
LEFT_RIGHT = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}
MOVING = {*UP_DOWN, *LEFT_RIGHT, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_TAB}


def is_left_click(event: pygame.Event) -> bool:
    return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)


class Hotkey(NamedTuple):
    """A key that the user cannot rebind, and what it does on one screen."""

    key: int
    caption: str
    command: Command


class BaseScreen(Screen):
    escape_caption = "Back"  # the caption of Esc
    key_aliases: ClassVar[dict[int, int]] = {}  # keys that count as another key

    def __init__(self, app: App) -> None:
        self.app = app

    def start_job(
        self, work: Callable[[Progress], Value], done: Callable[[Value], None]
    ) -> Job[Value]:
        """Run `work` in the background and pass its result to `done`. Cancel any earlier job."""
        if self.job:
            self.job.cancel()
        self.job = Job(work, done, self.job_failed)
        return self.job

    def job_failed(self) -> None:
        self.app.back()

    def hotkeys(self) -> list[Hotkey]:
        return []

    def shortcuts(self) -> list[Shortcut]:
        hotkeys = [
            (f"{key_label(pygame.key.name(key))}  {text}", command)
            for key, text, command in self.hotkeys()
        ]
        return [*hotkeys, (f"Esc  {self.escape_caption}", self.escape)]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        """Return all keys under headings, for the key help. The bar may show only some."""
        return {"Keys": self.shortcuts()}

    def show_key_help(self, *names: str) -> None:
        """Show the keys of the named groups, or of all groups if none is named."""
        groups = self.key_groups()
        self.push(routes.key_help(self.app, {name: groups[name] for name in names or groups}))

    def push(self, screen: Screen) -> None:
        self.pause()
        self.app.push(screen)

    def press(self, key: int) -> None:
        for hotkey in self.hotkeys():
            if hotkey.key == key:
                hotkey.command()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            if event.key == pygame.K_ESCAPE:
                self.escape()
            elif self.app.keys.is_help_key(event) and not self.typing_area():
                self.show_key_help()
            else:
                self.press(self.key_aliases.get(event.key, event.key))
        elif event.type == pygame.DROPFILE:
            self.open(Path(event.file))

    def accepts_repeats(self, key: int) -> bool:
        """Only keys that move the selection repeat, so a held key opens or deletes once."""
        is_hotkey = any(hotkey.key == key for hotkey in self.hotkeys())
        return self.repeats_keys and key in MOVING and not is_hotkey

    def open(self, path: Path) -> None:
        self.app.push(routes.file(self.app, path))

    def escape(self) -> None:
        self.app.back()

    def bound_shortcuts(
        self, captions: dict[str, str], perform: Callable[[str], None]
    ) -> list[Shortcut]:
        """Return a shortcut for each action in `captions`, labelled with its bound key."""
        label = self.app.keys.label
        return [
            (f"{label(name)}  {text}", partial(perform, name)) for name, text in captions.items()
        ]

    def help_and_back(self) -> list[Shortcut]:
        return [("?  All keys", self.show_key_help), ("Esc  Back", self.escape)]

    def key_shortcut(self, name: str, caption: str, key: int) -> Shortcut:
        return f"{name}  {caption}", lambda: self.press(key)

    def menu_shortcuts(self, enter_caption: str, arrows: str = "↑ ↓") -> list[Shortcut]:
        choose = self.key_shortcut(arrows, "Choose", pygame.K_DOWN)
        return [choose, self.key_shortcut("Enter", enter_caption, pygame.K_RETURN)]
