"""Dialogs for choosing from a list: one item, an answer to a question, or several items."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import pygame

from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import ListScreen
from game.ui.parts.search import SearchScreen
from game.ui.widgets import Command

Value = TypeVar("Value")


class PickerScreen(SearchScreen[Value]):
    enter_caption = "Choose"

    def __init__(
        self, app: App, title: str, labels: dict[Value, str], done: Callable[[Value], None]
    ) -> None:
        super().__init__(app, title)
        self.labels, self.done = labels, done
        self.all_items = list(labels)

    def cells(self, value: Value) -> list[str]:
        return [self.labels[value]]

    def pick(self, value: Value) -> None:
        self.app.back()
        self.done(value)


class QuestionScreen(ListScreen[str]):
    """The first answer is always "No", so pressing Enter once too often does no harm."""

    enter_caption, footer_height = "Choose", 300

    def __init__(self, app: App, question: str, answers: Mapping[str, Command], about: str) -> None:
        super().__init__(app, question)
        self.answers, self.about = answers, about
        self.items = ["No", *answers]

    def cells(self, answer: str) -> list[str]:
        return [answer]

    def pick(self, answer: str) -> None:
        self.app.back()
        if answer in self.answers:
            self.answers[answer]()


class ChecklistScreen(SearchScreen[Value]):
    columns = (("", 0.0), ("", 0.12))
    enter_caption, escape_caption = "In, out", "Done"

    def __init__(
        self,
        app: App,
        title: str,
        labels: dict[Value, str],
        ticked: Collection[Value],
        changed: Callable[[list[Value]], None],
    ) -> None:
        super().__init__(app, title)
        self.labels, self.ticked, self.changed = labels, set(ticked), changed
        self.all_items = list(labels)

    def searched_text(self, value: Value) -> str:
        return self.labels[value]

    def cells(self, value: Value) -> list[str]:
        return ["✓ in" if value in self.ticked else "", self.labels[value]]

    def pick(self, value: Value) -> None:
        self._tick(self.ticked ^ {value})

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_TAB, "All, none", self.tick_all)]

    def tick_all(self) -> None:
        shown = set(self.items)
        self._tick(self.ticked - shown if self.ticked >= shown else self.ticked | shown)

    def _tick(self, ticked: set[Value]) -> None:
        self.ticked = ticked
        self.changed([value for value in self.all_items if value in ticked])
