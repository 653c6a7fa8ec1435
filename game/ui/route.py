"""A way to a screen that does not import it until it is taken."""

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
    """Called with the app and what the screen needs, it makes that screen."""

    target: str  # "module:name" within game.ui.screens, of a class or a function

    def load(self) -> Callable[Concatenate[App, Args], Screen]:
        factory = resolve_name(f"game.ui.screens.{self.target}")
        return cast("Callable[Concatenate[App, Args], Screen]", factory)

    def __call__(self, app: App, /, *args: Args.args, **kwargs: Args.kwargs) -> Screen:
        return self.load()(app, *args, **kwargs)

    def deferred(
        self, app: App, /, *args: Args.args, **kwargs: Args.kwargs
    ) -> Callable[[], Screen]:
        """For a background job: the slow imports are done now, and the window's own thread makes
        the screen."""
        return partial(self.load(), app, *args, **kwargs)
