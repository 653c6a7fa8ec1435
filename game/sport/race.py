"""A race that took place: which one it was, and its results."""

import datetime
from dataclasses import dataclass

from game.sport.athlete import Athlete, Sex
from game.sport.result import Result
from game.support.checked import Checked, Label

USUAL_DISTANCES = (500, 1000, 1500, 3000, 5000)  # m
NO_LANES = "No lanes are given: skaters start in the sheet's order"  # a remark


def worked_out(name: str, split: int) -> str:
    """A remark."""
    return f"{name} has no split {split}: worked out from the result"


class RaceFacts(Checked):
    """Which race it was. Whatever is not known is empty."""

    competition: Label = ""
    date: datetime.date | None = None
    event: Label = ""  # such as 500 m (2), or 3000 m relay
    sex: Sex | None = None
    category: Label = ""  # such as U14
    round: Label = ""
    heat: Label = ""
    relay: bool = False

    def contradict(self, other: "RaceFacts") -> bool:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return any(a and b and str(a).casefold() != str(b).casefold() for a, b in pairs)


@dataclass(frozen=True)
class Race:
    title: str  # tells it from the others of its sheet
    distance: int | None  # m
    results: tuple[Result, ...]  # in order of finishing
    facts: RaceFacts = RaceFacts()  # noqa: RUF009 (it is immutable)
    remarks: tuple[str, ...] = ()  # whatever had to be assumed
    invented: bool = False

    @property
    def has_lanes(self) -> bool:
        """Otherwise they are only the sheet's order, which may be that of finishing."""
        return NO_LANES not in self.remarks


@dataclass(frozen=True)
class StartList:
    """A race that is still to come."""

    title: str
    distance: int | None  # m
    starters: dict[int, Athlete]  # by lane
    facts: RaceFacts = RaceFacts()  # noqa: RUF009 (it is immutable)
    has_lanes: bool = True
