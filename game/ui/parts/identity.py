"""Dialogs that correct who an athlete of the season is: merge two, split one, or erase one."""

from collections.abc import Callable
from functools import partial

from game.season import user_decisions
from game.season.erasure import erase_athlete
from game.season.page import Page
from game.season.people import Person, everyone
from game.sport.words import counted, race_label, time_text
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.dialogs import Commands, ask_action, ask_choice, ask_question
from game.ui.parts.picker import ChecklistScreen
from game.ui.parts.season import change_season, erase, labels_of


class _NamesakeRacesScreen(ChecklistScreen[int]):
    """A checklist of race ids, which passes on the ticked ones when the user leaves it."""

    def __init__(self, app: App, labels: dict[int, str], done: Callable[[list[int]], None]) -> None:
        super().__init__(app, "Which races are the namesake's?", labels, (), lambda _: None)
        self.done = done

    def escape(self) -> None:
        leaves = not self.query
        super().escape()
        if leaves and self.ticked:
            self.done(sorted(self.ticked))


def ask_identity(app: App, page: Page) -> None:
    person = page.person
    choices: Commands = {partial(_merge, app, person): "Merge with another athlete…"}
    for who in person.variants if len(person.variants) > 1 else ():
        decision = partial(user_decisions.separate_spelling, person=person, who=who)
        choices[partial(change_season, app, decision)] = f"Part: {who.label} is someone else"
    if person.starts > 1:
        choices[partial(_split_races, app, page)] = "Part: some of these races are a namesake's…"
    erase_person = partial(erase, app, person.label, partial(erase_athlete, person))
    choices[erase_person] = "Erase this athlete for good…"
    ask_action(app, f"Who is {person.name}?", choices)


def _split_races(app: App, page: Page) -> None:
    person = page.person
    labels = {
        each.id: f"{race_label(each.race)}: {time_text(each.result_of(person.id))}"
        for each in page.every_race[::-1]
    }

    def done(races: list[int]) -> None:
        decision = partial(user_decisions.separate_races, person=person, races=races)
        answer = f"Give {counted(len(races), 'race')} to another {person.name}"
        ask_question(app, "Part them?", {answer: partial(change_season, app, decision)})

    app.push(_NamesakeRacesScreen(app, labels, done))


def _merge(app: App, person: Person) -> None:
    people = everyone(person.invented).by_id
    others = [p for p in people.values() if p.id != person.id and p.team == person.team]
    if not others:
        raise UserError("There is nobody else in the season.")

    def chosen(other: int) -> None:
        change_season(app, partial(user_decisions.merge, kept=person, other=people[other]))

    ask_choice(app, f"Who else is {person.name}?", labels_of(others), chosen)
