"""The setup screen of a race that the user watches."""

from typing import Any

from game.racing.lineup import Lineup, fresh_seed
from game.racing.pilots import LOOKAHEAD, RIVAL, SCRIPTED, SHIPPED_AGENT
from game.ui.app import App
from game.ui.parts.labels import FIELD_SIZES, distance_labels
from game.ui.parts.options import Option
from game.ui.parts.rink_options import RinkOptionsScreen

FIELDS = {
    RIVAL: "ordinary skaters",
    SCRIPTED: "the best script",
    SHIPPED_AGENT: "agents with habits",
}


class WatchScreen(RinkOptionsScreen):
    remembers_choices = True

    def __init__(self, app: App) -> None:
        race, label = app.config.race, app.keys.label
        options = {
            "distance": Option("Distance", "", distance_labels(app.config), race.distance),
            "rivals": Option("Field", "Invented skaters, each with a name.", FIELDS, RIVAL),
            "skaters": Option("Skaters", "", FIELD_SIZES, race.skaters),
        }
        advice = (
            f"In the race, {label('thinking')} shows what the agent weighs, "
            f"and {label('take_over')} takes its seat."
        )
        super().__init__(app, "Watch", advice, options)
        options["pilot"].value = LOOKAHEAD
        del options["assist"]

    def lineup(self, choices: dict[str, Any]) -> Lineup:
        assist = self.app.config.play.assist
        return Lineup(seed=fresh_seed(), assist=assist, named=True, **choices)
