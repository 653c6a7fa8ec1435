"""One line of text, typed over the screen that asked for it."""

from collections.abc import Callable

import pygame
from pygame_gui.elements import UITextEntryLine

from game.errors import UserError
from game.ui import style
from game.ui.app import App
from game.ui.scenes.scene import ENTER, Scene
from game.ui.widgets import Shortcut

LONGEST = 300  # characters


class PromptScene(Scene):
    repeats_keys = True

    def __init__(self, app: App, title: str, done: Callable[[str], None], text: str = "") -> None:
        super().__init__(app)
        self.title, self.done, self.text = title, done, text
        self.behind = app.screen.copy()
        self.behind.fill((90, 90, 90), special_flags=pygame.BLEND_MULT)

    def lay_out(self) -> None:
        unit = self.app.unit
        self.box = pygame.Rect(0, 0, 860 * unit, 140 * unit).move_to(center=self.app.stage.center)
        area = pygame.Rect(
            self.box.left + 24 * unit, self.box.top + 66 * unit, 812 * unit, 50 * unit
        )
        self.entry = UITextEntryLine(area, self.app.widgets, object_id="#typing")
        self.entry.set_text_length_limit(LONGEST)
        self.entry.set_text(self.text)

    def shortcuts(self) -> list[Shortcut]:
        return [self.key_shortcut("Enter", "Done", pygame.K_RETURN), ("Esc  Cancel", self.escape)]

    def press(self, key: int) -> None:
        self.update(0)
        if key in ENTER:
            text = self.entry.get_text().strip()
            self.app.back()
            try:
                self.done(text)
            except UserError:
                self.app.push(self)  # with the text, to mend or to try again
                raise

    def update(self, seconds: float) -> None:
        self.text = self.entry.get_text()
        if not self.entry.is_focused:  # not before now, or the key that led here would be typed
            self.entry.focus()

    def draw(self, screen: pygame.Surface) -> None:
        unit = self.app.unit
        screen.fill(style.BACKGROUND)
        if self.behind.size == screen.size:
            screen.blit(self.behind, (0, 0), self.app.stage.inflate(0, -100 * unit).move_to(top=0))
        style.draw_box(screen, style.RAISED, self.box, 12 * unit)
        place = self.box.left + 24 * unit, self.box.top + 36 * unit
        style.write(screen, self.title, 21 * unit, bold=True, room=812 * unit, midleft=place)

    def draw_over_widgets(self, screen: pygame.Surface) -> None:
        if not self.text.isascii():  # the box's own font lacks Korean and Chinese
            unit = self.app.unit
            place = self.box.left + 24 * unit, self.box.bottom + 20 * unit
            style.write(screen, self.text, 18 * unit, room=812 * unit, midleft=place)
