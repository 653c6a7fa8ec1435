"""An athlete's profile. It is kept in the user's data folder, and never in a checkout."""

import datetime
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from game import paths
from game.checked import Checked, Label
from game.documents import SUFFIX, first_fault, load_document, save_document
from game.errors import UserError
from game.files import editing, free_name, slug
from game.readers.cells import date_of
from game.records.lineup import Named
from game.rink.model import MAX_DISTANCE, Body

Distance = Annotated[int, Field(gt=0, le=MAX_DISTANCE)]  # m
Seconds = Annotated[float, Field(gt=0, le=3600)]
EARLIEST, LATEST = datetime.date(1950, 1, 1), datetime.date(2150, 1, 1)
Day = Annotated[datetime.date, Field(ge=EARLIEST, le=LATEST)]
Amount = Annotated[float, Field(ge=0, le=10_000)]


def day_of(text: str) -> datetime.date:
    """Today, if none is written."""
    day = date_of(text, "the date") if text else datetime.date.today()
    if not EARLIEST <= day <= LATEST:
        raise UserError(f"the date: {day} is not from {EARLIEST.year} to {LATEST.year}")
    return day


class Threshold(Checked):
    heart_rate: Amount  # bpm
    intensity: Amount | None


class LabEntry(Checked):
    date: Day
    test: str = Field(max_length=3100)
    aerobic: Threshold | None
    anaerobic: Threshold | None
    intensity_unit: Label
    aerobic_power: tuple[Amount, Amount, Amount] | None  # W on the ice: low, likeliest and high
    invented: bool = False


class QuestionnaireEntry(Checked):
    date: Day
    answers: dict[str, Amount]
    factors: dict[str, Amount | None]
    pressure: Amount | None
    invented: bool = False


class BestRace(Checked):
    title: Label
    distance: Distance
    body: Body  # the weakest that could have skated it
    invented: bool = False


class Profile(Checked):
    format: Literal["inside-line-athlete"] = "inside-line-athlete"
    version: int = 1
    name: str = Field(min_length=1, max_length=80)
    sex: Literal["female", "male"] | None = None
    height: float | None = Field(default=None, ge=0.9, le=2.3)  # m
    mass: float | None = Field(default=None, ge=15, le=150)  # kg
    max_heart_rate: float | None = Field(default=None, ge=100, le=250)  # bpm
    best_times: dict[Distance, Seconds] = Field(default_factory=dict)
    best_race: BestRace | None = None
    body: Body | None = None  # fitted to all the above and the latest test
    tests: tuple[LabEntry, ...] = ()  # by date
    questionnaires: tuple[QuestionnaireEntry, ...] = ()

    @classmethod
    def load(cls, path: Path) -> Self:
        return load_document(path, cls, "an athlete's profile")

    def changed(self, **changes: Any) -> Self:
        try:
            return self.model_validate(dict(self) | changes)
        except ValidationError as error:
            raise UserError(f"{self.name}: {first_fault(error)}") from None

    def adding(self, entry: LabEntry | QuestionnaireEntry) -> Self:
        kind = "tests" if isinstance(entry, LabEntry) else "questionnaires"
        entries = getattr(self, kind)
        entries = entries if entry in entries else (*entries, entry)
        return self.changed(**{kind: sorted(entries, key=lambda each: each.date)})

    @property
    def skater(self) -> Named:
        """All of a profile that a race gets to know."""
        if self.body is None:
            raise UserError(f"{self.name} has no body yet: give a best time, or a race of theirs")
        return self.name, self.body


def profiles() -> dict[Path, Profile | None]:
    """By name, and last with None those that cannot be read."""
    found: dict[Path, Profile | None] = {}
    for path in paths.ATHLETES.glob(f"*{SUFFIX}"):
        try:
            found[path] = Profile.load(path)
        except UserError:
            found[path] = None
    return dict(sorted(found.items(), key=lambda p: (0, p[1].name.casefold()) if p[1] else (1, "")))


def fitted_bodies() -> dict[str, Body]:
    """By name, in folded case."""
    return {p.name.casefold(): p.body for p in profiles().values() if p and p.body}


def path_of(name: str) -> Path | None:
    wanted = name.strip().casefold()
    return next((path for path, p in profiles().items() if p and p.name.casefold() == wanted), None)


def find(name_or_file: str) -> Path:
    if path := path_of(name_or_file):
        return path
    if os.path.isfile(name_or_file):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return Path(name_or_file)
    raise UserError(f"athlete '{name_or_file}': no profile has that name, and it is not a file")


def named(name: str) -> Profile:
    return Profile(name="A new athlete").changed(name=name.strip())


def create(profile: Profile) -> Path:
    if path_of(profile.name):
        raise UserError(f"There is a profile of {profile.name} already.")
    path = free_name(paths.ATHLETES, f"{slug(profile.name).lower()[:40]}_profile", SUFFIX)
    save_document(profile, path)
    return path


def update(path: Path, change: Callable[[Profile], Profile]) -> Profile:
    with editing(path):
        profile = change(Profile.load(path))
        if path.parent == paths.ATHLETES and path_of(profile.name) not in (None, path):
            raise UserError(f"There is a profile of {profile.name} already.")
        save_document(profile, path, overwrite=True)
    return profile
