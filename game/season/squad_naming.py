"""Names athletes for the squad, and takes them out of it. Each change can be undone."""

from collections.abc import Iterable, Sequence

from game.season.people import People
from game.season.reps import signatures
from game.season.schema import Database
from game.season.squad import Member, member_for, squad_of
from game.season.squad_choices import Choice, load_choices, store_choices
from game.sport.athlete import Athlete, name_key
from game.support.errors import UserError

MOST_LISTED = 12  # clubs or nations in a message


def unraced(database: Database, people: People, others: Iterable[Athlete] = ()) -> list[Member]:
    """Returns those without results whom the training or the squad names, and such `others`."""
    named = [each.who for each in signatures(database) if each.invented == people.invented]
    choices = (c for c in load_choices(database).values() if c.invented == people.invented)
    members: list[Member] = []
    for who in (*others, *(choice.athlete for choice in choices if choice.athlete), *named):
        if not (people.fitting(who) or any(member.may_be(who) for member in members)):
            members.append(member_for(people, who))
    return members


def member_called(database: Database, text: str, profiles: Iterable[Athlete] = ()) -> Member:
    """Finds an athlete by name or id, in the results or else the training, squad and `profiles`."""
    real, invented = People(database), People(database, invented=True)
    for people, others in ((real, profiles), (invented, ())):
        if people.any_called(text):
            return Member.of(people.athlete_called(text))
        found = [each for each in unraced(database, people, others) if each.answers_to(text)]
        if len(found) > 1:
            ways = " or ".join(f'"{member.label}"' for member in found)
            raise UserError(f"Which {found[0].name} is meant? Write {ways}.")
        if found:
            return found[0]
    near = real.nearest(text) or invented.nearest(text)
    raise UnknownAthlete(
        f"athlete '{text}': nobody in the season has that name or id."
        + (f" Is it {near}?" if near else "")
    )


class UnknownAthlete(UserError):
    """Nobody has that name."""


def newcomer(name: str) -> Member:
    if not name_key(name):
        raise UserError("A new athlete needs a name.")
    return Member(Athlete.from_user_values(name=" ".join(name.split())))


def member_or_newcomer(database: Database, text: str, profiles: Iterable[Athlete]) -> Member:
    try:
        return member_called(database, text, profiles)
    except UnknownAthlete:
        return newcomer(text)


def groups_in(people: People, fact: str) -> list[str]:
    """Lists the season's clubs or its nations. `fact` is "club" or "nation"."""
    athletes = (who for p in people.by_id.values() if not p.team for who in p.variants)
    return sorted({getattr(who, fact) for who in athletes} - {""}, key=str.casefold)


def group_called(database: Database, fact: str, text: str) -> Choice:
    """Returns the choice of everyone of a club or a nation that the season has."""
    sides = {invented: groups_in(People(database, invented), fact) for invented in (False, True)}
    for invented, known in sides.items():
        for name in known:
            if name.casefold() == " ".join(text.split()).casefold():
                return Choice.from_user_values(**{fact: name}, invented=invented)
    known = sides[False] or sides[True]
    alike = [name for name in known if text.casefold() in name.casefold()] or known
    some = ", ".join(alike[:MOST_LISTED]) + (" and more" if len(alike) > MOST_LISTED else "")
    has = f"It has {some}." if known else "Its sheets name none."
    raise UserError(f"{fact} '{text}': nobody in the season is of it. {has}")


def change_squad(
    database: Database, members: Sequence[Member], groups: Sequence[Choice], is_in: bool
) -> str:
    """Puts them in or takes them out, and returns the change's words, or "" if none was needed."""
    squads = {invented: squad_of(database, invented) for invented in (False, True)}
    choices = [
        Choice(athlete=member.who, is_in=is_in, invented=member.invented)
        for member in members
        if any(map(member.is_same, squads[member.invented].members)) != is_in
    ]
    choices += [
        group.with_changes(is_in=is_in)
        for group in groups
        if (group in squads[group.invented].groups) != is_in
    ]
    return store_choices(database, list(dict.fromkeys(choices))) if choices else ""
