"""The validated, immutable base class of all settings and stored documents."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.support.errors import UserError

MAX_LABEL_LENGTH = 300  # characters
Label = Annotated[str, Field(max_length=MAX_LABEL_LENGTH)]


class Checked(BaseModel):
    """An immutable pydantic model that refuses unknown keys and infinite numbers."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    @classmethod
    def from_user_values(cls, **fields: object) -> Self:
        """Validate values from a user, and raise a UserError with a sentence if one is wrong."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            fault = first_error(error)
            raise UserError(f"{fault[0].upper()}{fault[1:]}.") from None

    def with_changes(self, **changes: object) -> Self:
        """Return a validated copy with these fields changed."""
        return self.from_user_values(**dict(self) | changes)


def first_error(error: ValidationError) -> str:
    fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
    return ": ".join(filter(None, (".".join(map(str, fault["loc"])), cause)))
