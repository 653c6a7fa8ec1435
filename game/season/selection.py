"""The dates and the round to which a page is narrowed."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from game.sport.race import RaceFacts
from game.sport.same_race import round_key
from game.support.errors import UserError


@dataclass(frozen=True)
class Selection:
    """Both days count. A race without a date is left out once either is given."""

    first: datetime.date | None = None
    last: datetime.date | None = None
    round: str = ""

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise UserError(f"The first day, {self.first}, comes after the last, {self.last}.")

    def takes(self, facts: RaceFacts) -> bool:
        if self.round and not _is_of(facts.round, self.round):
            return False
        if not facts.date:
            return not (self.first or self.last)
        return (self.first or facts.date) <= facts.date <= (self.last or facts.date)

    @property
    def words(self) -> str:
        """Empty where it takes every race."""
        days = (f"{word} {day}" for word, day in (("from", self.first), ("to", self.last)) if day)
        return " · ".join(filter(None, (self.round, " ".join(days))))


def _is_of(name: str, asked: str) -> bool:
    """Whoever asks for the final gets the A final and the B final."""
    own, key = round_key(name), round_key(asked)
    return bool(name) and (own == key or (key == "final" and own in ("finala", "finalb")))


def rounds_among(facts: Iterable[RaceFacts]) -> list[str]:
    """One spelling of each."""
    names = {round_key(each.round): each.round for each in facts if each.round}
    return sorted(names.values(), key=str.casefold)
