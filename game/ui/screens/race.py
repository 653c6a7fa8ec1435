"""Runs an ordinary live race on the rink, which the user either watches or plays."""

from game.ui.parts.live_race import LiveRaceScreen


class RaceScreen(LiveRaceScreen):
    def race_again(self, new_seed: bool) -> None:
        lineup = self.lineup.with_new_seed() if new_seed else self.lineup
        self.app.replace(type(self)(self.app, lineup))


class PracticeScreen(RaceScreen):
    """A try that leaves no replay behind."""

    records = False
