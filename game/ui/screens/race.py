"""A live race, watched or played."""

from game.racing.lineup import Lineup, fresh_seed
from game.ui.app import App
from game.ui.parts.skating import RaceScreen


def watch(app: App) -> RaceScreen:
    config = app.config
    return RaceScreen(app, Lineup(config.race.distance, fresh_seed(), assist=config.play.assist))
