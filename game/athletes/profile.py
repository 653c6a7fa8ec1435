"""An athlete's profile: who they are, their size, best times, tests and fitted body."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from game.athletes.kept import BestRace, Distance, LabEntry, QuestionnaireEntry
from game.rink.model import Body
from game.settings.stored import READ_BODY, WRITE_BODY, StoredBody
from game.sport.athlete import Athlete, Sex
from game.support.checked import Checked, Label, first_fault
from game.support.documents import load_document
from game.support.errors import UserError
from game.support.migrations import Migrations

VERSION = 2
# By the version that it reads: a function of the file's fields. Version 1 needs none, since all
# that it lacks has a default.
MIGRATIONS: Migrations = {}

Seconds = Annotated[float, Field(gt=0, le=3600)]


class OwnBody(Body):
    """At the athlete's own size. It never races, and a small child has less than any that does."""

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
    # Fitted to all the above and the latest test.
    body: Annotated[OwnBody, READ_BODY, WRITE_BODY] | None = None
    replay_body: StoredBody | None = None  # its equivalent at the standard size; format 1 has none
    tests: tuple[LabEntry, ...] = ()  # by date
    questionnaires: tuple[QuestionnaireEntry, ...] = ()

    @classmethod
    def load(cls, path: Path) -> Self:
        return load_document(path, cls, "an athlete's profile", MIGRATIONS)

    def changed(self, **changes: Any) -> Self:
        try:
            return self.model_validate(dict(self) | changes)
        except ValidationError as error:
            raise UserError(f"{self.name}: {first_fault(error)}") from None

    def adding(self, entry: LabEntry | QuestionnaireEntry) -> Self:
        """In the place of the entry that it corrects, if there is one."""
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
        """With whatever else a file knows of them."""
        return self.changed(**dict(self.who.joined(person)))
