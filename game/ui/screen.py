"""What the window asks of a screen. Screens derive from `BaseScreen`, which adds the app."""

from abc import abstractmethod
from typing import ClassVar

import pygame

from game.ui.job import Job
from game.ui.widgets import Shortcut


class Screen:
    repeats_keys = False
    footer = 0  # room for text above the keys, at the layout's scale
    notices_on_top = False
    delays_notices = False  # until it has shown something else; errors never wait
    reused = False  # by the menu, so that what was chosen or typed is there on the next visit
    pad: ClassVar[dict[str, str]] = {}  # intentions by gamepad control, where not a menu's

    job: Job | None = None  # while it waits for one

    def lay_out(self) -> None:
        """Make the widgets and views for the window's present size."""

    @abstractmethod
    def shortcuts(self) -> list[Shortcut]:
        """The keys to show along the bottom."""

    @abstractmethod
    def handle(self, event: pygame.Event) -> None: ...

    @abstractmethod
    def accepts_repeats(self, key: int) -> bool: ...

    @abstractmethod
    def draw(self, surface: pygame.Surface) -> None: ...

    def pad_actions(self, latest: bool) -> dict[str, str]:
        """`latest` is whether that pad was the last to be plugged in."""
        return self.pad

    def typing_area(self) -> pygame.Rect | None:
        """Where text is being typed, once the screen is laid out. Without one, no text arrives."""
        return None

    def update(self, seconds: float) -> None:
        """Let `seconds` of wall time pass."""

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        """Users' text is drawn here, by the views' own fonts, never as a widget's markup."""

    def pause(self) -> None:
        """Stop any playback, because this screen is opening a dialog or another screen."""

    def on_covered(self) -> None:
        """Another screen is about to be laid over it."""

    def on_window_close(self) -> None:
        """The last chance to keep what the user has neither finished nor cancelled."""

    def leave(self) -> None:
        """The screen is going away, perhaps with the window."""
