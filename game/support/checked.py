"""The base of all settings and file headers."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.support.errors import UserError

LONGEST_LABEL = 300  # characters
Label = Annotated[str, Field(max_length=LONGEST_LABEL)]


class Checked(BaseModel):
    """Immutable, with no unknown keys and no infinite numbers."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    @classmethod
    def checked(cls, **fields: object) -> Self:
        """From a user's values: a fault is told in a sentence."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            fault = first_fault(error)
            raise UserError(f"{fault[0].upper()}{fault[1:]}.") from None

    def but(self, **changes: object) -> Self:
        """A copy, checked again."""
        return self.checked(**dict(self) | changes)


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
    return ": ".join(filter(None, (".".join(map(str, fault["loc"])), cause)))
