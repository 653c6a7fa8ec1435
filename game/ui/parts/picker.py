"""One of a list of things chosen, or several."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

import pygame

from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.listing import ListScreen

Value = TypeVar("Value")


class PickerScreen(ListScreen, Generic[Value]):
    columns = (("", 0.0),)
    verb = "Choose"

    def __init__(
        self, app: App, title: str, labels: dict[Value, str], done: Callable[[Value], None]
    ) -> None:
        super().__init__(app, title)
        self.labels, self.done = list(labels.items()), done

    @property
    def count(self) -> int:
        return len(self.labels)

    def cells(self, index: int) -> list[str]:
        return [self.labels[index][1]]

    def pick(self, index: int) -> None:
        self.app.back()
        self.done(self.labels[index][0])


class ChecklistScreen(ListScreen, Generic[Value]):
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

    @property
    def count(self) -> int:
        return len(self.values)

    def cells(self, index: int) -> list[str]:
        value = self.values[index]
        return ["✓ in" if value in self.ticked else "", self.labels[value]]

    def pick(self, index: int) -> None:
        self._tick(self.ticked ^ {self.values[index]})

    def actions(self) -> list[Action]:
        return [Action(pygame.K_a, "All, none", self.tick_all)]

    def press(self, key: int) -> None:
        super().press(pygame.K_RETURN if key == pygame.K_SPACE else key)

    def tick_all(self) -> None:
        self._tick(set() if self.ticked >= set(self.values) else set(self.values))

    def _tick(self, ticked: set[Value]) -> None:
        self.ticked = ticked
        self.changed([value for value in self.values if value in ticked])
