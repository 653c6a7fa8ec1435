"""A race that took place: which one it was, and its results."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from game.sport.athlete import Athlete, Sex
from game.sport.qualifying import ASSUMED_RULE, Rule
from game.sport.relay import Relay
from game.sport.remarks import Kind, Remark
from game.sport.result import Result
from game.support.checked import Checked, Label

USUAL_DISTANCES = (500, 1000, 1500, 3000, 5000)  # m
RELAY_DISTANCES = (2000, 3000, 5000)  # m

# Where a race's figures come from, the least trusted first. An official result is one with places,
# marks or penalties.
Source = Literal["stopwatch", "video", "timing system", "official result"]


class RaceFacts(Checked):
    """The facts that say which race it was. Whatever is not known is empty."""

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


class Basis(Checked):
    """Where a race's results came from, and details of that source which they have no field for.
    These matter once another source describes the same race."""

    source: Source
    has_places: bool = False  # whether the source states the places, or they follow from the times
    crossings: int = 0  # of the finish line, in the whole race; 0 if it is not known
    without_time: tuple[int, ...] = ()  # the lanes that it marks "No time"
    # By lane: splits that do not reach the result.
    spare_splits: dict[int, tuple[float, ...]] = {}  # noqa: RUF012 (pydantic copies it)
    # By lane, in an export of a season: a label that is the same for all starts of one athlete.
    people: dict[int, Label] = {}  # noqa: RUF012


@dataclass(frozen=True)
class Race:
    title: str  # tells it from the others of its sheet
    distance: int | None  # m
    results: tuple[Result, ...]  # in order of finishing
    facts: RaceFacts = RaceFacts()  # noqa: RUF009 (it is immutable)
    remarks: tuple[Remark, ...] = ()  # whatever had to be assumed
    invented: bool = False
    basis: Basis | None = field(default=None, compare=False)  # None where it was not kept

    @property
    def has_lanes(self) -> bool:
        """False where the lanes are only the sheet's order, which may be that of finishing."""
        return all(remark.kind != Kind.NO_LANES for remark in self.remarks)

    @property
    def starters(self) -> list[Result]:
        return [result for result in self.results if result.status != "DNS"]

    @property
    def has_splits(self) -> bool:
        return any(result.splits for result in self.results)


@dataclass(frozen=True)
class StartList:
    """A race that is still to come."""

    title: str
    distance: int | None  # m
    starters: dict[int, Athlete]  # by lane
    facts: RaceFacts = RaceFacts()  # noqa: RUF009 (it is immutable)
    has_lanes: bool = True
    rule: Rule | None = ASSUMED_RULE  # None in a final


def kind_of_relay(race: Race) -> Relay:
    facts = race.facts
    if "mix" in f"{facts.event} {facts.category}".casefold():
        return Relay.MIXED
    if not facts.sex:
        return Relay.MIXED if race.distance == Relay.MIXED.distance else Relay.OPEN
    return Relay.WOMEN if facts.sex == "female" else Relay.MEN
