"""One of a list of things chosen, or several."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

import pygame

from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.listing import ListScreen
from game.ui.parts.searching import SearchScreen

Value = TypeVar("Value")


class PickerScreen(SearchScreen, Generic[Value]):
    columns = (("", 0.0),)
    verb = "Choose"

    def __init__(
        self, app: App, title: str, labels: dict[Value, str], done: Callable[[Value], None]
    ) -> None:
        super().__init__(app, title)
        self.labels, self.done = list(labels.items()), done

    def rows_to_search(self) -> list[list[str]]:
        return [[label] for _, label in self.labels]

    def pick_found(self, index: int) -> None:
        self.app.back()
        self.done(self.labels[index][0])


class QuestionScreen(ListScreen):
    """No is the first answer, so a second Enter does no harm."""

    columns = (("", 0.0),)
    verb, foot = "Choose", 300
    about = ""  # what the user should know before they answer

    def __init__(self, app: App, question: str, answers: Mapping[str, Callable[[], None]]) -> None:
        super().__init__(app, question)
        self.answers: list[tuple[str, Callable[[], None]]] = [
            ("No", lambda: None),
            *answers.items(),
        ]

    @property
    def count(self) -> int:
        return len(self.answers)

    def cells(self, index: int) -> list[str]:
        return [self.answers[index][0]]

    def details(self, index: int) -> str:
        return self.about

    def pick(self, index: int) -> None:
        self.app.back()
        self.answers[index][1]()


def confirm(app: App, question: str, yes: str, then: Callable[[], None]) -> None:
    app.push(QuestionScreen(app, question, {yes: then}))


class ChecklistScreen(SearchScreen, Generic[Value]):
    columns = (("", 0.0), ("", 0.12))
    verb, way_out = "In, out", "Done"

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
        self.values = list(labels)

    def rows_to_search(self) -> list[list[str]]:
        return [[label] for label in self.labels.values()]

    def cells(self, index: int) -> list[str]:
        return [
            "✓ in" if self.values[self.shown[index]] in self.ticked else "",
            *super().cells(index),
        ]

    def pick_found(self, index: int) -> None:
        self._tick(self.ticked ^ {self.values[index]})

    def actions(self) -> list[Action]:
        return [Action(pygame.K_TAB, "All, none", self.tick_all)]

    def tick_all(self) -> None:
        shown = {self.values[index] for index in self.shown}
        self._tick(self.ticked - shown if self.ticked >= shown else self.ticked | shown)

    def _tick(self, ticked: set[Value]) -> None:
        self.ticked = ticked
        self.changed([value for value in self.values if value in ticked])
