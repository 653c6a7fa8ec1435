"""Runs an ordinary live race on the rink, which the user either watches or plays."""

from dataclasses import replace

from game.racing.lineup import Start
from game.recordings.ghost import Ghost
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen
from game.ui.parts.study.screen import StudyScreen


class RaceScreen(LiveRaceScreen):
    def race_again(self, new_seed: bool) -> None:
        lineup = self.lineup.with_new_seed() if new_seed else self.lineup
        self.app.replace(type(self)(self.app, lineup))


class PracticeScreen(RaceScreen):
    """A try that leaves no replay behind."""

    records = False


class GhostRaceScreen(LiveRaceScreen):
    """A race against a given ghost, in place of that of the player's best."""

    def __init__(self, app: App, lineup: Start, ghost: Ghost) -> None:
        super().__init__(app, lineup)
        self.ghost, self.look = ghost, replace(self.look, ghost=ghost)

    def race_again(self, new_seed: bool) -> None:
        lineup = self.lineup.with_new_seed() if new_seed else self.lineup
        self.app.replace(GhostRaceScreen(self.app, lineup, self.ghost))

    def show_replay(self) -> None:
        super().show_replay()
        if isinstance(result := self.app.screens[-1], StudyScreen):
            result.look = replace(result.look, ghost=self.ghost)
            self.app.lay_out()
