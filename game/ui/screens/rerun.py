"""The choices before racing a real race again."""

from pathlib import Path
from typing import Any

from game.athletes.entrants import entrants
from game.racing.in_place import replaceable
from game.racing.lineup import Start, fresh_seed
from game.racing.rerun import Rerun
from game.recordings.replay import Replay
from game.support.errors import UserError
from game.ui import style
from game.ui.app import App
from game.ui.parts.options import Option
from game.ui.parts.rink_options import RinkOptionsScreen

ADVICE = "The others skate as they did until the race gets in their way. The skater is a ghost."


class RerunScreen(RinkOptionsScreen):
    def __init__(self, app: App, real: Replay, folder: Path) -> None:
        self.real, self.folder = real, folder
        athletes = {
            result.lane: f"{result.lane}: {result.name}, {style.clock_text(result.time or 0, 2)}"
            for result in replaceable(real.header)
        }
        if not athletes:
            raise UserError("Nobody finished this race without a fall, so no body can be fitted.")
        options = {
            "lane": Option(
                "In the place of",
                "With a strength estimated from their splits.",
                athletes,
                next(iter(athletes)),
            ),
            "playing": Option("Who skates", "", {False: "the agent", True: "you"}, False),
        }
        super().__init__(app, "Race this race", ADVICE, options)

    def lineup(self, choices: dict[str, Any]) -> Start:
        distance = self.real.header.distance
        return Rerun(
            distance,
            fresh_seed(),
            real=self.real,
            folder=self.folder,
            profiled=entrants(),
            **choices,
        )
