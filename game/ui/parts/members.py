"""Dialogs that choose among the coach's athletes, with the squad first, and that name the squad."""

from collections.abc import Callable
from functools import partial

from game.athletes import store as profiles
from game.season.database import reading
from game.season.people import People
from game.season.races import count_races
from game.season.schema import Database
from game.season.squad import Member, Squad, squad_of
from game.season.squad_choices import Choice
from game.season.squad_naming import change_squad, groups_in, member_or_newcomer, newcomer, unraced
from game.sport.words import marked
from game.support.errors import UserError
from game.ui.app import App
from game.ui.parts.dialogs import Commands, ask_action, ask_choice, ask_text
from game.ui.parts.picker import ChecklistScreen, PickerScreen
from game.ui.parts.season import change_season
from game.ui.screen import Screen


def _squad_and_people(database: Database) -> tuple[Squad, People]:
    """The invented ones count only while there is no real race and no real squad."""
    invented = not (count_races(database, False) or squad_of(database, False).members)
    squad = squad_of(database, invented and count_races(database, True) > 0)
    return squad, squad.people or People(database, squad.invented)


def everybody() -> tuple[Squad, dict[Member, str]]:
    """Return the squad, and a label for each of them and then for everyone else."""
    with reading() as database:
        squad, people = _squad_and_people(database)
        real = People(database) if squad.invented else people
        others = unraced(database, real, profiles.people().values())
        others += unraced(database, people) if squad.invented else []
    others = [each for each in others if not any(map(each.is_same, squad.members))]
    others += [Member.of(p) for p in people.by_id.values() if not (p.team or p.id in squad.ids)]
    others.sort(key=lambda member: member.name.casefold())
    labels = {member: marked(member.label, True) for member in squad.members}
    return squad, labels | {member: member.label for member in others}


class _MemberPicker(PickerScreen[Member | None]):
    """A last row, None, offers the typed text as the name of someone new."""

    empty = "Type a name."

    def lay_out(self) -> None:
        self.labels.pop(None, None)
        if self.query:
            self.labels[None] = f"{self.query.strip()}, who has no results yet"
        self.all_items = list(self.labels)
        super().lay_out()

    def pick(self, member: Member | None) -> None:
        super().pick(member or newcomer(self.query))


def member_picker(app: App, title: str, done: Callable[[Member], None]) -> Screen:
    labels: dict[Member | None, str] = dict(everybody()[1].items())
    return _MemberPicker(app, title, labels, lambda member: done(member) if member else None)


class _SquadChecklist(ChecklistScreen[Member]):
    empty = "The season has no athletes yet."

    def __init__(self, app: App) -> None:
        squad, labels = everybody()
        self.before = set(squad.members)
        plain = {member: member.label for member in labels}
        super().__init__(app, "Who is in the squad?", plain, self.before, lambda _: None)

    def escape(self) -> None:
        changes = {True: self.ticked - self.before, False: self.before - self.ticked}

        def write(database: Database) -> str:
            words = (
                change_squad(database, [m for m in self.labels if m in members], (), is_in)
                for is_in, members in changes.items()
            )
            return " and ".join(filter(None, words))

        is_done = not self.query
        super().escape()
        if is_done and any(changes.values()):
            change_season(self.app, write)


def _change(app: App, members: list[Member], groups: list[Choice], is_in: bool) -> None:
    def write(database: Database) -> str:
        if not (words := change_squad(database, members, groups, is_in)):
            raise UserError("They are in the squad already.")
        return words

    change_season(app, write)


def ask_about_the_squad(app: App) -> None:
    with reading() as database:
        squad, people = _squad_and_people(database)

    def ask_group(fact: str) -> None:
        def add(name: str) -> None:
            _change(
                app, [], [Choice.from_user_values(**{fact: name}, invented=squad.invented)], True
            )

        ask_choice(app, f"Which {fact}?", {name: name for name in groups_in(people, fact)}, add)

    def add_new(name: str) -> None:
        with reading() as database:
            member = member_or_newcomer(database, name, profiles.people().values())
        _change(app, [member], [], True)

    commands: Commands = {
        lambda: app.push(_SquadChecklist(app)): "Choose athletes, or take some out"
    }
    for fact in ("club", "nation"):
        if groups_in(people, fact):
            commands[partial(ask_group, fact)] = (
                f"Everyone of a {fact}, also those who join it later"
            )
    commands[partial(ask_text, app, "The athlete's name", add_new)] = "Someone with no results yet"
    for group in squad.groups:
        commands[partial(_change, app, [], [group], False)] = f"Take out {group.words}"
    ask_action(app, "Name the squad", commands)
