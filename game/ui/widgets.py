"""pygame_gui's widgets in the product's look, and the bar of keys along the bottom."""

import html
from collections.abc import Callable, Sequence
from typing import Any

import pygame
from pygame_gui import UIManager
from pygame_gui.elements import UIButton, UITextEntryBox

from game.reports.palette import hex_of
from game.ui import draw, fonts, style

KEY_ROW = 38  # at the layout's scale
HOVERED = style.mix(style.RAISED, style.TEXT, 0.15)
FILLS = {  # for each kind of button: as usual, and when chosen
    "#key": (style.PANEL, style.ACCENT),
    "#large": (style.RAISED, style.ACCENT),
    "#row": (style.PANEL, style.PADDING),
}

Command = Callable[[], None]
Shortcut = tuple[str, Command]  # a caption that names its key, and what it does


class TextBox(UITextEntryBox):
    """Lays its text out afresh for each letter: pygame_gui's own insertion can lose its place
    after a selection or a joined line, and raise."""

    def set_text(self, html_text: str, **more: Any) -> None:
        super().set_text(html.escape(html_text), **more)  # which it unescapes

    def process_event(self, event: pygame.Event) -> bool:
        if event.type != pygame.TEXTINPUT or not self.is_focused:
            return super().process_event(event)
        first, last = sorted(self.select_range)
        if first == last:
            first = last = self.edit_position
        text = self.get_text()
        self.select_range = [0, 0]
        self.set_text(text[:first] + event.text + text[last:])
        self.edit_position = first + len(event.text)
        self.update(0)  # places the cursor, for any key in the same frame
        return True


def make_manager(size: tuple[int, int]) -> UIManager:
    def font(height: int, bold: bool = False) -> dict[str, str]:
        return {
            "name": "inter_heavy" if bold else "inter",
            "size": str(round(height * style.scale_of(size))),
            "regular_path": str(fonts.BOLD_FONT if bold else fonts.FONT),
        }

    def transparent(height: int, bold: bool = False) -> dict[str, Any]:
        clear = {
            f"{state}_bg": "#00000000" for state in ("normal", "hovered", "active", "selected")
        }
        flat = {"border_width": "0", "shadow_width": "0"}
        return {"font": font(height, bold), "colours": clear, "misc": flat}

    colours = {"normal_bg": style.RAISED, "dark_bg": style.PANEL, "selected_bg": style.ACCENT}
    colours |= {"text_cursor": style.ACCENT, "normal_text": style.TEXT, "hovered_text": style.TEXT}
    colours |= {"active_text": style.INK, "selected_text": style.INK}
    theme = {
        "defaults": {"colours": {name: hex_of(colour) for name, colour in colours.items()}},
        "#key": transparent(14),
        "#large": transparent(24, bold=True),
        "#row": transparent(16),
        "#typing": {"font": font(18), "misc": {"border_width": "1", "padding": "10,10"}},
    }
    return UIManager(size, theme, enable_live_theme_updates=False)


def draw_widgets(manager: UIManager, surface: pygame.Surface, unit: float) -> None:
    """The buttons' boxes are drawn here: pygame_gui takes 15 ms to build each rounded one."""
    for each in manager.get_sprite_group().sprites():
        if isinstance(each, UIButton) and (fills := FILLS.get(each.object_ids[-1] or "")):
            normal = HOVERED if each.hovered else fills[0]
            fill = fills[1] if each.is_selected or each.held else normal
            draw.box(surface, fill, pygame.Rect(each.rect), 8 * unit)
    manager.draw_ui(surface)


def button(
    manager: UIManager, area: pygame.Rect, text: str, kind: str, command: Command
) -> UIButton:
    return UIButton(area, text, manager, object_id=kind, command=lambda: command())


def key_bar(
    manager: UIManager, area: pygame.Rect, unit: float, shortcuts: Sequence[Shortcut]
) -> list[UIButton]:
    """A row of buttons, so that whatever a key does can be clicked too."""
    gap, left, buttons = 6 * unit, float(area.left), []
    widths = [draw.render_paragraph(text, 14 * unit, 0).width + 22 * unit for text, _ in shortcuts]
    shrink = min((area.width - gap * (len(widths) - 1)) / max(sum(widths), 1), 1.0)
    for (text, command), width in zip(shortcuts, widths, strict=True):
        place = pygame.Rect(left, area.top, width * shrink, area.height)
        buttons.append(button(manager, place, text, "#key", command))
        left += width * shrink + gap
    return buttons


def highlight(buttons: Sequence[UIButton], chosen: int) -> None:
    for index, each in enumerate(buttons):
        if index == chosen:
            each.select()
        elif each.is_selected:
            each.unselect()
