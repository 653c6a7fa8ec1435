"""Runs an ordinary live race on the rink, which the user either watches or plays."""

from dataclasses import replace

from game.racing.lineup import Start
from game.recordings.bests import own_time
from game.recordings.ghost import Ghost
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen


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
        assert self.race
        time = own_time(self.race.finished_replay().header)
        super().show_replay()
        if time and not self.app.notice_is_error:
            lead = self.ghost.finish(self.view.header) - time
            side = "ahead of" if lead >= 0 else "behind"
            self.app.notify(f"You were {abs(lead):.2f} s {side} {self.ghost.name}.")
