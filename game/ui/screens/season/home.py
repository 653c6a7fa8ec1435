"""The season's menu. Invented races are kept apart, and have a second menu of this kind."""

from functools import partial
from pathlib import Path

from game.readers.source import open_source
from game.rebuild.from_season import update_replays
from game.rebuild.importing import races_in, results_of
from game.recordings.library import imported_races
from game.recordings.results_sheet import write_sheet
from game.season.back_test import BackTest, back_tests
from game.season.database import needs_migration, reading
from game.season.history import history
from game.season.questions import questions
from game.season.race_export import races_to_export
from game.season.races import count_races, outdated_races
from game.season.sheet_import import add_sheets
from game.sport.words import counted
from game.support import paths
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes
from game.ui.app import App
from game.ui.parts.dialogs import Commands, ask_action
from game.ui.parts.lists import CommandListScreen, Line
from game.ui.parts.season import UndoableScreen, export, run_season_job, season_progress_screen
from game.ui.route import Route
from game.ui.screen import Screen
from game.ui.widgets import Command

ABOUT = {  # the description of each row
    "To settle": "{}: sheets that disagree, or may tell of one race.",
    "Athletes": "Why someone loses: their figures, patterns and rivals.",
    "Races": "Every result, with its debrief, its replay and its sources.",
    "Scout a heat": "A card for each starter, their chances, and a page to print.",
    "Add results": "From a file, the clipboard or typed splits.",
    "Invented races": "{}, kept apart from your own.",
    "Try an invented season": "Five meets among 24 invented skaters, kept apart from your own.",
    "Similar names": "Athletes who may be one person, to merge if they are.",
    "Test the forecast": "How good it has been on these races.",
    "Sheets and changes": "Remove a sheet, undo any change, export, or take in replays.",
}


def season(app: App) -> Screen:
    """Open the season's menu. If the database needs migrating or some replays are out of date, a
    background job deals with that first."""
    if not needs_migration():
        with reading() as database:
            if not outdated_races(database):
                return SeasonScreen(app)
    opening = partial(update_replays, app.config)
    return season_progress_screen(
        app, "Opening the season", opening, lambda _: app.push(SeasonScreen(app))
    )


class SeasonScreen(UndoableScreen, CommandListScreen):
    enter_caption = "Open"

    def __init__(self, app: App, invented: bool = False) -> None:
        super().__init__(app, "Invented races" if invented else "Season")
        self.invented = invented

    def opener(self, route: Route[[bool]]) -> Command:
        return lambda: self.push(route(self.app, self.invented))

    def lay_out(self) -> None:
        with reading() as database:
            count = count_races(database, self.invented)
            invented_count = count_races(database, invented=True)
            unsettled = len(questions(database, self.invented))
        if self.invented:
            self.subtitle = f"{counted(count, 'race')}. They never count for a real athlete."
        elif count:
            self.subtitle = f"{counted(count, 'race')}, in {paths.SEASON}"
        else:
            self.subtitle = "It is empty: add results."
        lines: list[Line] = []

        def add(title: str, command: Command, amount: str = "") -> None:
            lines.append((title, ABOUT[title].format(amount), command))

        if count:
            if unsettled:
                amount = counted(unsettled, "question")
                add("To settle", self.opener(routes.season_questions), amount)
            add("Athletes", self.opener(routes.season_athletes))
            add("Races", self.opener(routes.season_races))
            add("Scout a heat", self.opener(routes.scouting))
        if not self.invented:
            add("Add results", lambda: self.push(routes.sheet(self.app)))
            if invented_count:
                add("Invented races", self.show_invented, counted(invented_count, "race"))
            else:
                add("Try an invented season", self.try_sample)
        if count:
            add("Similar names", self.opener(routes.similar_names))
            add("Test the forecast", self.back_test)
        add("Sheets and changes", self.show_more)
        self.items = lines
        super().lay_out()

    def show_more(self) -> None:
        app, invented = self.app, self.invented
        write = partial(_write, invented)
        choices: Commands = {
            self.opener(routes.season_imports): "Sheets: what each import said, to remove it",
            lambda: self.push(routes.season_changes(app)): "Changes: undo any of them",
            partial(export, app, "season", ".csv", write): "Export: these races as a results sheet",
            self.add_replays: "Take in replays: the races that you imported without the season",
            lambda: self.push(routes.backup(app)): "Backup: all your work in one file",
        }
        ask_action(app, "Sheets and changes", choices)

    def show_invented(self) -> None:
        self.push(SeasonScreen(self.app, invented=True))

    def try_sample(self) -> None:
        def work(progress: Progress) -> None:
            found = races_in(open_source(paths.SAMPLE_SEASON), self.app.config)
            add_sheets([(paths.SAMPLE_SEASON.stem, results_of(found.races)[0])], progress)

        run_season_job(self.app, "Adding the invented season", work, lambda _: self.show_invented())

    def add_replays(self) -> None:
        def work(progress: Progress) -> str:
            with reading(progress) as database:
                is_new = not history(database, 1) and not count_races(database, invented=False)
            # Replays made from this season would bring back races that were removed or erased.
            if not (sheets := imported_races(paths.REPLAYS, from_a_season=is_new)):
                raise UserError("No replay is of a race that was imported without the season.")
            return add_sheets(sheets, progress).words

        run_season_job(self.app, "Taking in the replays", work, self.app.notify)

    def back_test(self) -> None:
        def show(tests: dict[int, BackTest]) -> None:
            self.push(routes.back_test(self.app, tests, self.invented))

        run_season_job(self.app, "Testing the forecast", partial(back_tests, self.invented), show)


def _write(invented: bool, out: Path) -> None:
    with reading() as database:
        races = races_to_export(database, invented)
    if not races:
        raise UserError("There is no race to export.")
    write_sheet(races, out, with_reasons=True)
