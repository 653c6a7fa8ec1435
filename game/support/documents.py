"""Loads and saves small JSON files that state their format and version."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from game.support.checked import Checked, first_error
from game.support.errors import TooNew, UserError
from game.support.files import atomic_write, read_limited
from game.support.migrations import Migrations, migrate

MAX_BYTES = 5_000_000
SUFFIX = ".json"
Document = TypeVar("Document", bound=Checked)


def load_document(
    path: Path, kind: type[Document], what: str, migrations: Migrations | None = None
) -> Document:
    """Load, migrate and validate a file. `what` names it in errors, as in "a playlist"."""
    try:
        fields = json.loads(read_limited(path, MAX_BYTES))
        if fields["format"] != kind.model_fields["format"].default:
            raise UserError(f"{path}: not {what}")
        newest = kind.model_fields["version"].default
        refuse_newer(path, fields["version"], newest)
        migrate(fields, newest, migrations or {})
        return kind.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"{path}: {first_error(error)}") from None
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise UserError(f"{path}, line {error.lineno}: not {what}: {cause}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UserError(f"{path}: not {what}, or damaged") from None


def refuse_newer(path: Path, version: int, known: int) -> None:
    if version > known:
        raise TooNew(
            f"{path}: format {version} is from a newer Inside Line; this one reads up to {known}"
        )


def save_document(document: Checked, path: Path, overwrite: bool = False) -> None:
    with atomic_write(path, overwrite) as draft:
        draft.chmod(0o600)  # it may be about an athlete's health
        draft.write_text(document.model_dump_json(indent=1) + "\n", encoding="utf-8")
