"""Drills: the list of them, and one being skated."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.coaching.drill_list import SAVED_ABOUT, SET_DRILLS
from game.racing.lineup import fresh_seed
from game.recordings.library import recordings
from game.support import paths
from game.ui.app import App
from game.ui.parts.folder import FolderScreen
from game.ui.parts.skating import RaceScreen
from game.ui.parts.working import WorkingScreen

if TYPE_CHECKING:
    from game.coaching.drills import Drill, Score


class DrillsScreen(FolderScreen):
    columns = (("DRILL", 0.0), ("TO DO", 0.36), ("BEST", 0.88))

    def __init__(self, app: App) -> None:
        super().__init__(app, "Drills")
        self.subtitle = f"In any replay, {app.keys.label('drill')} saves the moment as a drill"
        self.best: dict[str, int] = {}  # by the drill's name

    def lay_out(self) -> None:
        self.saved = recordings(paths.DRILLS)
        super().lay_out()

    @property
    def count(self) -> int:
        return len(SET_DRILLS) + len(self.saved)

    def cells(self, index: int) -> list[str]:
        if index < len(SET_DRILLS):
            name, about = SET_DRILLS[index].name, SET_DRILLS[index].about
        else:
            found = self.saved[index - len(SET_DRILLS)]
            name = found.header.name if found.header else found.path.name
            about = SAVED_ABOUT if found.header else "cannot be read"
        return [name, about, str(self.best.get(name, ""))]

    def file_of(self, index: int) -> Path | None:
        return self.saved[index - len(SET_DRILLS)].path if index >= len(SET_DRILLS) else None

    def pick(self, index: int) -> None:
        app = self.app

        def work(_: object) -> Drill:
            from game.coaching.drills import saved_drill, set_up  # brings in numba

            if index < len(SET_DRILLS):
                return set_up(SET_DRILLS[index], app.config, fresh_seed())
            return saved_drill(self.saved[index - len(SET_DRILLS)].path, app.config)

        def begin(drill: Drill) -> None:
            app.push(DrillScreen(app, drill, self.best, lambda: self.pick(index)))

        app.push(WorkingScreen(app, "Setting up the drill", work, begin))


class DrillScreen(RaceScreen):
    """Attempts are not recorded, unless one is kept."""

    def __init__(
        self, app: App, drill: Drill, best: dict[str, int], another: Callable[[], None]
    ) -> None:
        super().__init__(app, drill.branch)
        self.drill, self.best, self.another = drill, best, another
        self.score: Score | None = None

    def captions(self) -> dict[str, str]:
        captions = super().captions() | {"restart": "Retry", "new_race": "Another situation"}
        return captions | ({"race_this": "Keep it, and study it"} if self.score else {})

    def press(self, key: int) -> None:
        if self.app.keys.in_replay.get(key) == "race_this":
            self.intend("race_this")
        else:
            super().press(key)

    def intend(self, intention: str) -> None:
        if intention != "race_this":
            super().intend(intention)
        elif self.score:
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

    def leave(self) -> None:
        self.preparing.cancel()  # and no attempt is recorded unasked

    def announce(self, surface: pygame.Surface) -> None:
        if self.score is None:
            super().announce(surface)
            return
        detail = f"{self.score.words} · best {self.best[self.drill.name]}"
        self.view.announce(surface, f"{self.score.points} of 100", detail, size=3)

    def briefing(self) -> str:
        return self.drill.about
