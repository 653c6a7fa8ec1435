"""How one athlete's race ended, as the officials have it."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

from pydantic import Field

from game.sport.athlete import Athlete
from game.sport.relay import Leg
from game.support.checked import Checked, Label

Status = Literal["finished", "PEN", "DNF", "DNS"]
Mark = Literal["Q", "q", "QA", "QB", "qA", "qB", "ADV", "ADA", "ADB", "YC", "RC"]

MARK_WORDS: dict[Mark, str] = {
    "Q": "qualified",
    "q": "qualified by time",
    "QA": "qualified for the A final",
    "QB": "qualified for the B final",
    "qA": "qualified for the A final by time",
    "qB": "qualified for the B final by time",
    "ADV": "advanced by the referee",
    "ADA": "advanced to the A final",
    "ADB": "advanced to the B final",
    "YC": "yellow card",
    "RC": "red card",
}
ADVANCED = ("ADV", "ADA", "ADB")
QUALIFYING = ("Q", "q", "QA", "QB", "qA", "qB", *ADVANCED)  # each leads to another race
CARDS = ("YC", "RC")  # each is a penalty too
STATUS_WORDS = {"PEN": "penalised", "DNF": "did not finish", "DNS": "did not start"}


class Result(Checked):
    """Only a finish has a place and a time. "No time" is a finish with a place alone."""

    lane: int = Field(ge=1)
    name: Label  # as this race has it
    place: int | None = Field(default=None, ge=1)
    time: float | None = None  # s
    splits: tuple[float, ...] = ()  # s from the gun, at each crossing of the finish line
    status: Status = "finished"
    reason: Label | None = None  # why there is no place
    mark: Mark | None = None
    athlete: Athlete | None = None  # where more is known of them than the name
    legs: tuple[Leg, ...] = Field(default=(), exclude_if=lambda legs: not legs)  # of a relay team

    @property
    def who(self) -> Athlete:
        return self.athlete or Athlete(name=self.name)

    @property
    def penalty_for(self) -> str:
        """What the penalty was for. It is empty if there is no penalty, or no reason is known."""
        known = self.status == "PEN" and self.reason != STATUS_WORDS["PEN"]
        return (self.reason or "") if known else ""


AnyResult = TypeVar("AnyResult", bound=Result)


def in_order(results: Iterable[AnyResult]) -> tuple[AnyResult, ...]:
    """Sorts results by place, and those without one by how far they came."""
    return tuple(
        sorted(results, key=lambda r: (r.place is None, r.place, r.status == "DNS", -len(r.splits)))
    )


def results_from_splits(
    splits: Mapping[int, tuple[float, ...]], names: Mapping[int, str], count: int
) -> tuple[Result, ...]:
    """Makes results from each lane's splits alone. With fewer than `count` they did not finish."""
    times = {lane: round(each[-1], 3) for lane, each in splits.items() if len(each) == count}
    results = []
    for lane, crossed in splits.items():
        ending: dict[str, Any] = {"status": "DNF", "reason": STATUS_WORDS["DNF"]}
        if lane in times:
            place = 1 + sum(time < times[lane] for time in times.values())
            ending = {"place": place, "time": times[lane]}
        results.append(Result(lane=lane, name=names[lane], splits=crossed, **ending))
    return in_order(results)
