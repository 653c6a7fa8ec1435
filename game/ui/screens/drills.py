"""The list of drills."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from game.coaching.drill_list import SAVED_ABOUT, SET_DRILLS
from game.racing.lineup import fresh_seed
from game.recordings.library import recordings
from game.support import paths
from game.ui import routes
from game.ui.app import App
from game.ui.parts.folder import FolderScreen
from game.ui.parts.working import WorkingScreen

if TYPE_CHECKING:
    from game.coaching.drills import Drill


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
            app.push(routes.drill(app, drill, self.best, lambda: self.pick(index)))

        app.push(WorkingScreen(app, "Setting up the drill", work, begin))
