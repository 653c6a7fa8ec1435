"""An athlete's profile. It is kept in the user's data folder, and never in a checkout."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, ValidationError

from game.athletes.changes import entries_lost, remarks_on
from game.athletes.kept import BestRace, Distance, LabEntry, QuestionnaireEntry
from game.racing.lineup import Entrant
from game.recordings.library import BIN, move
from game.rink.model import Body
from game.settings.config import Config
from game.settings.stored import READ_BODY, WRITE_BODY, StoredBody
from game.sport.athlete import Athlete, Sex
from game.sport.namesakes import Namesakes, answers_to
from game.support import paths
from game.support.checked import Checked, Label, first_fault
from game.support.documents import SUFFIX, load_document, save_document
from game.support.errors import UserError
from game.support.files import editing, free_name, slug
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

    @property
    def entrant(self) -> Entrant:
        """All of a profile that a race gets to know."""
        if self.body is None:
            raise UserError(f"{self.name} has no body yet: give a best time, or a race of theirs")
        if self.replay_body is None:
            return Entrant(self.who, _Unfitted(self.model_dump_json()))
        return Entrant(self.who, self.replay_body)


@dataclass(frozen=True)
class _Unfitted:
    """Fits the replay's body for a profile of format 1, once a race needs it."""

    profile: str  # as JSON, by which two are equal

    def __call__(self, config: Config) -> Body:
        from game.athletes.body import refitted  # brings in numba

        profile = refitted(Profile.model_validate_json(self.profile), config)
        return profile.entrant.fitted(config)


class Updated(NamedTuple):
    profile: Profile
    remarks: list[str]  # to tell the user: what was replaced or removed


def profiles() -> dict[Path, Profile | None]:
    """By name, and last with None those that cannot be read."""
    found: dict[Path, Profile | None] = {}
    for path in sorted(paths.ATHLETES.glob(f"*{SUFFIX}")):
        try:
            found[path] = Profile.load(path)
        except UserError:
            found[path] = None
    return dict(sorted(found.items(), key=lambda p: (0, p[1].name.casefold()) if p[1] else (1, "")))


def people() -> dict[Path, Athlete]:
    return {path: profile.who for path, profile in profiles().items() if profile}


def entrants() -> list[Entrant]:
    """Of the profiles that have a body."""
    return [profile.entrant for profile in profiles().values() if profile and profile.body]


def called(text: str) -> dict[Path, Athlete]:
    """The profiles with that name, alias, id or label."""
    found = {path: who for path, who in people().items() if answers_to(who, text)}
    exact = [path for path, who in found.items() if who.name.casefold() == text.strip().casefold()]
    # Format 1 allowed both Ada Velt and Velt Ada, whom only the spelling tells apart.
    if len(exact) == 1 and all(found[exact[0]].may_be(who) for who in found.values()):
        return {exact[0]: found[exact[0]]}
    return found


def only_one(found: dict[Path, Athlete]) -> Path:
    if len(found) > 1:
        ways = (f'"{who.label}"' if who.label != who.name else str(p) for p, who in found.items())
        raise Namesakes(list(found.values()), f"Write {' or '.join(ways)}.")
    return next(iter(found))


def find(name_or_file: str) -> Path:
    if found := called(name_or_file):
        return only_one(found)
    if os.path.isfile(name_or_file):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return Path(name_or_file)
    raise UserError(f"athlete '{name_or_file}': no profile has that name, and it is not a file")


def named(name: str) -> Profile:
    return Profile(name="A new athlete").changed(name=name.strip())


def _check_told_apart(who: Athlete, own: Path | None = None) -> None:
    for path, other in people().items():
        if other.may_be(who) and not (own and path.resolve() == own.resolve()):
            raise UserError(
                f"There is a profile of {other.label} already. Namesakes must differ in club, "
                "nation, sex or id, so give both of them one."
            )


def create(profile: Profile) -> Path:
    _check_told_apart(profile.who)
    path = free_name(paths.ATHLETES, f"{slug(profile.name).lower()[:40]}_profile", SUFFIX)
    save_document(profile, path)
    return path


def update(path: Path, change: Callable[[Profile], Profile]) -> Updated:
    """If an entry goes, the profile as it was is put in the bin."""
    with editing(path):
        before = Profile.load(path)
        after = change(before)
        if path.resolve().parent == paths.ATHLETES.resolve() and after.who != before.who:
            _check_told_apart(after.who, path)
        remarks = remarks_on(before, after)
        if entries_lost(before, after):
            copy = free_name(paths.ATHLETES / BIN, path.stem, SUFFIX)
            save_document(before, copy)
            remarks.append(f"The profile as it was is in the folder '{BIN}', as {copy.name}.")
        save_document(after, path, overwrite=True)
    return Updated(after, remarks)


def remove(path: Path) -> Path:
    """Returns its place in the bin."""
    with editing(path):
        return move(path, path.parent / BIN)
