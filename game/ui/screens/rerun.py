"""The setup screen for racing a real race again in the place of one of its skaters."""

from pathlib import Path
from typing import Any

from game.athletes.entrants import entrants
from game.racing.in_place import replaceable
from game.racing.lineup import Start, fresh_seed
from game.racing.rerun import Rerun
from game.recordings.replay import Replay
from game.sport.words import clock_text
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.options import Option
from game.ui.parts.rink_options import RinkOptionsScreen

ADVICE = "The others skate as they did until the race gets in their way. The skater is a ghost."


class RerunScreen(RinkOptionsScreen):
    def __init__(self, app: App, real: Replay, folder: Path) -> None:
        self.real, self.folder = real, folder
        athletes = {
            result.lane: f"{result.lane}: {result.name}, {clock_text(result.time or 0, 2)}"
            for result in replaceable(real.header)
        }
        if not athletes:
            raise UserError("Nobody finished this race without a fall, so no body can be fitted.")
        about = "With a strength estimated from their splits."
        options = {
            "lane": Option("In the place of", about, athletes, next(iter(athletes))),
            "playing": Option("Who skates", "", {False: "the agent", True: "you"}, value=False),
        }
        super().__init__(app, "Race this race", ADVICE, options)

    def lineup(self, choices: dict[str, Any]) -> Start:
        choices |= {"real": self.real, "folder": self.folder, "profiled": entrants()}
        return Rerun(self.real.header.distance, fresh_seed(), **choices)
