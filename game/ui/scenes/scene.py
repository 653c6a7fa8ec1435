"""What the window asks of a screen."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.ui.app import App
from game.ui.widgets import Shortcut

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
UP_DOWN = {pygame.K_UP: -1, pygame.K_w: -1, pygame.K_DOWN: 1, pygame.K_s: 1}
LEFT_RIGHT = {pygame.K_LEFT: -1, pygame.K_a: -1, pygame.K_RIGHT: 1, pygame.K_d: 1}


class Scene:
    repeats_keys = False
    key_rows = 1

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def lay_out(self) -> None:
        """Make the widgets and views for the window's present size."""

    @abstractmethod
    def shortcuts(self) -> list[Shortcut]:
        """The keys to show along the bottom."""

    @abstractmethod
    def press(self, key: int) -> None: ...

    @abstractmethod
    def draw(self, screen: pygame.Surface) -> None: ...

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            if event.key == pygame.K_ESCAPE:
                self.escape()
            else:
                self.press(event.key)
        elif event.type == pygame.DROPFILE:
            self.open(Path(event.file))

    def open(self, path: Path) -> None:
        from game.ui.scenes.opening import scene_for  # whose scenes derive from this one

        self.app.push(scene_for(self.app, path))

    def escape(self) -> None:
        self.app.back()

    def update(self, seconds: float) -> None:
        """Let `seconds` of wall time pass."""

    def draw_over_widgets(self, screen: pygame.Surface) -> None:
        """Users' text is drawn here, by the views' own fonts, never as a widget's markup."""

    def leave(self) -> None:
        """The scene is going away, perhaps with the window."""

    def intentions(self, captions: dict[str, str], intend: Callable[[str], None]) -> list[Shortcut]:
        """Shortcuts for intentions whose keys the settings give, and Esc. Two intentions may share
        a caption, and a click is then for the second."""
        shortcuts: list[Shortcut] = [
            (
                f"{' '.join(map(self.app.keys.label, names.split()))}  {caption}",
                partial(intend, names.split()[-1]),
            )
            for names, caption in captions.items()
        ]
        return [*shortcuts, ("Esc  Back", self.escape)]

    def key_shortcut(self, name: str, caption: str, key: int) -> Shortcut:
        return f"{name}  {caption}", lambda: self.press(key)
