"""The season's athletes, races, imports and similar names, each as a list to search."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

import pygame

from game.season.database import Database, changing, reading
from game.season.people import People, last_change, merge, undo
from game.season.races import imports, listed_races, load_races, remove_import, remove_race
from game.sport.words import counted
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.picker import confirm
from game.ui.parts.searching import SearchScreen
from game.ui.parts.season import open_debrief, open_page


class _SeasonList(SearchScreen):
    """It is read afresh on coming back to it, and not for each letter that is typed."""

    verb = "Open"

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app, title)
        self._read: list[list[str]] = []
        self._searching = False

    @abstractmethod
    def read(self, database: Database) -> list[list[str]]: ...

    def rows_to_search(self) -> list[list[str]]:
        if not self._searching:
            with reading() as database:
                self._read = self.read(database)
        return self._read

    def search(self, query: str) -> None:
        self._searching = True
        super().search(query)
        self._searching = False

    def change(self, change: Callable[[Database], str | None], said: str = "") -> None:
        with changing() as database:
            words = change(database)
        self.app.tell(words or said)
        self.app.lay_out()


class AthletesScreen(_SeasonList):
    columns = (("ATHLETE", 0.0), ("CLUB, NATION", 0.36), ("ID", 0.66), ("STARTS", 0.86))
    empty = "No athletes yet."

    def __init__(self, app: App) -> None:
        super().__init__(app, "The season's athletes")

    def read(self, database: Database) -> list[list[str]]:
        self.people = sorted(People(database).by_id.values(), key=lambda p: p.name.casefold())
        return [
            [
                " · ".join((person.name, *person.who.aliases)),
                ", ".join(
                    filter(None, (person.who.club, person.who.nation, "relay" * person.team))
                ),
                person.who.id,
                str(person.starts),
            ]
            for person in self.people
        ]

    def pick_found(self, index: int) -> None:
        open_page(self.app, self.people[index])


class RacesScreen(_SeasonList):
    columns = (("DATE", 0.0), ("EVENT", 0.1), ("RACE", 0.21), ("IN ORDER OF FINISHING", 0.58))
    empty = "No races yet."

    def __init__(self, app: App) -> None:
        super().__init__(app, "The season's races")

    def read(self, database: Database) -> list[list[str]]:
        self.races = listed_races(database)
        return [list(race[1:]) for race in self.races]

    def pick_found(self, index: int) -> None:
        with reading() as database:
            found = load_races(database, [self.races[index].id])
        for entered in found:
            open_debrief(self.app, entered)

    def actions(self) -> list[Action]:
        return [Action(pygame.K_DELETE, "Remove", self.remove)] * bool(self.count)

    def remove(self) -> None:
        race = self.races[self.shown[self.chosen]]
        removing = partial(self.change, lambda database: remove_race(database, race.id), "Removed.")
        confirm(self.app, "Remove this race?", f"Remove {race.event} · {race.which}", removing)


class ImportsScreen(_SeasonList):
    columns = (("SHEET", 0.0), ("ADDED", 0.6), ("RACES", 0.8))
    verb, empty = "Remove", "No sheets yet."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Sheets")
        self.subtitle = "Removing one takes its races out of the season. Files and replays stay."

    def read(self, database: Database) -> list[list[str]]:
        self.imports = imports(database)
        return [[each.sheet or "replays", each.added, str(each.races)] for each in self.imports]

    def pick_found(self, index: int) -> None:
        sheet = self.imports[index]
        removing = partial(
            self.change, lambda database: remove_import(database, sheet.id), "Removed."
        )
        confirm(
            self.app,
            "Remove this sheet?",
            f"Remove {counted(sheet.races, 'race')} of {sheet.sheet}",
            removing,
        )


class SimilarNamesScreen(_SeasonList):
    columns = (("ATHLETE", 0.0), ("MAY BE", 0.5))
    verb, empty = "Merge", "No names are alike. On an athlete's page, M merges anyone."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Similar names")

    def read(self, database: Database) -> list[list[str]]:
        self.pairs, self.last = People(database).similar(database), last_change(database)
        self.subtitle = f"Last: {self.last}" if self.last else "Nobody is merged unless you say so."
        return [
            [f"{p.who.label} · {counted(p.starts, 'start')}" for p in pair] for pair in self.pairs
        ]

    def pick_found(self, index: int) -> None:
        self.change(lambda database: merge(database, *self.pairs[index]))

    def actions(self) -> list[Action]:
        return [Action(pygame.K_DELETE, "Undo the last", partial(self.change, undo))] * bool(
            self.last
        )
