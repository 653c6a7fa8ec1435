"""One of a list of things, chosen."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.ui.app import App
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
