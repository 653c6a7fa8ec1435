"""The base of all settings and file headers."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

LONGEST_LABEL = 300  # characters
Label = Annotated[str, Field(max_length=LONGEST_LABEL)]


class Checked(BaseModel):
    """Immutable, with no unknown keys and no infinite numbers."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
