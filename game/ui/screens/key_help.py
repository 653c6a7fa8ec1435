"""Lists all the keys of the screen below. The user can press a key, or pick its row."""

from functools import partial

import pygame

from game.ui import draw, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, BaseScreen

COLUMN, ROW, GAP = 300, 38, 12  # px at 1280×720
KEY_WIDTH = 0.27  # the fraction of a row that the key's name takes


class KeyHelpScreen(BaseScreen):
    def __init__(self, app: App, groups: dict[str, list[widgets.Shortcut]]) -> None:
        super().__init__(app)
        self.groups, self.chosen = groups, -1
        self.all_shortcuts = [each for group in groups.values() for each in group]
        self.behind = app.screenshot()
        self.behind.fill((60, 60, 60), special_flags=pygame.BLEND_MULT)

    def lay_out(self) -> None:
        stage, unit = self.app.stage, self.app.unit
        longest = max(map(len, self.groups.values()))
        pitch = min(ROW * unit, (stage.height - 80 * unit) / longest)
        widest = COLUMN + 120 if len(self.groups) < 3 else COLUMN
        width = min(widest * unit, stage.width / len(self.groups) - GAP * unit)
        left = stage.centerx - (len(self.groups) * (width + GAP * unit) - GAP * unit) / 2
        top = stage.centery - longest * pitch / 2 + 20 * unit
        self.buttons, self.headings = [], {}
        for name, group in self.groups.items():
            self.headings[name] = left + 12 * unit, top - 22 * unit
            for row, (_, command) in enumerate(group):
                area = pygame.Rect(left, top + row * pitch, width, pitch - 4 * unit)
                self.buttons.append(self.app.add_button(area, partial(self.run, command)))
            left += width + GAP * unit
        widgets.highlight(self.buttons, self.chosen)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [*self.menu_shortcuts("Do it"), *super().shortcuts()]

    def show_key_help(self, *names: str) -> None:
        self.escape()

    def run(self, command: widgets.Command) -> None:
        self.app.back()
        command()

    def press(self, key: int) -> None:
        if key in (pygame.K_UP, pygame.K_DOWN):
            index = self.chosen + 1 if key == pygame.K_DOWN else max(self.chosen, 0) - 1
            self.chosen = index % len(self.all_shortcuts)
            widgets.highlight(self.buttons, self.chosen)
        elif key in ENTER and self.chosen >= 0:
            self.run(self.all_shortcuts[self.chosen][1])
        # Ignore Shift, which is part of typing "?".
        elif not pygame.K_LCTRL <= key <= pygame.K_MODE:
            self.app.back()
            self.app.screens[-1].handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0))

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(style.BACKGROUND)
        surface.blit(self.behind, (0, 0), self.app.stage)
        for name, place in self.headings.items():
            draw.text(surface, name, 22 * self.app.unit, bold=True, midleft=place)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        unit = self.app.unit
        for button, (text, _) in zip(self.buttons, self.all_shortcuts, strict=True):
            key, _, caption = text.rpartition("  ")
            row = button.rect.inflate(-24 * unit, 0)
            room = KEY_WIDTH * row.width
            draw.fitted_text(surface, key, 16 * unit, room, style.ACCENT, True, midleft=row.midleft)
            place, room = (row.left + room + 4 * unit, row.centery), row.width - room
            draw.fitted_text(surface, caption, 16 * unit, room, midleft=place)
