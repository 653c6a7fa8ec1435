"""A live race, watched or played."""

from game.racing.lineup import Lineup, fresh_seed
from game.ui.app import App
from game.ui.parts.skating import SkatingScreen


class RaceScreen(SkatingScreen):
    def race_again(self, new_seed: bool) -> None:
        self.app.replace(
            RaceScreen(self.app, self.lineup.with_new_seed() if new_seed else self.lineup)
        )


def watch(app: App) -> RaceScreen:
    config = app.config
    return RaceScreen(app, Lineup(config.race.distance, fresh_seed(), assist=config.play.assist))
