"""The fields that every replay's header has, on the rink or on the road."""

import uuid
from datetime import datetime
from typing import Any, Final, Literal, Self

from pydantic import AwareDatetime, Field

from game.recordings.versions import VERSION
from game.support.checked import Checked, Label

FORMAT: Final = "inside-line-replay"


def timestamp() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class BaseHeader(Checked):
    format: Literal["inside-line-replay"] = FORMAT
    version: int = VERSION
    id: Label
    name: Label = ""  # given by the user, or by what made the race
    created: AwareDatetime
    seed: int = Field(ge=0, lt=2**63)
    complete: bool = False  # false if the race was broken off

    @classmethod
    def now(cls, **fields: Any) -> Self:
        """Return the header of a new replay, with a fresh id and the current time."""
        return cls(id=uuid.uuid4().hex, created=timestamp(), **fields)
