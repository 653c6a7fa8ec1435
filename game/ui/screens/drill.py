"""Runs one attempt at a drill, and shows its score."""

import pygame

from game.coaching.drills import Drill, Score
from game.ui.app import App
from game.ui.parts.live_race import LiveRaceScreen
from game.ui.widgets import Command


class DrillScreen(LiveRaceScreen):
    """An attempt is recorded only if the user asks to keep it."""

    records = False

    def __init__(self, app: App, drill: Drill, best: dict[str, int], another: Command) -> None:
        super().__init__(app, drill.branch)
        self.drill, self.best, self.another = drill, best, another
        self.score: Score | None = None

    def captions(self) -> dict[str, str]:
        captions = super().captions() | {"restart": "Restart", "new_race": "Another situation"}
        return captions | ({"race_this": "Keep it, and study it"} if self.score else {})

    def press(self, key: int) -> None:
        if self.app.keys.in_replay.get(key) == "race_this":
            self.perform("race_this")
        else:
            super().press(key)

    def perform(self, action: str) -> None:
        if action != "race_this":
            super().perform(action)
        elif self.score:
            self.records = True
            self.show_replay()

    def race_again(self, new_seed: bool) -> None:
        if new_seed:
            self.app.back()
            self.another()
        else:
            self.app.replace(DrillScreen(self.app, self.drill, self.best, self.another))

    def update(self, seconds: float) -> None:
        if not self.score:
            super().update(seconds)

    def has_ended(self) -> bool:
        assert self.race
        return self.drill.is_over(self.race.races.skaters[0, self.drill.branch.seat])

    def end(self) -> None:
        assert self.race
        self.score, name = self.drill.score(self.race.replay().states), self.drill.name
        self.best[name] = max(self.best.get(name, 0), self.score.points)
        self.app.lay_out()

    def announce(self, surface: pygame.Surface) -> None:
        if self.score is None:
            super().announce(surface)
            return
        detail = f"{self.score.words} · best {self.best[self.drill.name]}"
        self.view.announce(surface, f"{self.score.points} of 100", detail, size=40)

    def briefing(self) -> str:
        return self.drill.about
