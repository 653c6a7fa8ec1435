"""The choices before a race of one's own."""

from typing import Any

from game.config import Config
from game.records.lineup import Lineup, fresh_seed
from game.rink.model import MAX_SEATS
from game.ui.app import App
from game.ui.scenes.options import Option
from game.ui.scenes.rink_options import RinkOptionsScene

DISTANCES = (500, 1000, 1500)
ADVICE = "Save fitness in a rival's draft, then pass on a straight. Round a corner is the long way."


def distance_labels(config: Config) -> dict[int, str]:
    distances = sorted({*DISTANCES, config.race.distance})
    return {distance: f"{distance} m" for distance in distances if config.track.fits(distance)}


class SetupScene(RinkOptionsScene):
    def __init__(self, app: App) -> None:
        config, race = app.config, app.config.race
        levels = {level: f"{level}: {share:.0%}" for level, share in config.play.levels.items()}
        bodies = {name: name.replace("_", " ") for name in config.bodies}
        fields = {1: "time trial"} | {n: str(n) for n in range(2, MAX_SEATS + 1)}
        options = {
            "difficulty": Option(
                "Difficulty", "Your rivals' strength beside yours.", levels, config.play.difficulty
            ),
            "lane": Option("Lane", "Lane 1 is nearest the first corner.", {}, None),
            "distance": Option("Distance", "", distance_labels(config), race.distance),
            "body": Option("Body", "Invented, and fitted to published times.", bodies, race.body),
            "skaters": Option("Skaters", "", fields, race.skaters),
        }
        super().__init__(app, "Play", ADVICE, options)
        self._offer_lanes()

    def turn(self, row: int, step: int) -> None:
        super().turn(row, step)
        self._offer_lanes()

    def _offer_lanes(self) -> None:
        lane, seats = self.options["lane"], self.options["skaters"].value
        lane.offer({None: "drawn by lot"} | {n: str(n) for n in range(1, seats + 1)})

    def lineup(self, choices: dict[str, Any]) -> Lineup:
        return Lineup(seed=fresh_seed(), **choices)
