"""Lets the user put their own athletes into the lanes of a race."""

from typing import Any

from game.racing.lineup import Entrant
from game.ui.app import App
from game.ui.parts.labels import require_fitted_athletes
from game.ui.parts.options import Option, OptionsScreen

ADVICE = (
    "A script skates for each athlete, in their fitted body, unless that lane is the chosen one."
)


class LanesScreen(OptionsScreen):
    start_caption = "Done"

    def __init__(self, app: App, seated: dict[int, Entrant], seats: int) -> None:
        """When the user leaves the screen, their choices are written into `seated`."""
        labels: dict[Any, str] = {None: "as usual"} | dict[Any, str](require_fitted_athletes())
        options = {}
        for lane in range(1, seats + 1):
            athlete = seated.get(lane) if seated.get(lane) in labels else None
            options[str(lane)] = Option(f"Lane {lane}", "", labels, athlete)
        super().__init__(app, "Lanes", ADVICE, options)
        self.seated = seated

    def leave(self) -> None:
        self.seated.clear()
        self.seated |= {int(lane): each.value for lane, each in self.options.items() if each.value}
