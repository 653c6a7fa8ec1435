"""The season's first screen: what is in it, and the ways in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.recordings.library import imported_races
from game.recordings.results_sheet import write_sheet
from game.season.adding import add_sheets
from game.season.database import reading
from game.season.learned import learn
from game.season.races import count_races, load_races
from game.sport.words import counted
from game.support import paths
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.listing import Line, LinesScreen
from game.ui.parts.season import export
from game.ui.parts.working import WorkingScreen
from game.ui.route import Route


class SeasonScreen(LinesScreen):
    verb = "Open"

    def __init__(self, app: App) -> None:
        super().__init__(app, "Season")

    def lay_out(self) -> None:
        app = self.app
        with reading() as database:
            count = count_races(database)
        self.subtitle = (
            f"{counted(count, 'race')}, in {paths.SEASON}" if count else "It is empty: add results."
        )

        def to(route: Route[[]]) -> Callable[[], None]:
            return lambda: app.push(route(app))

        filled: list[Line] = [
            (
                "Athletes",
                "Why someone loses: their figures, patterns and rivals.",
                to(routes.season_athletes),
            ),
            ("Races", "Every result, with its debrief and its replay.", to(routes.season_races)),
            (
                "Scout a heat",
                "A card for each starter, their chances, and a page to print.",
                to(routes.scouting),
            ),
        ]
        adding: list[Line] = [
            ("Add results", "From a file, the clipboard or typed splits.", to(routes.sheet)),
            (
                "Try an invented season",
                "Five meets among 24 invented skaters. They can be removed again.",
                partial(self.open, paths.SAMPLE_SEASON),
            ),
            (
                "Take in replays",
                "The real races that you imported before there was a season.",
                self.take_in,
            ),
        ]
        tending: list[Line] = [
            (
                "Similar names",
                "Athletes who may be one person, to merge if they are.",
                to(routes.similar_names),
            ),
            ("Test the forecast", "How good it has been on your own races.", self.back_test),
            ("Sheets", "What each import added, to remove it.", to(routes.season_imports)),
            (
                "Export",
                "The whole season as a results sheet.",
                partial(export, app, "season", ".csv", _write),
            ),
        ]
        self.lines = [*filled, *adding, *tending] if count else adding
        super().lay_out()

    def take_in(self) -> None:
        def work(progress: Progress) -> str:
            if not (sheets := imported_races(paths.REPLAYS)):
                raise UserError("There is no imported race among the replays.")
            return add_sheets(sheets, progress).words

        self.push(WorkingScreen(self.app, "Taking in the replays", work, self.app.tell))

    def back_test(self) -> None:
        app = self.app
        self.push(
            WorkingScreen(
                app,
                "Reading the season",
                learn,
                lambda learned: app.push(routes.back_test(app, learned.back_tests)),
            )
        )


def _write(out: Path) -> None:
    with reading() as database:
        races = load_races(database)
    write_sheet((entered.race for entered in races), out)
