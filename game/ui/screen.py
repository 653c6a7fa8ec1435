"""The interface that the app uses to run a screen. Screens derive from `BaseScreen`."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

import pygame

from game.ui.job import Job
from game.ui.widgets import Shortcut

RaceAgain = Callable[[bool], None]  # restarts a race, with a new seed if it is given True


class Screen:
    repeats_keys = False
    footer_height = 0  # px at 1280×720 that are kept free for text above the key bar
    notices_on_top = False
    notices_over_title = False  # in a race, where anywhere else they would hide something
    delays_notices = False  # While this is set, notices wait. Errors never do.
    stamps_keys = False  # whether each event's `time` must be that of the key, not of the frame
    reused = False  # whether the menu keeps the screen, with its choices, for the next visit
    pad: ClassVar[dict[str, str]] = {}  # the action of each gamepad control, if not a menu key

    job: Job | None = None  # the background job that the screen is waiting for

    def lay_out(self) -> None:
        """Make the widgets and views for the window's present size."""

    @abstractmethod
    def shortcuts(self) -> list[Shortcut]:
        """Return the keys to show in the bar along the bottom."""

    @abstractmethod
    def handle(self, event: pygame.Event) -> None: ...

    @abstractmethod
    def accepts_repeats(self, key: int) -> bool: ...

    @abstractmethod
    def draw(self, surface: pygame.Surface) -> None: ...

    def pad_actions(self, latest: bool) -> dict[str, str]:
        """Return each control's action. `latest` says if this pad was plugged in last."""
        return self.pad

    def typing_area(self) -> pygame.Rect | None:
        """Return the area in which text is typed. If it is None, text input is turned off."""
        return None

    def update(self, seconds: float) -> None:
        """Advance by `seconds` of real time."""

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        """Draw over the buttons. Users' text goes here, since a widget would read it as HTML."""

    def pause(self) -> None:
        """Stop any playback, because this screen is opening a dialog or another screen."""

    def on_covered(self) -> None:
        """Another screen is about to be laid over it."""

    def on_window_close(self) -> None:
        """Save whatever the user has neither finished nor cancelled, as the window closes."""

    def leave(self) -> None:
        """Called when the screen is removed, also if that is because the window is closing."""
