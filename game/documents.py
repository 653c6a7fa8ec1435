"""Small stored files: JSON that names its format and version."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from game.checked import Checked
from game.errors import UserError
from game.files import read_limited, writing

MAX_BYTES = 5_000_000
SUFFIX = ".json"
Document = TypeVar("Document", bound=Checked)


def load_document(path: Path, kind: type[Document], what: str) -> Document:
    """`what` names the kind for messages, such as "an athlete's profile"."""
    name, version = (kind.model_fields[field].default for field in ("format", "version"))
    try:
        fields = json.loads(read_limited(path, MAX_BYTES))
        if fields["format"] != name:
            raise UserError(f"{path}: not {what}")
        if fields["version"] > version:
            raise UserError(
                f"{path}: format {fields['version']} is from a newer Inside Line; "
                f"this one reads up to {version}"
            )
        return kind.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"{path}: {first_fault(error)}") from None
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: not {what}: {error.msg}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UserError(f"{path}: not {what}, or damaged") from None


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
    return ": ".join(filter(None, (".".join(map(str, fault["loc"])), cause)))


def save_document(document: Checked, path: Path, overwrite: bool = False) -> None:
    with writing(path, overwrite) as draft:
        draft.chmod(0o600)  # it may be about an athlete's health
        draft.write_text(document.model_dump_json(indent=1) + "\n", encoding="utf-8")
