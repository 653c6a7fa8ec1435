"""Finds, creates, changes and removes the profiles in the user's data folder."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.athletes.changes import describe_change, entries_lost
from game.athletes.profile import Profile
from game.recordings.library import BIN, move
from game.sport.athlete import Athlete
from game.sport.namesakes import Namesakes, answers_to
from game.support import paths
from game.support.documents import SUFFIX, save_document
from game.support.errors import UserError
from game.support.files import free_name, locked, slug


class UpdateResult(NamedTuple):
    profile: Profile
    remarks: list[str]  # for the user: what was replaced or removed


def profiles() -> dict[Path, Profile | None]:
    """Return every profile in order of name. Files that cannot be read come last, as None."""
    found: dict[Path, Profile | None] = {}
    for path in sorted(paths.ATHLETES.glob(f"*{SUFFIX}")):
        try:
            found[path] = Profile.load(path)
        except UserError:
            found[path] = None
    return dict(sorted(found.items(), key=lambda p: (0, p[1].name.casefold()) if p[1] else (1, "")))


def people() -> dict[Path, Athlete]:
    return {path: profile.who for path, profile in profiles().items() if profile}


def profiles_called(text: str) -> dict[Path, Athlete]:
    """Return the profiles that have this name, alias, id or label."""
    found = {path: who for path, who in people().items() if answers_to(who, text)}
    exact = [path for path, who in found.items() if who.name.casefold() == text.strip().casefold()]
    # Format 1 allowed both "Ada Velt" and "Velt Ada", which only the exact spelling tells apart.
    if len(exact) == 1 and all(found[exact[0]].may_be(who) for who in found.values()):
        return {exact[0]: found[exact[0]]}
    return found


def only_one(found: dict[Path, Athlete]) -> Path:
    """Return the single path in `found`, or ask the user to choose among the namesakes."""
    if len(found) > 1:
        ways = (f'"{who.label}"' if who.label != who.name else str(p) for p, who in found.items())
        raise Namesakes(list(found.values()), f"Write {' or '.join(ways)}.")
    return next(iter(found))


def find(name_or_file: str) -> Path:
    if found := profiles_called(name_or_file):
        return only_one(found)
    if os.path.isfile(name_or_file):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return Path(name_or_file)
    raise UserError(f"athlete '{name_or_file}': no profile has that name, and it is not a file")


def blank_profile(name: str) -> Profile:
    return Profile(name="A new athlete").changed(name=name.strip())


def _check_no_duplicate(who: Athlete, own: Path | None = None) -> None:
    for path, other in people().items():
        if other.may_be(who) and not (own and path.resolve() == own.resolve()):
            raise UserError(
                f"There is a profile of {other.label} already. Namesakes must differ in club, "
                "nation, sex or id, so give both of them one."
            )


def create(profile: Profile) -> Path:
    _check_no_duplicate(profile.who)
    path = free_name(paths.ATHLETES, f"{slug(profile.name).lower()[:40]}_profile", SUFFIX)
    save_document(profile, path)
    return path


def update(path: Path, change: Callable[[Profile], Profile]) -> UpdateResult:
    """Change a stored profile. If that loses an entry, a copy of the old one goes to the bin."""
    with locked(path):
        before = Profile.load(path)
        after = change(before)
        if path.resolve().parent == paths.ATHLETES.resolve() and after.who != before.who:
            _check_no_duplicate(after.who, path)
        remarks = describe_change(before, after)
        if entries_lost(before, after):
            copy = free_name(paths.ATHLETES / BIN, path.stem, SUFFIX)
            save_document(before, copy)
            remarks.append(f"The profile as it was is in the folder '{BIN}', as {copy.name}.")
        save_document(after, path, overwrite=True)
    return UpdateResult(after, remarks)


def remove(path: Path) -> Path:
    """Move the profile to the bin, and return its path there."""
    with locked(path):
        return move(path, path.parent / BIN)
