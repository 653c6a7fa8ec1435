"""Runs one race of a meet, which the user either plays or watches."""

from game.meets.folder import MeetFolder
from game.meets.meet import Slot
from game.ui import routes
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen

NOT_IN_A_MEET = "restart", "new_race", "take_over"


class MeetRaceScreen(LiveRaceScreen):
    def __init__(self, app: App, folder: MeetFolder, slot: Slot, played: bool) -> None:
        self.folder, self.slot = folder, slot
        super().__init__(app, folder.start_of(slot, played))
        self.counts_as_best = False

    def captions(self) -> dict[str, str]:
        captions = super().captions()
        return {name: text for name, text in captions.items() if name not in NOT_IN_A_MEET}

    def perform(self, action: str) -> None:
        if action not in NOT_IN_A_MEET:
            super().perform(action)

    def race_again(self, new_seed: bool) -> None:
        """Do nothing, since a race of a meet is skated only once."""

    def end(self) -> None:
        assert self.race
        race, self.race = self.race, None
        self.app.back()
        replay = self.folder.record(self.slot, race.finished_replay())
        path = self.folder.replay_of(self.slot)
        self.app.push(routes.race_ended(self.app, replay, path, None, True))

    def leave(self) -> None:
        """Record the race if every player has finished. Otherwise keep it as it stands, so that
        leaving is no way to start again."""
        race = self.race
        if not (race and race.is_played):
            return
        if not (race.played & race.races.racing[0]).any():
            self.folder.record(self.slot, race.run())
        elif race.tick or race.header.incidents:
            self.folder.adjourn(self.slot, race.finished_replay())
            self.app.notify("The race is adjourned. It will go on from where you left it.")
