"""Lists the built-in drills and those that the user has saved."""

from game.coaching.drill_list import BUILT_IN_DRILLS, SAVED_DRILL_TEXT, BuiltInDrill
from game.coaching.drills import Drill, saved_drill, set_up
from game.racing.lineup import fresh_seed
from game.recordings.library import Recording, recordings
from game.support import paths
from game.ui import routes
from game.ui.app import App
from game.ui.parts.dialogs import run_with_progress
from game.ui.parts.file_list import FileListScreen


class DrillsScreen(FileListScreen[BuiltInDrill | Recording]):
    columns = (("DRILL", 0.0), ("TO DO", 0.36), ("BEST", 0.88))

    def __init__(self, app: App) -> None:
        super().__init__(app, "Drills")
        self.subtitle = f"In any replay, {app.keys.label('drill')} saves the moment as a drill"
        self.best: dict[str, int] = {}  # the best score for each drill's name

    def lay_out(self) -> None:
        self.items = [*BUILT_IN_DRILLS, *recordings(paths.DRILLS)]
        super().lay_out()

    def cells(self, item: BuiltInDrill | Recording) -> list[str]:
        if not isinstance(item, Recording):
            name, about = item.name, item.about
        elif item.header:
            name, about = item.header.name, SAVED_DRILL_TEXT
        else:
            name, about = item.path.name, "cannot be read"
        return [name, about, str(self.best.get(name, ""))]

    def pick(self, item: BuiltInDrill | Recording) -> None:
        app = self.app

        def work(_: object) -> Drill:
            if isinstance(item, Recording):
                return saved_drill(item.path, app.config)
            return set_up(item, app.config, fresh_seed())

        def begin(drill: Drill) -> None:
            app.push(routes.drill(app, drill, self.best, lambda: self.pick(item)))

        run_with_progress(app, "Setting up the drill", work, begin)
