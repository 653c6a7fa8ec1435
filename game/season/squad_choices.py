"""Stores whom the coach has named for the squad, or taken out of it."""

from collections.abc import Callable, Sequence

from game.season.entries import begin_change
from game.season.schema import Database, decoding
from game.sport.athlete import Athlete
from game.sport.words import counted
from game.support.checked import Checked, Label

MOST_NAMED = 3  # in a change's description; more are only counted


class Choice(Checked):
    """One athlete, or else everyone of a club or a nation, including those who join it later."""

    athlete: Athlete | None = None
    club: Label = ""
    nation: Label = ""
    is_in: bool = True
    invented: bool = False

    @property
    def words(self) -> str:
        return self.athlete.name if self.athlete else f"everyone of {self.club or self.nation}"

    def takes_in(self, who: Athlete) -> bool:
        """Whether it names their club or their nation."""
        pairs = (self.club, who.club), (self.nation, who.nation)
        return any(own and own.casefold() == theirs.casefold() for own, theirs in pairs)


def load_choices(database: Database, change: int | None = None) -> dict[int, Choice]:
    """Returns all choices, or those of one change, by id and the earliest first."""
    query = "SELECT id, choice FROM squad WHERE ?1 IS NULL OR change = ?1 ORDER BY id"
    with decoding():
        return {n: Choice.model_validate_json(t) for n, t in database.execute(query, (change,))}


def store_choices(database: Database, choices: Sequence[Choice]) -> str:
    """Stores them as one change, and returns its words."""
    change = begin_change(database)
    rows = ((change, choice.model_dump_json(exclude_defaults=True)) for choice in choices)
    database.executemany("INSERT INTO squad VALUES (NULL, ?, ?)", rows)
    return describe_squad_change(database, change)


def describe_squad_change(database: Database, change: int) -> str:
    """Returns "" for a change of another kind."""
    if not (choices := list(load_choices(database, change).values())):
        return ""
    names = ", ".join(choice.words for choice in choices)
    if len(choices) > MOST_NAMED:
        names = counted(len(choices), "name")
    return (
        f"adding {names} to the squad" if choices[0].is_in else f"taking {names} out of the squad"
    )


def undo_squad_change(database: Database, change: int) -> None:
    database.execute("DELETE FROM squad WHERE change = ?", (change,))


def erase_choices(database: Database, is_theirs: Callable[[Athlete, bool], bool]) -> None:
    """`is_theirs` gets the athlete of a choice, and whether they are invented."""
    for n, choice in load_choices(database).items():
        if choice.athlete and is_theirs(choice.athlete, choice.invented):
            database.execute("DELETE FROM squad WHERE id = ?", (n,))
