"""What a season is made of: each sheet's account of a race, and the user's decisions beside them.

No entry ever changes another. `derivation.py` works out the races and the athletes from them all.
"""

import datetime
import itertools
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import Field, JsonValue, TypeAdapter, model_validator

from game.sport.athlete import Athlete, Sex, is_unnamed, name_key
from game.sport.race import Basis, Race, Source
from game.sport.relay import Leg
from game.sport.remarks import Kind
from game.sport.result import Mark, Status
from game.support.checked import Checked, Label

SOURCES: tuple[Source, ...] = get_args(Source)


@dataclass(frozen=True, eq=False)
class Account:
    """What one sheet said of one race."""

    id: int  # greater for a later one
    sheet: int  # the id of the import that brought it
    sheet_name: str
    race: Race
    # Whether it was already a race of its own before it was ever compared, as in an old season or a
    # replay. Two such accounts are joined only if the user says so.
    stood_alone: bool = False

    @cached_property
    def basis(self) -> Basis:
        return self.race.basis or _likely_basis(self.race)

    @cached_property
    def rank(self) -> int:
        """How far its source is trusted; greater is better."""
        return SOURCES.index(self.basis.source)

    @cached_property
    def distance(self) -> int | None:
        """The distance, or None where it was only guessed from the number of laps."""
        guessed = any(remark.kind == Kind.WHOLE_LAPS for remark in self.race.remarks)
        return None if guessed else self.race.distance

    @cached_property
    def names(self) -> list[str]:
        """The `name_key` of each result, or "" where the name is only a placeholder."""
        return ["" if is_unnamed(r.name) else name_key(r.name) for r in self.race.results]

    @cached_property
    def batch(self) -> tuple[int, Source, bool]:
        """Accounts of one batch are always of different races, so they are never compared. A
        workbook's page of results and its page of laps are two batches."""
        return self.sheet, self.basis.source, self.race.has_splits


def _likely_basis(race: Race) -> Basis:
    """Guesses the source of a race that was stored without it."""
    results, crossings = race.results, max((len(r.splits) for r in race.results), default=0)
    if any(remark.kind == Kind.FROM_VIDEO for remark in race.remarks):
        return Basis(source="video", crossings=crossings)
    times = [result.time or 0 for result in results if result.place]
    by_times = all(times) and all(a <= b for a, b in itertools.pairwise(times))
    judged = any(result.mark or result.status == "PEN" for result in results)
    if crossings and by_times and not judged:
        return Basis(source="timing system", crossings=crossings)
    return Basis(source="official result", has_places=True, crossings=crossings)


class Start(NamedTuple):
    """A skater's row in an account."""

    account: int
    lane: int


class Spelling(NamedTuple):
    """A skater as one race writes them. All starts with equal spellings are one athlete's."""

    name: str
    id: str = ""
    club: str = ""
    nation: str = ""
    sex: Sex | None = None
    category: str = ""
    team: bool = False  # in a relay
    invented: bool = False
    namesake: int = 0  # tells apart people who are spelt alike in all else

    @property
    def personal(self) -> tuple[object, ...]:
        """The fields that describe the person, without those that come from the race."""
        return self[:5]

    @property
    def who(self) -> Athlete:
        return Athlete(name=self.name, id=self.id, club=self.club, nation=self.nation, sex=self.sex)


# The fields of a race and of a skater in it, each of which may come from another source.
RACE_FIELDS: dict[str, Any] = {
    "date": datetime.date | None,
    "competition": Label,
    "distance": Annotated[int, Field(gt=0)] | None,
    "event": Label,
    "sex": Sex | None,
    "category": Label,
    "round": Label,
    "heat": Label,
}
SKATER_FIELDS: dict[str, Any] = {
    "name": Annotated[Label, Field(min_length=1)],
    "status": Status,
    "place": Annotated[int, Field(ge=1, le=99)] | None,
    "time": Annotated[float, Field(gt=0, le=1e5)] | None,
    "mark": Mark | None,
    "reason": Label,  # what a penalty was for
    "lane": Annotated[int, Field(ge=1, le=99)],
    "splits": tuple[float, ...],
    "legs": tuple[Leg, ...],  # of a relay team
    "club": Label,
    "nation": Label,
    "id": Label,
    "sex": Sex | None,
}
# Only the user gives these: that a skater was never in the race, and which namesake they are.
_USER_ONLY_FIELDS: dict[str, Any] = {"absent": bool, "namesake": int}

_adapter_for = cache(TypeAdapter)


class Edit(Checked):
    """The user's own value for a field. It beats every sheet's, and may be a blank."""

    kind: Literal["edit"] = "edit"
    accounts: tuple[int, ...]  # the race's accounts when the edit was made
    heirs: tuple[int, ...] = ()  # accounts that take the edit over when those are removed
    starts: tuple[Start, ...] = ()  # the skater's rows; empty for a field of the race
    field: str
    value: JsonValue

    @model_validator(mode="after")
    def _fits_its_field(self) -> Self:
        if self.field not in self._fields:
            raise ValueError(f"there is no field '{self.field}'")
        _ = self.typed_value
        return self

    @property
    def _fields(self) -> dict[str, Any]:
        return SKATER_FIELDS | _USER_ONLY_FIELDS if self.starts else RACE_FIELDS

    @property
    def typed_value(self) -> Any:
        return _adapter_for(self._fields[self.field]).validate_python(self.value)


class Settled(Checked):
    """The user has seen where these accounts of a race disagree."""

    kind: Literal["settled"] = "settled"
    accounts: tuple[int, ...]
    trusted: int | None = None  # the account that the user prefers to the others


class Joined(Checked):
    """These accounts are of one race."""

    kind: Literal["joined"] = "joined"
    accounts: tuple[int, ...]


class KeptApart(Checked):
    """These accounts are of another race than the `others`."""

    kind: Literal["kept apart"] = "kept apart"
    accounts: tuple[int, ...]
    others: tuple[int, ...]


# Pairs of a skater's row in an account that is removed, and their row in one that stays.
Heirs = tuple[tuple[Start, Start], ...]


class Removed(Checked):
    """These accounts no longer count: those of a race, or of a whole import."""

    kind: Literal["removed"] = "removed"
    accounts: tuple[int, ...]
    sheet: int | None = None
    heirs: Heirs = ()  # lets decisions on these accounts pass to the accounts that stay


class Identified(Checked):
    """The spellings of each group are one athlete's, and different groups are different athletes.
    So merging two athletes gives one group, and separating them gives two."""

    kind: Literal["identified"] = "identified"
    groups: tuple[tuple[Spelling, ...], ...]


RaceDecision = Edit | Settled | Joined | KeptApart | Removed
Decision = Annotated[RaceDecision | Identified, Field(discriminator="kind")]
