"""The season's searchable lists: athletes, races, sheets, questions, similar names and changes."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

import pygame

from game.season import user_decisions
from game.season.database import reading
from game.season.erasure import erase_import, erase_race
from game.season.history import Change, history
from game.season.people import People, Person
from game.season.questions import Question, questions
from game.season.races import (
    Import,
    RaceSummary,
    imports,
    load_races,
    race_summaries,
    with_squad_marked,
)
from game.season.schema import Database
from game.season.squad import Member, current_squad
from game.season.squad_naming import change_squad
from game.sport.words import counted, marked
from game.ui import routes
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import ask_question
from game.ui.parts.lists import Item
from game.ui.parts.search import SearchScreen
from game.ui.parts.season import (
    UndoableScreen,
    change_season,
    erase,
    open_debrief,
    open_page,
    undo_change,
)


class _SeasonList(UndoableScreen, SearchScreen[Item]):
    """The list is read again when the user comes back to it, but not for each typed letter."""

    enter_caption, wraps_cells = "Open", True

    def __init__(self, app: App, invented: bool = False) -> None:
        super().__init__(app, f"{self.title} (invented)" if invented else self.title)
        self.invented = invented
        self._searching = False

    @abstractmethod
    def read(self, database: Database) -> Sequence[Item]: ...

    def lay_out(self) -> None:
        if not self._searching:
            with reading() as database:
                self.all_items = self.read(database)
        super().lay_out()

    def search(self, query: str) -> None:
        self._searching = True
        super().search(query)
        self._searching = False


class AthletesScreen(_SeasonList[Person]):
    title = "The season's athletes"
    columns = (("ATHLETE", 0.0), ("CLUB, NATION", 0.36), ("ID", 0.66), ("STARTS", 0.86))
    empty = "No athletes yet."

    def read(self, database: Database) -> list[Person]:
        self.own = current_squad(self.invented).ids
        athletes = (p for p in People(database, self.invented).by_id.values() if not p.team)
        self.people = sorted(athletes, key=lambda p: (p.id not in self.own, p.name.casefold()))
        return self.people

    def cells(self, person: Person) -> list[str]:
        names = " · ".join((marked(person.name, person.id in self.own), *person.who.aliases))
        club = ", ".join(filter(None, (person.who.club, person.who.nation, person.which)))
        return [names, club, person.who.id, str(person.starts)]

    def hotkeys(self) -> list[Hotkey]:
        return [Hotkey(pygame.K_TAB, "In the squad, or out", self.toggle)] if self.count else []

    def toggle(self) -> None:
        person = self.chosen_item
        members, is_in = [Member.of(person)], person.id not in self.own
        change_season(self.app, partial(change_squad, members=members, groups=(), is_in=is_in))

    def pick(self, person: Person) -> None:
        open_page(self.app, person)


class RacesScreen(_SeasonList[RaceSummary]):
    title = "The season's races"
    columns = (("DATE", 0.0), ("EVENT", 0.1), ("RACE", 0.2), ("IN ORDER OF FINISHING", 0.6))
    empty = "No races yet."

    def read(self, database: Database) -> list[RaceSummary]:
        races = race_summaries(database, self.invented)
        return with_squad_marked(database, races, current_squad(self.invented).ids)

    def cells(self, race: RaceSummary) -> list[str]:
        return list(race[1:])

    def pick(self, race: RaceSummary) -> None:
        with reading() as database:
            found = load_races(database, [race.id])
        for season_race in found:
            open_debrief(self.app, season_race)

    def hotkeys(self) -> list[Hotkey]:
        sources = Hotkey(pygame.K_TAB, "Sources, edit", self.show_sources)
        return [sources, Hotkey(pygame.K_DELETE, "Remove", self.remove)] if self.count else []

    def show_sources(self) -> None:
        self.push(routes.sources(self.app, self.chosen_item.id))

    def remove(self) -> None:
        app, race = self.app, self.chosen_item
        remove = partial(user_decisions.remove_race, race=race.id)
        answers = {
            f"Remove {race.label}": partial(change_season, app, remove),
            "Erase it for good…": partial(erase, app, race.label, partial(erase_race, race.id)),
        }
        ask_question(app, "Remove this race?", answers)


class ImportsScreen(_SeasonList[Import]):
    title = "Sheets"
    subtitle = "Removing one leaves what other sheets say. Files and replays stay."
    columns = (("IMPORT", 0.0), ("SHEET", 0.1), ("ADDED", 0.6), ("RACES", 0.8))
    enter_caption, empty = "Remove", "No sheets yet."

    def read(self, database: Database) -> list[Import]:
        return imports(database, self.invented)

    def cells(self, sheet: Import) -> list[str]:
        return [str(sheet.id), sheet.sheet or "replays", sheet.added, str(sheet.races)]

    def pick(self, sheet: Import) -> None:
        app = self.app
        what = f"what {sheet.sheet or 'the replays'} said of {counted(sheet.races, 'race')}"
        answers = {
            f"Remove {what}": partial(
                change_season, app, partial(user_decisions.remove_import, sheet=sheet.id)
            ),
            "Erase it for good…": partial(erase, app, what, partial(erase_import, sheet.id)),
        }
        ask_question(app, "Remove this sheet?", answers)


class QuestionsScreen(_SeasonList[Question]):
    title = "To settle"
    subtitle = "Until you say, the best source counts, and two races stay two."
    columns = (("QUESTION", 0.0), ("RACE", 0.19), ("IN ORDER OF FINISHING", 0.63))
    enter_caption, empty = "Settle", "Nothing is left to settle."

    def read(self, database: Database) -> list[Question]:
        return questions(database, self.invented)

    def cells(self, question: Question) -> list[str]:
        race, other = question
        return ["One race, or two?" if other else "Sheets disagree", race.label, race.skaters]

    def pick(self, question: Question) -> None:
        app, (race, other) = self.app, question
        self.push(
            routes.same_race(app, race.id, other.id) if other else routes.sources(app, race.id)
        )


class SimilarNamesScreen(_SeasonList[tuple[Person, Person]]):
    title = "Similar names"
    subtitle = "Nobody is merged unless you say so."
    columns = (("ATHLETE", 0.0), ("MAY BE", 0.5))
    enter_caption, empty = "Merge", "No names are alike. On an athlete's page, M merges anyone."

    def read(self, database: Database) -> list[tuple[Person, Person]]:
        return People(database, self.invented).similar(database)

    def cells(self, pair: tuple[Person, Person]) -> list[str]:
        return [f"{person.label} · {counted(person.starts, 'start')}" for person in pair]

    def pick(self, pair: tuple[Person, Person]) -> None:
        change_season(self.app, partial(user_decisions.merge, kept=pair[0], other=pair[1]))


class ChangesScreen(_SeasonList[Change]):
    title = "Changes"
    subtitle = "Undoing one leaves the later ones. There is no redo."
    columns = (("WHEN", 0.0), ("CHANGE", 0.16))
    enter_caption, empty = "Undo this one", "There is no change to undo."

    def read(self, database: Database) -> list[Change]:
        return history(database)

    def cells(self, entry: Change) -> list[str]:
        return [entry.made, entry.words[:1].upper() + entry.words[1:]]

    def pick(self, entry: Change) -> None:
        undo = partial(undo_change, self.app, entry.id)
        ask_question(self.app, "Undo this change?", {f"Undo {entry.words}": undo})
