"""A list that is filtered as the user types."""

from collections.abc import Sequence

import pygame

from game.support.searching import matches
from game.ui import draw, style
from game.ui.parts.lists import SIDE, Item, ListScreen

LONGEST_QUERY = 80


class SearchScreen(ListScreen[Item]):
    """A subclass sets `all_items`, and `items` holds those that match. Letter keys type the
    query, so actions need other keys."""

    all_items: Sequence[Item] = ()
    query = ""
    _listening = False  # Typing starts a frame late, or the key that opened the list would count.

    def searched_text(self, item: Item, /) -> str:
        return " ".join(self.cells(item))

    def lay_out(self) -> None:
        self.items = self.all_items
        if self.query:
            self.items = [x for x in self.all_items if matches(self.query, self.searched_text(x))]
        super().lay_out()

    def typing_area(self) -> pygame.Rect:
        unit = self.app.unit
        return pygame.Rect(SIDE * unit, 70 * unit, 600 * unit, 22 * unit)

    def accepts_repeats(self, key: int) -> bool:
        return key == pygame.K_BACKSPACE or super().accepts_repeats(key)

    def update(self, seconds: float) -> None:
        self._listening = True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT and self._listening:
            self.search((self.query + event.text).lstrip()[:LONGEST_QUERY])
        else:
            super().handle(event)

    def press(self, key: int) -> None:
        if key == pygame.K_BACKSPACE:
            self.search(self.query[:-1])
        elif not pygame.K_SPACE <= key <= pygame.K_z:
            super().press(key)

    def search(self, query: str) -> None:
        self.query = query
        self.chosen = 0
        self.app.lay_out()

    def escape(self) -> None:
        if self.query:
            self.search("")
        else:
            super().escape()

    def empty_text(self) -> str:
        return "Nothing matches. Esc shows all again." if self.query else self.empty

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        box, size = self.typing_area(), 16 * self.app.unit
        text = f"Search: {self.query}_" if self.query else "Type to search"
        colour = style.ACCENT if self.query else style.MUTED
        draw.text(surface, text, size, colour, bool(self.query), box.width, midleft=box.midleft)
