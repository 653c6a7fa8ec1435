"""Runs an ordinary live race on the rink, which the user either watches or plays."""

from game.racing.lineup import Lineup, fresh_seed, usual_agent
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen


class RaceScreen(LiveRaceScreen):
    def race_again(self, new_seed: bool) -> None:
        lineup = self.lineup.with_new_seed() if new_seed else self.lineup
        self.app.replace(RaceScreen(self.app, lineup))


def watch(app: App) -> RaceScreen:
    config = app.config
    pilot, assist = usual_agent(config, None), config.play.assist
    return RaceScreen(app, Lineup(config.race.distance, fresh_seed(), pilot=pilot, assist=assist))
