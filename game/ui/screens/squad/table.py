"""The squad's table, from which a meet's reports and a round's heat pages are written too."""

from functools import partial
from pathlib import Path

import pygame

from game.readers.formats import SUFFIXES
from game.season.database import reading
from game.season.forecast_cache import revision_of
from game.season.races import distances_raced
from game.season.selection import Selection
from game.season.squad import Squad
from game.season.squad_choices import load_choices
from game.season.squad_table import (
    COLUMNS,
    METHOD,
    Row,
    SquadTable,
    cells_of,
    squad_table,
    write_table,
)
from game.sport.words import counted
from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui import routes, style
from game.ui.app import App
from game.ui.parts.base import Hotkey, is_left_click
from game.ui.parts.dialogs import ask_file
from game.ui.parts.labels import DISTANCES
from game.ui.parts.lists import ListScreen
from game.ui.parts.members import ask_about_the_squad
from game.ui.parts.race_filter import RaceFilterScreen
from game.ui.parts.season import UndoableScreen, export, open_page
from game.ui.parts.squad_reports import ask_for_meet_reports, write_heat_pages
from game.ui.widgets import Shortcut

EDGES = 0.0, 0.19, 0.272, 0.372, 0.462, 0.562, 0.628, 0.702, 0.757, 0.823, 0.925
SHORT_HEADINGS = {"best_date": "On", "season_best": "Season", "season_best_date": "On"}
ON_THE_BAR = 8


class SquadTableScreen(UndoableScreen, ListScreen[Row]):
    enter_caption, footer_height, wraps_cells = "Their page", 40, True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.table = SquadTable(Squad(), app.config.race.distance, [], rated=True)
        self.order, self.reverse = "best", False
        self._state: object = None  # of the season, when the table was read
        self._load(self.table.distance, at_once=True)

    def _load(self, distance: int, at_once: bool) -> None:
        def work(progress: Progress) -> tuple[object, SquadTable]:
            return _season_state(progress), squad_table(distance, progress, at_once)

        self.start_job(work, self._show)

    def _show(self, read: tuple[object, SquadTable]) -> None:
        self._state, self.table = read[0], read[1].within(self.table.selection)
        self.app.lay_out()

    def lay_out(self) -> None:
        table = self.table
        if self._state and not self.job and self._state != _season_state():
            self._load(table.distance, at_once=True)
        elif not (self.job or table.rated):
            self._load(table.distance, at_once=False)
        self.title, self.subtitle = f"Squad · {table.distance} m", table.scope
        self.items = table.rows(self.order, self.reverse)
        arrow = " ▲" if self.reverse else " ▼"
        self.columns = tuple(
            (SHORT_HEADINGS.get(key, column.heading).upper() + arrow * (key == self.order), left)
            for (key, column), left in zip(COLUMNS.items(), EDGES, strict=True)
        )
        super().lay_out()

    def on_covered(self) -> None:
        """Cancel the ratings, so that they do not delay the next screen's job."""
        if self.job and self._state:
            self.job.cancel()
            self.job = None

    def empty_text(self) -> str:
        if self._state is None:
            return "Reading the season…"
        if self.table.squad.members:
            return "None of the squad raced in this selection. F changes it."
        return "Nobody is in the squad yet. N names your athletes, singly or by club or nation."

    def cells(self, row: Row) -> list[str]:
        return cells_of(row)

    def colour_of(self, row: Row) -> style.Colour:
        return style.TEXT if row.starts else style.MUTED

    def details(self, row: Row) -> str:
        return METHOD if self.table.rated else "The ratings follow in a moment."

    def pick(self, row: Row) -> None:
        if row.member.person:
            open_page(self.app, row.member.person)
        else:
            self.show_training()

    def show_training(self) -> None:
        if self.items:
            self.push(routes.training(self.app, self.chosen_item.member))

    def sort_by(self, key: str) -> None:
        """Choosing the same column again turns the order round."""
        self.order, self.reverse = key, key == self.order and not self.reverse
        self.app.lay_out()

    def press(self, key: int) -> None:
        if step := {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(key):
            keys = list(COLUMNS)
            self.sort_by(keys[(keys.index(self.order) + step) % len(keys)])
        else:
            super().press(key)

    def handle(self, event: pygame.Event) -> None:
        if is_left_click(event) and self.rows:
            headings = self.rows[0].rect.move(0, -self.rows[0].rect.height - 2)
            if headings.collidepoint(event.pos):
                share = (event.pos[0] - headings.left) / headings.width
                self.sort_by(list(COLUMNS)[sum(share >= left for left in EDGES) - 1])
        super().handle(event)

    def hotkeys(self) -> list[Hotkey]:
        app = self.app
        start_list = partial(ask_file, app, "Open the round's start list", SUFFIXES, self.open)
        return [
            Hotkey(pygame.K_n, "Name the squad", partial(ask_about_the_squad, app)),
            Hotkey(pygame.K_TAB, "Distance", self.next_distance),
            Hotkey(pygame.K_f, "Dates, category", self.choose_races),
            Hotkey(pygame.K_r, "Meet reports", partial(ask_for_meet_reports, app)),
            Hotkey(pygame.K_h, "Heat pages", start_list),
            Hotkey(pygame.K_e, "Export", self.export),
            Hotkey(pygame.K_g, "Their training", self.show_training),
            Hotkey(pygame.K_v, "Reverse the order", lambda: self.sort_by(self.order)),
        ]

    def _every_shortcut(self) -> list[Shortcut]:
        choose, page, *others = super().shortcuts()
        return [choose, page, self.key_shortcut("← →", "Sort", pygame.K_RIGHT), *others]

    def shortcuts(self) -> list[Shortcut]:
        return [*self._every_shortcut()[1 : 1 + ON_THE_BAR], *self.help_and_back()]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        return {"Keys": self._every_shortcut()}

    def open(self, path: Path) -> None:
        if path.suffix.lower() in SUFFIXES:
            write_heat_pages(self.app, path, self.table.distance)
        else:
            super().open(path)

    def next_distance(self) -> None:
        with reading() as database:
            distances = sorted({*DISTANCES, *distances_raced(database, self.table.squad.ids)})
        later = (metres for metres in distances if metres > self.table.distance)
        self._load(next(later, distances[0]), at_once=True)

    def choose_races(self) -> None:
        def select(selection: Selection) -> str:
            self.table = self.table.within(selection)
            return f"{self.table.distance} m: {counted(len(self.table.selected), 'race')}"

        table = self.table
        self.push(RaceFilterScreen(self.app, table.selection, "category", table.categories, select))

    def export(self) -> None:
        if not self.items:
            raise UserError("The table is empty.")
        shown, order = self.table, (self.order, self.reverse)

        def write(out: Path) -> None:
            table = shown if shown.rated else squad_table(shown.distance).within(shown.selection)
            write_table(table, table.rows(*order), out)

        export(self.app, f"squad {shown.distance} m", ".csv", write)


def _season_state(progress: Progress = lambda _: None) -> object:
    with reading(progress) as database:
        return revision_of(database), load_choices(database)
