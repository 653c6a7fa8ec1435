"""The season's lists to search: athletes, races, imports, questions, similar names and changes."""

from abc import abstractmethod
from functools import partial

import pygame

from game.season import deciding
from game.season.database import reading
from game.season.erasing import erase_import, erase_race
from game.season.history import history
from game.season.people import People
from game.season.questions import questions
from game.season.races import imports, listed_races, load_races
from game.season.tables import Database
from game.sport.words import counted
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Action
from game.ui.parts.picker import QuestionScreen, confirm
from game.ui.parts.searching import SearchScreen
from game.ui.parts.season import Undoing, change, erase, open_debrief, open_page, undo_change


class _SeasonList(Undoing, SearchScreen):
    """It is read afresh on coming back to it, and not for each letter that is typed."""

    verb, whole_cells = "Open", True

    def __init__(self, app: App, title: str, invented: bool = False) -> None:
        super().__init__(app, f"{title} (invented)" if invented else title)
        self.invented = invented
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


class AthletesScreen(_SeasonList):
    columns = (("ATHLETE", 0.0), ("CLUB, NATION", 0.36), ("ID", 0.66), ("STARTS", 0.86))
    empty = "No athletes yet."

    def __init__(self, app: App, invented: bool) -> None:
        super().__init__(app, "The season's athletes", invented)

    def read(self, database: Database) -> list[list[str]]:
        everybody = People(database, self.invented).by_id.values()
        self.people = sorted((p for p in everybody if not p.team), key=lambda p: p.name.casefold())
        return [
            [
                " · ".join((person.name, *person.who.aliases)),
                ", ".join(filter(None, (person.who.club, person.who.nation, person.which))),
                person.who.id,
                str(person.starts),
            ]
            for person in self.people
        ]

    def pick_found(self, index: int) -> None:
        open_page(self.app, self.people[index])


class RacesScreen(_SeasonList):
    columns = (("DATE", 0.0), ("EVENT", 0.1), ("RACE", 0.2), ("IN ORDER OF FINISHING", 0.6))
    empty = "No races yet."

    def __init__(self, app: App, invented: bool) -> None:
        super().__init__(app, "The season's races", invented)

    def read(self, database: Database) -> list[list[str]]:
        self.races = listed_races(database, self.invented)
        return [list(race[1:]) for race in self.races]

    def pick_found(self, index: int) -> None:
        with reading() as database:
            found = load_races(database, [self.races[index].id])
        for entered in found:
            open_debrief(self.app, entered)

    def actions(self) -> list[Action]:
        own = [
            Action(pygame.K_TAB, "Sources, edit", self.show_sources),
            Action(pygame.K_DELETE, "Remove", self.remove),
        ]
        return own if self.count else []

    def show_sources(self) -> None:
        self.push(routes.sources(self.app, self.races[self.shown[self.chosen]].id))

    def remove(self) -> None:
        app, race = self.app, self.races[self.shown[self.chosen]]
        answers = {
            f"Remove {race.label}": partial(
                change, app, partial(deciding.remove_race, race=race.id)
            ),
            "Erase it for good…": partial(erase, app, race.label, partial(erase_race, race.id)),
        }
        self.push(QuestionScreen(app, "Remove this race?", answers))


class ImportsScreen(_SeasonList):
    columns = (("IMPORT", 0.0), ("SHEET", 0.1), ("ADDED", 0.6), ("RACES", 0.8))
    verb, empty = "Remove", "No sheets yet."

    def __init__(self, app: App, invented: bool) -> None:
        super().__init__(app, "Sheets", invented)
        self.subtitle = "Removing one leaves what other sheets say. Files and replays stay."

    def read(self, database: Database) -> list[list[str]]:
        self.imports = imports(database, self.invented)
        return [[str(s.id), s.sheet or "replays", s.added, str(s.races)] for s in self.imports]

    def pick_found(self, index: int) -> None:
        app, sheet = self.app, self.imports[index]
        what = f"what {sheet.sheet or 'the replays'} said of {counted(sheet.races, 'race')}"
        answers = {
            f"Remove {what}": partial(change, app, partial(deciding.remove_import, sheet=sheet.id)),
            "Erase it for good…": partial(erase, app, what, partial(erase_import, sheet.id)),
        }
        self.push(QuestionScreen(app, "Remove this sheet?", answers))


class QuestionsScreen(_SeasonList):
    columns = (("QUESTION", 0.0), ("RACE", 0.19), ("IN ORDER OF FINISHING", 0.63))
    verb, empty = "Settle", "Nothing is left to settle."

    def __init__(self, app: App, invented: bool) -> None:
        super().__init__(app, "To settle", invented)
        self.subtitle = "Until you say, the best source counts, and two races stay two."

    def read(self, database: Database) -> list[list[str]]:
        self.questions = questions(database, self.invented)
        return [
            ["One race, or two?" if other else "Sheets disagree", race.label, race.skaters]
            for race, other in self.questions
        ]

    def pick_found(self, index: int) -> None:
        app, (race, other) = self.app, self.questions[index]
        self.push(routes.doubt(app, race.id, other.id) if other else routes.sources(app, race.id))


class SimilarNamesScreen(_SeasonList):
    columns = (("ATHLETE", 0.0), ("MAY BE", 0.5))
    verb, empty = "Merge", "No names are alike. On an athlete's page, M merges anyone."

    def __init__(self, app: App, invented: bool) -> None:
        super().__init__(app, "Similar names", invented)
        self.subtitle = "Nobody is merged unless you say so."

    def read(self, database: Database) -> list[list[str]]:
        self.pairs = People(database, self.invented).similar(database)
        return [[f"{p.label} · {counted(p.starts, 'start')}" for p in pair] for pair in self.pairs]

    def pick_found(self, index: int) -> None:
        kept, other = self.pairs[index]
        change(self.app, partial(deciding.merge, kept=kept, other=other))


class ChangesScreen(_SeasonList):
    columns = (("WHEN", 0.0), ("CHANGE", 0.16))
    verb, empty = "Undo this one", "There is no change to undo."

    def __init__(self, app: App) -> None:
        super().__init__(app, "Changes")
        self.subtitle = "Undoing one leaves the later ones. There is no redo."

    def read(self, database: Database) -> list[list[str]]:
        self.changes = history(database)
        return [[each.made, each.words[:1].upper() + each.words[1:]] for each in self.changes]

    def pick_found(self, index: int) -> None:
        own = self.changes[index]
        confirm(
            self.app,
            "Undo this change?",
            f"Undo {own.words}",
            partial(undo_change, self.app, own.id),
        )
