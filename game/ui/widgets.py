"""Sets up pygame_gui's widgets in the app's style, and the bar of keys along the bottom."""

import html
from collections.abc import Callable, Sequence
from typing import Any

import pygame
from pygame_gui import UIManager
from pygame_gui.elements import UIButton, UITextEntryBox

from game.reports.palette import hex_of
from game.ui import draw, fonts, style

KEY_ROW = 38  # px at 1280×720
HOVERED = style.mix(style.RAISED, style.TEXT, 0.15)
FILLS = {  # the normal and the selected colour of each kind of button
    "#key": (style.PANEL, style.ACCENT),
    "#large": (style.RAISED, style.ACCENT),
    "#row": (style.PANEL, style.PADDING),
}

Command = Callable[[], None]
Shortcut = tuple[str, Command]  # a caption that names its key, and what it does


class TextBox(UITextEntryBox):
    """A text box that lays out all its text again for each typed letter. pygame_gui's own insertion
    can lose its position after a selection or a joined line, and then raises an error."""

    def set_text(self, html_text: str, **more: Any) -> None:
        super().set_text(html.escape(html_text), **more)  # pygame_gui unescapes it again.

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
        self.update(0)  # This places the cursor, in case another key arrives in the same frame.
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
    """Draw the widgets. We draw the buttons' boxes, since pygame_gui takes 15 ms to build each."""
    for each in manager.get_sprite_group().sprites():
        if isinstance(each, UIButton) and (fills := FILLS.get(each.object_ids[-1] or "")):
            normal = HOVERED if each.hovered else fills[0]
            fill = fills[1] if each.is_selected or each.held else normal
            draw.box(surface, fill, pygame.Rect(each.rect), 8 * unit)
    manager.draw_ui(surface)


def key_bar_areas(bar: pygame.Rect, unit: float, captions: list[str]) -> list[pygame.Rect]:
    """Lay out a row of buttons, and make them narrower if they do not all fit."""
    gap, left, areas = 6 * unit, float(bar.left), []
    widths = [draw.render_paragraph(text, 14 * unit, 0).width + 22 * unit for text in captions]
    shrink = min((bar.width - gap * (len(widths) - 1)) / max(sum(widths), 1), 1.0)
    for width in widths:
        areas.append(pygame.Rect(left, bar.top, width * shrink, bar.height))
        left += width * shrink + gap
    return areas


def highlight(buttons: Sequence[UIButton], chosen: int) -> None:
    for index, each in enumerate(buttons):
        if index == chosen:
            each.select()
        elif each.is_selected:
            each.unselect()
