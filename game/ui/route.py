"""A reference to a screen, whose module is imported only when the screen is first opened."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Concatenate, Generic, ParamSpec, cast

from game.ui.app import App
from game.ui.screen import Screen

Args = ParamSpec("Args")


@dataclass(frozen=True)
class Route(Generic[Args]):
    """Calling a route with the app and the screen's arguments creates the screen."""

    target: str  # "module:name" of a class or a function in game.ui.screens

    def load(self) -> Callable[Concatenate[App, Args], Screen]:
        factory = resolve_name(f"game.ui.screens.{self.target}")
        return cast("Callable[Concatenate[App, Args], Screen]", factory)

    def __call__(self, app: App, /, *args: Args.args, **kwargs: Args.kwargs) -> Screen:
        return self.load()(app, *args, **kwargs)

    def deferred(
        self, app: App, /, *args: Args.args, **kwargs: Args.kwargs
    ) -> Callable[[], Screen]:
        """Import the screen now, and return a function that creates it. A background job uses this
        to do the slow import, since only the main thread may create a screen."""
        return partial(self.load(), app, *args, **kwargs)
