"""Brings what an earlier version stored up to date, one version at a time."""

from collections.abc import Callable, Mapping
from typing import Any

Fields = dict[str, Any]  # as they stand in a file, not yet checked
# Maps a version to the function that changes its fields, in place, into those of the next version.
# A version needs none if the next only adds fields that have defaults.
Migrations = Mapping[int, Callable[..., None]]


def migrate(fields: Fields, newest: int, migrations: Migrations, *contents: Any) -> None:
    """Each migration is given `fields`, and then any other `contents` of the file."""
    for version in sorted(migrations):
        if fields["version"] <= version:
            migrations[version](fields, *contents)
    fields["version"] = newest
