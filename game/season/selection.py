"""The dates, round and category to which an athlete's page or the squad's table is narrowed."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from game.sport.labels import label_key, round_key
from game.sport.race import RaceFacts
from game.support.errors import UserError


@dataclass(frozen=True)
class Selection:
    """Both days are included. A race without a date is left out once either day is given."""

    first: datetime.date | None = None
    last: datetime.date | None = None
    round: str = ""
    category: str = ""

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise UserError(f"The first day, {self.first}, comes after the last, {self.last}.")

    def takes(self, facts: RaceFacts) -> bool:
        if self.round and not _is_of(facts.round, self.round):
            return False
        if self.category and label_key(facts.category) != label_key(self.category):
            return False
        if not facts.date:
            return not (self.first or self.last)
        return (self.first or facts.date) <= facts.date <= (self.last or facts.date)

    @property
    def words(self) -> str:
        """Describes the selection, or is empty if it takes every race."""
        days = (f"{word} {day}" for word, day in (("from", self.first), ("to", self.last)) if day)
        return " · ".join(filter(None, (self.category, self.round, " ".join(days))))


def _is_of(name: str, asked: str) -> bool:
    """Whether the round is the one asked for. Asking for the final gets the A and the B final."""
    actual, key = round_key(name), round_key(asked)
    return bool(name) and (actual == key or (key == "final" and actual in ("finala", "finalb")))


def rounds_among(facts: Iterable[RaceFacts]) -> list[str]:
    """Returns the rounds' names, with one spelling of each."""
    names = {round_key(each.round): each.round for each in facts if each.round}
    return sorted(names.values(), key=str.casefold)
