"""Named arrays with a JSON note, as safetensors: opening such a file runs no code."""

import json
from pathlib import Path
from typing import TypeVar

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import BaseModel

from game.support.documents import refuse_newer
from game.support.errors import UserError
from game.support.files import atomic_write

MAX_BYTES = 200_000_000

Note = TypeVar("Note", bound=BaseModel)


def save_tensors(path: Path, arrays: dict[str, np.ndarray], note: BaseModel) -> None:
    arrays = {name: np.require(array, requirements="C") for name, array in arrays.items()}
    with atomic_write(path, overwrite=True) as draft:
        draft.write_bytes(safetensors.numpy.save(arrays, {"note": note.model_dump_json()}))


def load_tensors(path: Path, kind: type[Note], what: str) -> tuple[dict[str, np.ndarray], Note]:
    """`what` names the kind of file, for the message if it is something else."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path}: larger than the limit of {MAX_BYTES / 1e6:g} MB")
        with safetensors.safe_open(path, "np") as file:
            fields = json.loads((file.metadata() or {})["note"])
            refuse_newer(path, fields["version"], kind.model_fields["version"].default)
            note = kind.model_validate(fields)
            return {name: file.get_tensor(name) for name in file.keys()}, note  # noqa: SIM118
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror or error}") from None
    except (safetensors.SafetensorError, ValueError, TypeError, KeyError, RecursionError):
        raise UserError(f"{path}: not {what}, or damaged") from None
