"""The setup screen of a race that the user watches."""

from typing import Any

from game.racing.lineup import Lineup, Start, fresh_seed
from game.racing.pilots import LOOKAHEAD, RIVAL, SCRIPTED, SHIPPED_AGENT
from game.racing.relay_lineup import RelayLineup
from game.ui.app import App
from game.ui.parts.labels import FIELD_SIZES, RelayEvent, distance_labels, relay_labels
from game.ui.parts.options import Option
from game.ui.parts.rink_options import RinkOptionsScreen

FIELDS = {
    RIVAL: "ordinary skaters",
    SCRIPTED: "the best script",
    SHIPPED_AGENT: "agents with habits",
}
TEAMS = {RIVAL: "ordinary teams", SHIPPED_AGENT: "agents"}


class WatchScreen(RinkOptionsScreen):
    remembers_choices = True

    def __init__(self, app: App) -> None:
        race, label = app.config.race, app.keys.label
        distances = dict[Any, str](distance_labels(app.config)) | dict[Any, str](
            relay_labels(app.config)
        )
        options = {
            "distance": Option("Distance", "Or a relay.", distances, race.distance),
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

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        self.switch_options(isinstance(self.options["distance"].value, RelayEvent))
        self.options["rivals"].set_labels(TEAMS if self.is_relay else FIELDS)

    def lineup(self, choices: dict[str, Any]) -> Start:
        assist, event = self.app.config.play.assist, choices["distance"]
        if not isinstance(event, RelayEvent):
            return Lineup(seed=fresh_seed(), assist=assist, named=True, **choices)
        choices |= event._asdict() | {"teams": choices.pop("skaters")}
        return RelayLineup(seed=fresh_seed(), assist=assist, **choices)
