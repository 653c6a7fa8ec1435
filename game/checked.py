"""The base of all settings and file headers."""

from pydantic import BaseModel, ConfigDict


class Checked(BaseModel):
    """Immutable, with no unknown keys and no infinite numbers."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
