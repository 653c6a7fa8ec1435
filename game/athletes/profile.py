"""An athlete's profile: who they are, their size, best times, tests and fitted body."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from game.athletes.records import BestRace, Distance, LabEntry, QuestionnaireEntry
from game.rink.model import Body
from game.settings.stored import READ_BODY, WRITE_BODY, StoredBody
from game.sport.athlete import Athlete, Sex
from game.sport.namesakes import distinct_people, mentions_of
from game.support.checked import Checked, Label, first_error
from game.support.documents import load_document
from game.support.errors import UserError
from game.support.migrations import Migrations

VERSION = 2
# Migrations of the stored fields, by version. Version 1 needs none: what it lacks has defaults.
MIGRATIONS: Migrations = {}

Seconds = Annotated[float, Field(gt=0, le=3600)]
MAX_NAMES_LISTED = 5


class OwnBody(Body):
    """A body at the athlete's real size. It never races, so it may be below `Body`'s limits."""

    aerobic_power: float = Field(gt=0)
    peak_power: float = Field(gt=0)
    reserve: float = Field(gt=0)


class Profile(Checked):
    format: Literal["inside-line-athlete"] = "inside-line-athlete"
    version: int = VERSION
    name: str = Field(min_length=1, max_length=80)
    id: Label = ""
    aliases: tuple[Label, ...] = ()
    nation: Label = ""
    club: Label = ""
    sex: Sex | None = None
    height: float | None = Field(default=None, ge=0.9, le=2.3)  # m
    mass: float | None = Field(default=None, ge=15, le=150)  # kg
    max_heart_rate: float | None = Field(default=None, ge=100, le=250)  # bpm
    best_times: dict[Distance, Seconds] = Field(default_factory=dict)
    best_race: BestRace | None = None
    # This is fitted to the size, the best times and race, and the latest lab test.
    body: Annotated[OwnBody, READ_BODY, WRITE_BODY] | None = None
    replay_body: StoredBody | None = None  # as fast, but of standard size; not in format 1
    tests: tuple[LabEntry, ...] = ()  # in order of date
    questionnaires: tuple[QuestionnaireEntry, ...] = ()

    @classmethod
    def load(cls, path: Path) -> Self:
        return load_document(path, cls, "an athlete's profile", MIGRATIONS)

    def changed(self, **changes: Any) -> Self:
        try:
            return self.model_validate(dict(self) | changes)
        except ValidationError as error:
            raise UserError(f"{self.name}: {first_error(error)}") from None

    def adding(self, entry: LabEntry | QuestionnaireEntry) -> Self:
        """Return the profile with the entry added, in place of an earlier one that it corrects."""
        kind = "tests" if isinstance(entry, LabEntry) else "questionnaires"
        entries = list(getattr(self, kind))
        if entry in entries:
            return self
        if mistakes := [old for old in entries if entry.corrects(old)]:
            entries.remove(mistake := mistakes[-1])
            if not entry.dated:
                entry = entry.model_copy(update={"date": mistake.date, "dated": mistake.dated})
        return self.changed(**{kind: sorted([*entries, entry], key=lambda each: each.date)})

    @property
    def who(self) -> Athlete:
        return Athlete(**{fact: getattr(self, fact) for fact in Athlete.model_fields})

    def known_as(self, person: Athlete) -> Self:
        """Return the profile with whatever else `person` knows of the athlete, such as a club."""
        return self.changed(**dict(self.who.joined(person)))


def own_mentions(profile: Profile, named: list[Athlete], what: str) -> set[Athlete]:
    """Return those of the people `named` in a file who are the profile's athlete. If there are
    none, raise an error that begins with `what`, such as "lab.csv: the test is"."""
    if own := mentions_of(profile.who, named):
        return own
    people = [person.label for person in distinct_people(named)]
    listed = ", ".join(people[:MAX_NAMES_LISTED])
    if len(people) > MAX_NAMES_LISTED:
        listed += f" and {len(people) - MAX_NAMES_LISTED} more"
    raise UserError(
        f"{what} of {listed}, not of {profile.who.label}, so nothing is kept. If it is the same "
        "person, give the profile that alias, club or id."
    )
