"""What a season is made of: each sheet's account of a race, and the user's decisions beside them.

No entry ever changes another. `deriving.py` works out the races and the athletes from them all.
"""

import datetime
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import Field, JsonValue, TypeAdapter, model_validator

from game.sport.athlete import Athlete, Sex, is_unnamed, name_key
from game.sport.race import Basis, Race, Source
from game.sport.remarks import Kind
from game.sport.result import Mark, Status
from game.support.checked import Checked, Label

SOURCES: tuple[Source, ...] = get_args(Source)


@dataclass(frozen=True, eq=False)
class Account:
    """What one sheet said of one race."""

    id: int  # greater for a later one
    sheet: int  # the id of its import
    sheet_name: str
    race: Race
    # Two that both stood as races of their own, before they were compared, are joined only if the
    # user says so.
    stood_alone: bool = False

    @cached_property
    def basis(self) -> Basis:
        return self.race.basis or _likely_basis(self.race)

    @cached_property
    def rank(self) -> int:
        return SOURCES.index(self.basis.source)

    @cached_property
    def distance(self) -> int | None:
        """None where it is only a guess from the number of laps."""
        guessed = any(remark.kind == Kind.WHOLE_LAPS for remark in self.race.remarks)
        return None if guessed else self.race.distance

    @cached_property
    def names(self) -> list[str]:
        """The key of each result's name; empty where it only stands for a lane."""
        return ["" if is_unnamed(r.name) else name_key(r.name) for r in self.race.results]

    @cached_property
    def batch(self) -> tuple[int, Source, bool]:
        """Accounts that share it are always of different races. A workbook's page of results and
        its page of laps do not."""
        return self.sheet, self.basis.source, any(result.splits for result in self.race.results)


def _likely_basis(race: Race) -> Basis:
    """For a race that was stored without it."""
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
    """A skater as a race has them. All the starts under one spelling are one athlete's."""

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
    "club": Label,
    "nation": Label,
    "id": Label,
    "sex": Sex | None,
}
# Only the user gives these: that a skater was never in the race, and which namesake they are.
_OWN_FIELDS: dict[str, Any] = {"absent": bool, "namesake": int}


_reader_of = cache(TypeAdapter)


class Edit(Checked):
    """The user's own value for a field. It beats every sheet's, and may be a blank."""

    kind: Literal["edit"] = "edit"
    accounts: tuple[int, ...]  # the race's at the time
    heirs: tuple[int, ...] = ()  # those that hold it where these were removed
    starts: tuple[Start, ...] = ()  # the skater's, if it is a skater's field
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
        return SKATER_FIELDS | _OWN_FIELDS if self.starts else RACE_FIELDS

    @property
    def typed_value(self) -> Any:
        return _reader_of(self._fields[self.field]).validate_python(self.value)


class Settled(Checked):
    """The user has seen where these accounts of a race disagree."""

    kind: Literal["settled"] = "settled"
    accounts: tuple[int, ...]
    trusted: int | None = None  # the one that then goes before the others


class Joined(Checked):
    """These accounts are of one race."""

    kind: Literal["joined"] = "joined"
    accounts: tuple[int, ...]


class KeptApart(Checked):
    """These accounts are of another race than the `others`."""

    kind: Literal["kept apart"] = "kept apart"
    accounts: tuple[int, ...]
    others: tuple[int, ...]


# Pairs of a start that goes, and one of the same skater in the same race that stays.
Heirs = tuple[tuple[Start, Start], ...]


class Removed(Checked):
    """These accounts no longer count: those of a race, or of a whole import."""

    kind: Literal["removed"] = "removed"
    accounts: tuple[int, ...]
    sheet: int | None = None
    heirs: Heirs = ()  # so that decisions made on these hold for the races that remain


class Identified(Checked):
    """The spellings of each group are one athlete's, and no two groups are the same athlete. So a
    merge has one group, and a parting two."""

    kind: Literal["identified"] = "identified"
    groups: tuple[tuple[Spelling, ...], ...]


RaceDecision = Edit | Settled | Joined | KeptApart | Removed
Decision = Annotated[RaceDecision | Identified, Field(discriminator="kind")]


def accounts_in(decision: Decision) -> tuple[int, ...]:
    if isinstance(decision, KeptApart):
        return decision.accounts + decision.others
    if isinstance(decision, Edit):
        return decision.accounts + decision.heirs
    return () if isinstance(decision, Identified) else decision.accounts


def handed_on(decision: Decision, heirs: Heirs) -> Decision:
    def of(accounts: tuple[int, ...]) -> tuple[int, ...]:
        found = {heir.account for start, heir in heirs if start.account in accounts}
        return tuple(sorted(found.difference(accounts)))

    if isinstance(decision, Edit) and (more := of(accounts_in(decision))):
        starts = (heir for start, heir in heirs if start in decision.starts)
        return decision.but(heirs=decision.heirs + more, starts=(*decision.starts, *starts))
    if isinstance(decision, KeptApart):
        own, others = (side + of(side) for side in (decision.accounts, decision.others))
        return KeptApart(accounts=own, others=others)
    return decision


def in_effect(decisions: Sequence[Decision]) -> list[Decision]:
    """With each handed on by the removals that came after it."""
    handed: list[Decision] = []
    for decision in decisions:
        if isinstance(decision, Removed) and decision.heirs:
            handed = [handed_on(each, decision.heirs) for each in handed]
        handed.append(decision)
    return handed
