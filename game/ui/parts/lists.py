"""The base classes of screens that show a scrolling list."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

import pygame

from game.ui import draw, style, widgets
from game.ui.app import App
from game.ui.parts.base import ENTER, UP_DOWN, BaseScreen
from game.ui.widgets import Command

TOP, ROW_PITCH, SIDE = 116, 46, 40  # px at 1280×720


Item = TypeVar("Item")


class ListScreen(BaseScreen, Generic[Item]):
    """A subclass sets `items`, and says how to show one (`cells`) and what Enter does (`pick`)."""

    items: Sequence[Item] = ()
    title = subtitle = ""
    enter_caption = "Play"
    repeats_keys = notices_on_top = True
    # Each column has a heading and a left edge, which is a fraction of the row's width.
    columns: tuple[tuple[str, float], ...] = (("", 0.0),)
    top = TOP  # px at 1280×720 from the top of the window to the first row
    width_share = 1.0  # the fraction of the screen's width that the rows take
    wraps_cells = False  # whether long text shrinks and wraps before it is shortened
    empty = ""  # the message that is shown when there are no rows
    about = ""  # the footer's text, if it is the same for every item

    def __init__(self, app: App, title: str = "") -> None:
        super().__init__(app)
        self.title = title or self.title
        self.chosen = self.first = 0  # indices of the selected item and the first visible one

    @property
    def count(self) -> int:
        return len(self.items)

    @property
    def chosen_item(self) -> Item:
        return self.items[self.chosen]

    @property
    def list_width(self) -> float:
        return self.width_share * (self.app.stage.width - 2 * SIDE * self.app.unit)

    @property
    def rows_that_fit(self) -> int:
        return int(
            (self.app.stage.height / self.app.unit - self.top - self.footer_height) / ROW_PITCH
        )

    def area_beside_list(self) -> pygame.Rect:
        """Return the free area to the right of the rows, as high as a full page of them."""
        unit = self.app.unit
        left = (SIDE + 20) * unit + self.list_width
        width = self.app.stage.right - SIDE * unit - left
        height = (self.rows_that_fit * ROW_PITCH - 5) * unit
        return pygame.Rect(left, self.top * unit, width, height)

    @abstractmethod
    def cells(self, item: Item, /) -> list[str]: ...

    def pick(self, item: Item, /) -> None:
        self.app.back()

    def lay_out(self) -> None:
        unit = self.app.unit
        self.rows = []
        for row in range(min(self.rows_that_fit, self.count)):
            top = (self.top + row * ROW_PITCH) * unit
            area = pygame.Rect(SIDE * unit, top, self.list_width, (ROW_PITCH - 5) * unit)
            self.rows.append(self.app.add_button(area, partial(self.pick_row, row)))
        self.move(0)

    def shortcuts(self) -> list[widgets.Shortcut]:
        return [*self.menu_shortcuts(self.enter_caption), *super().shortcuts()]

    def key_groups(self) -> dict[str, list[widgets.Shortcut]]:
        paging = [self.key_shortcut("PgUp", "Page up", pygame.K_PAGEUP)]
        paging += [self.key_shortcut("PgDn", "Page down", pygame.K_PAGEDOWN)]
        return {"Keys": [*self.shortcuts(), *paging]}

    def empty_text(self) -> str:
        return self.empty

    def colour_of(self, item: Item, /) -> style.Colour:
        return style.TEXT

    def details(self, item: Item, /) -> str:
        """Return the text that the footer shows while this item is selected."""
        return self.about

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.first -= event.y
            self.move(-event.y)
        super().handle(event)

    def press(self, key: int) -> None:
        page = len(self.rows)
        steps = UP_DOWN | {pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        steps |= {pygame.K_HOME: -self.count, pygame.K_END: self.count}
        if key in steps:
            self.move(steps[key])
        elif key in ENTER and self.count:
            self.pick(self.chosen_item)
        else:
            super().press(key)

    def move(self, step: int) -> None:
        page = max(len(self.rows), 1)
        self.chosen = max(min(self.chosen + step, self.count - 1), 0)
        self.first = max(min(self.first, self.chosen, self.count - page), self.chosen - page + 1, 0)
        widgets.highlight(self.rows, self.chosen - self.first)

    def pick_row(self, row: int) -> None:
        self.move(self.first + row - self.chosen)
        self.pick(self.chosen_item)

    def draw(self, surface: pygame.Surface) -> None:
        unit, stage = self.app.unit, self.app.stage
        surface.fill(style.BACKGROUND)
        width = stage.width - 2 * SIDE * unit
        position = SIDE * unit, 46 * unit
        title = draw.fitted_text(surface, self.title, 40 * unit, width, bold=True, midleft=position)
        corner, room = (stage.right - SIDE * unit, 52 * unit), width - title.width - SIDE * unit
        draw.fitted_text(surface, self.subtitle, 15 * unit, room, style.MUTED, midright=corner)
        if self.count > len(self.rows):
            shown = f"{self.first + 1} to {self.first + len(self.rows)} of {self.count}"
            draw.text(surface, shown, 15 * unit, style.MUTED, midright=(corner[0], 76 * unit))
        if not self.count:
            draw.text(surface, self.empty_text(), 22 * unit, style.MUTED, center=stage.center)
        elif self.footer_height:
            top = stage.bottom - (self.footer_height - 4) * unit
            foot = pygame.Rect(SIDE * unit, top, width, (self.footer_height - 8) * unit)
            draw.paragraph(surface, self.details(self.chosen_item), 16 * unit, foot)

    def draw_over_widgets(self, surface: pygame.Surface) -> None:
        unit = self.app.unit
        for row, item in zip(self.rows, self.items[self.first :], strict=False):
            self._write_row(surface, row.rect, self.cells(item), 16 * unit, self.colour_of(item))
        if self.rows:
            above = self.rows[0].rect.move(0, -36 * unit)
            headings = [name for name, _ in self.columns]
            self._write_row(surface, above, headings, 12 * unit, style.MUTED)

    def _write_row(
        self,
        surface: pygame.Surface,
        area: pygame.Rect | pygame.FRect,
        cells: list[str],
        size: float,
        colour: style.Colour,
    ) -> None:
        edges, margin = [*(left for _, left in self.columns), 1.0], 16 * self.app.unit
        for text, left, right in zip(cells, edges, edges[1:], strict=False):
            place = area.left + margin + left * area.width, area.centery
            room = (right - left) * area.width - 1.5 * margin
            if self.wraps_cells:
                draw.cell_text(surface, text, size, colour, room, place)
            else:
                draw.text(surface, text, size, colour, room=room, midleft=place)


Line = tuple[str, str, Command]  # a row's title, its description, and what Enter does


class CommandListScreen(ListScreen[Line]):
    """A list in which each row has a command of its own, like a menu."""

    columns = (("", 0.0), ("", 0.25))

    def cells(self, line: Line) -> list[str]:
        return list(line[:2])

    def pick(self, line: Line) -> None:
        line[2]()
