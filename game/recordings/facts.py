"""The sport's part of a replay's header: which race it was, and how it ended."""

from typing import Annotated, Literal

from pydantic import Field, computed_field, model_validator

from game.rink.model import MAX_DISTANCE, MAX_LANES
from game.sport import result as sport
from game.sport.race import Basis, Race, RaceFacts
from game.sport.remarks import Remark, sentences
from game.support.checked import Checked, Label

Lane = Annotated[int, Field(ge=1, le=MAX_LANES)]
IncidentKind = Literal["penalty", "fall", "contact", "recall"]
REBUILT = "rebuilt"  # the pilot's name for a real skater, whose path was rebuilt from a record


class Result(sport.Result):
    lane: Lane
    pilot: Label


def stored_results(race: Race) -> tuple[Result, ...]:
    """Return a real race's results in the form that a replay stores."""
    rounded = (dict(r) | {"splits": [round(s, 3) for s in r.splits]} for r in race.results)
    return tuple(Result.model_validate(fields | {"pilot": REBUILT}) for fields in rounded)


class Fall(Checked):
    lane: Lane
    down: float  # s from the gun at which the skater fell
    up: float  # s from the gun at which they were up again


class Incident(Checked):
    """Something that happened in a simulated race. A recall is the first false start."""

    time: float  # s
    kind: IncidentKind
    lanes: tuple[Lane, ...] = Field(min_length=1, max_length=2)  # the skater's, then any other's
    where: Label  # such as "Lap 3, corner entry"
    x: float  # m
    y: float  # m
    ruling: str  # a sentence

    @property
    def words(self) -> str:
        return f"{self.where}. {self.ruling}"


class Origin(Checked):
    """The real record that a race was rebuilt from."""

    kind: Literal["splits", "trajectories"]
    title: Label
    sheet: Label = ""  # the name of its file, without folder or ending
    facts: RaceFacts = RaceFacts()
    invented: bool = False
    remark_data: tuple[Remark, ...] = ()  # whatever had to be assumed
    basis: Basis | None = None
    accounts: tuple[Race, ...] = ()  # what each sheet said, if several have this race
    season_keys: tuple[int, ...] = ()  # the keys of those accounts, if it was made from the season
    falls: tuple[Fall, ...] = ()  # the falls that the splits suggest
    replaced: Result | None = None  # in a rerun, the skater whose seat was taken

    @computed_field  # type: ignore[prop-decorator]
    @property
    def remarks(self) -> tuple[str, ...]:
        """The remarks as sentences. They are saved for other programs, and ignored on loading."""
        return sentences(self.remark_data)

    @model_validator(mode="before")
    @classmethod
    def _without_the_words(cls, fields: object) -> object:
        if isinstance(fields, dict):
            return {name: value for name, value in fields.items() if name != "remarks"}
        return fields


class SportFacts(Checked):
    distance: int = Field(gt=0, le=MAX_DISTANCE)  # m
    results: tuple[Result, ...] = ()  # in order of finishing, including skaters who have no seat
    incidents: tuple[Incident, ...] = ()
    origin: Origin | None = None  # None for a simulated race

    @property
    def remarks(self) -> tuple[str, ...]:
        return self.origin.remarks if self.origin else ()

    def result_in(self, lane: int) -> Result | None:
        return next((result for result in self.results if result.lane == lane), None)

    def fell_by_the_splits(self, lane: int, time: float) -> bool:
        """Whether a real skater is taken to have been down at `time` [s]."""
        falls = self.origin.falls if self.origin else ()
        return any(fall.lane == lane and fall.down <= time < fall.up for fall in falls)
