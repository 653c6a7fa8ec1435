"""A dialog that asks for one line of text, over a dimmed picture of the previous screen."""

from collections.abc import Callable

import pygame
from pygame_gui.elements import UITextEntryLine

from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError
from game.ui import draw, fonts, style
from game.ui.app import App
from game.ui.parts.base import ENTER, BaseScreen
from game.ui.widgets import Shortcut


class PromptScreen(BaseScreen):
    repeats_keys = True
    height = 140  # px at 1280×720

    def __init__(self, app: App, title: str, done: Callable[[str], None], text: str = "") -> None:
        super().__init__(app)
        self.title, self.done, self.text = title, done, text
        self.behind = app.screenshot()
        self.behind.fill((90, 90, 90), special_flags=pygame.BLEND_MULT)

    def lay_out(self) -> None:
        unit = self.app.unit
        self.box = pygame.Rect(0, 0, 860 * unit, self.height * unit)
        self.box.center = self.app.stage.center
        corner = self.box.left + 24 * unit, self.box.top + 66 * unit
        self.field = pygame.Rect(corner, (812 * unit, 50 * unit))
        self.entry = UITextEntryLine(self.field, self.app.widgets, object_id="#typing")
        self.entry.set_text_length_limit(MAX_LABEL_LENGTH)
        self.entry.set_text(self.text)

    def typing_area(self) -> pygame.Rect:
        return self.field

    @property
    def typed(self) -> str:
        return self.entry.get_text().strip()

    def shortcuts(self) -> list[Shortcut]:
        return [self.key_shortcut("Enter", "Done", pygame.K_RETURN), ("Esc  Cancel", self.escape)]

    def press(self, key: int) -> None:
        self.update(0)
        if key in ENTER:
            text = self.typed
            self.app.back()
            try:
                self.done(text)
            except UserError:
                self.app.push(self)  # The text stays, so that the user can correct it.
                raise

    def update(self, seconds: float) -> None:
        self.text = self.entry.get_text()
        if not self.entry.is_focused:  # An earlier focus would type the key that opened the prompt.
            self.entry.focus()

    def draw(self, surface: pygame.Surface) -> None:
        unit = self.app.unit
        surface.fill(style.BACKGROUND)
        if self.behind.size == surface.size:
            surface.blit(self.behind, (0, 0), self.app.stage.inflate(0, -100 * unit).move_to(top=0))
        draw.box(surface, style.RAISED, self.box, 12 * unit)
        place = self.box.left + 24 * unit, self.box.top + 36 * unit
        draw.text(surface, self.title, 21 * unit, bold=True, room=812 * unit, midleft=place)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        if fonts.is_bundled(self.text):
            return
        # The widget has only the bundled font, so paint over it with the system's fonts.
        size, inside = 18 * self.app.unit, self.field.inflate(-8, -8)
        cursor = draw.text_width(self.text[: self.entry.edit_position], size)
        left = min(inside.left + 8, inside.right - 8 - cursor)
        surface.set_clip(inside)
        surface.fill(style.PANEL)
        line = draw.text(surface, self.text, size, midleft=(left, inside.centery))
        surface.fill(style.ACCENT, (left + cursor, line.top, 2, line.height))
        surface.set_clip(None)
