"""Lets the user limit an athlete's page to a range of dates and to one round."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.readers.dates import date_of
from game.season.page import Page
from game.season.selection import Selection
from game.sport.words import counted
from game.ui.app import App
from game.ui.parts.dialogs import ask_choice, ask_text
from game.ui.parts.lists import CommandListScreen


class RaceFilterScreen(CommandListScreen):
    enter_caption, escape_caption = "Change", "Done"

    def __init__(self, app: App, page: Page, changed: Callable[[Selection], None]) -> None:
        super().__init__(app, "Which races?")
        self.page, self.changed = page, changed

    def lay_out(self) -> None:
        page = self.page
        first, last = page.selection.first, page.selection.last
        self.subtitle = f"{page.person.name} · {page.scope}: {counted(len(page.races), 'race')}"
        self.items = [
            ("From", str(first or "the first race"), partial(self.ask_day, "first", first)),
            ("To", str(last or "the latest race"), partial(self.ask_day, "last", last)),
            ("Round", page.selection.round or "every round", self.ask_round),
            ("All races", "every date and every round", partial(self.select, Selection())),
        ]
        super().lay_out()

    def select(self, selection: Selection) -> None:
        self.page = self.page.within(selection)
        self.changed(selection)
        self.app.lay_out()

    def ask_day(self, which: str, now: datetime.date | None) -> None:
        def typed(text: str) -> None:
            day = date_of(text, f"The {which} day") if text else None
            old = self.page.selection
            self.select(replace(old, first=day) if which == "first" else replace(old, last=day))

        title = f"The {which} day, such as 2026-03-14, or nothing for no limit"
        ask_text(self.app, title, typed, str(now or ""))

    def ask_round(self) -> None:
        def chosen(name: str) -> None:
            self.select(replace(self.page.selection, round=name))

        labels = {"": "Every round"} | {name: name for name in self.page.rounds}
        ask_choice(self.app, "Which round?", labels, chosen)
