"""A dialog that narrows races to a range of dates, and to one round or category."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from game.readers.dates import date_of
from game.season.selection import Selection
from game.ui.app import App
from game.ui.parts.dialogs import ask_choice, ask_text
from game.ui.parts.lists import CommandListScreen


class RaceFilterScreen(CommandListScreen):
    enter_caption, escape_caption = "Change", "Done"

    def __init__(
        self,
        app: App,
        selection: Selection,
        fact: Literal["round", "category"],
        values: Sequence[str],
        select: Callable[[Selection], str],
    ) -> None:
        """`values` are those of `fact`. `select` applies a selection, and says what it leaves."""
        super().__init__(app, "Which races?")
        self.fact, self.values, self.apply = fact, values, select
        self.selection, self.subtitle = selection, select(selection)

    def lay_out(self) -> None:
        first, last, fact = self.selection.first, self.selection.last, self.fact
        self.items = [
            ("From", str(first or "the first race"), partial(self.ask_day, "first", first)),
            ("To", str(last or "the latest race"), partial(self.ask_day, "last", last)),
            (fact.title(), getattr(self.selection, fact) or f"every {fact}", self.ask_value),
            ("All races", f"every date and every {fact}", partial(self.select, Selection())),
        ]
        super().lay_out()

    def select(self, selection: Selection) -> None:
        self.selection, self.subtitle = selection, self.apply(selection)
        self.app.lay_out()

    def _set(self, field: str, value: Any) -> None:
        self.select(replace(self.selection, **{field: value}))

    def ask_day(self, which: str, now: datetime.date | None) -> None:
        def typed(text: str) -> None:
            self._set(which, date_of(text, f"The {which} day") if text else None)

        title = f"The {which} day, such as 2026-03-14, or nothing for no limit"
        ask_text(self.app, title, typed, str(now or ""))

    def ask_value(self) -> None:
        labels = {"": f"Every {self.fact}"} | {name: name for name in self.values}
        ask_choice(self.app, f"Which {self.fact}?", labels, partial(self._set, self.fact))
