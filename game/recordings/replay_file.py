"""A replay on disk: a zip of `header.json` and one `.npy` array for each column."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError

import numpy as np
from pydantic import ValidationError

from game.recordings.header import FORMAT, VERSION
from game.recordings.replay import Header, Replay
from game.recordings.road_replay import RoadHeader, RoadReplay
from game.rink.actions import ACTION_COUNT
from game.rink.state import NOBODY, SKATER, WAYPOINT, Foul, Phase, Tactic
from game.road.race import RIDER
from game.road.rules import SEATS, Move
from game.support.documents import first_fault, refuse_newer
from game.support.errors import UserError
from game.support.files import writing

SUFFIX = ".replay"
HEADER = "header.json"
MAX_BYTES = 100_000_000  # packed or unpacked; the longest race that the settings allow takes 45 MB
MAX_HEADER_BYTES = 2_000_000
MAX_TICKS = 30_000
MAX_ENERGY = 1000  # more than any road can give
MAX_VALUE = 1e5  # no quantity on a rink comes near it

AnyHeader = Header | RoadHeader
AnyReplay = Replay | RoadReplay

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    KeyError,
    ValueError,
    TypeError,
    RuntimeError,  # an encrypted zip, or JSON nested too deep
    MemoryError,  # an array that claims an absurd shape
    OverflowError,
    SyntaxError,
    TokenError,
)


def save_replay(replay: AnyReplay, path: Path, overwrite: bool = False) -> None:
    columns = {name: replay.states[name] for name in replay.states.dtype.names or ()}
    if isinstance(replay, Replay):
        columns |= {f"path_{name}": replay.paths[name] for name in WAYPOINT.names or ()}
        columns |= {"tactic": replay.tactics, "by_hand": replay.by_hand}
    with (
        writing(path, overwrite) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        file.writestr(HEADER, replay.header.model_dump_json(indent=1))
        for name, column in columns.items():
            with file.open(f"{name}.npy", "w") as member:
                np.save(member, column, allow_pickle=False)


def load_header(path: Path) -> AnyHeader:
    with _opened(path) as file:
        return _header(file, path)


def load_rink_replay(path: Path) -> Replay:
    replay = load_replay(path)
    if not isinstance(replay, Replay):
        raise UserError(f"{path}: a road race; this needs one on the rink")
    return replay


def load_replay(path: Path) -> AnyReplay:
    with _opened(path) as file:
        header = _header(file, path)
        if isinstance(header, RoadHeader):
            return _checked_ride(RoadReplay(header, _records(file, RIDER, "")))
        states = _records(file, SKATER, "")
        replay = Replay(
            header,
            states,
            _column(file, "tactic", np.dtype(np.int8)),
            _column(file, "by_hand", np.dtype(bool)),
            _records(file, WAYPOINT, "path_"),
        )
        _check(replay)
        return replay


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path}: larger than the limit of {MAX_BYTES / 1e6:g} MB")
        with zipfile.ZipFile(path) as file:
            if sum(member.file_size for member in file.infolist()) > MAX_BYTES:
                raise UserError(f"{path}: unpacks to over the limit of {MAX_BYTES / 1e6:g} MB")
            yield file
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror or error}") from None
    except ValidationError as error:
        raise UserError(f"{path}: damaged replay: {first_fault(error)}") from None
    except _DAMAGE as error:
        cause = str(error).strip("\"'")[:120]
        raise UserError(f"{path}: not a replay, or damaged: {cause}") from None


def _header(file: zipfile.ZipFile, path: Path) -> AnyHeader:
    if file.getinfo(HEADER).file_size > MAX_HEADER_BYTES:
        raise ValueError(f"its header is over {MAX_HEADER_BYTES / 1e6:g} MB")
    fields = json.loads(file.read(HEADER))
    if fields["format"] == FORMAT:
        refuse_newer(path, fields["version"], VERSION)
        fields["version"] = VERSION  # all that an earlier one lacks has a default
    return (RoadHeader if fields.get("scene") == "road" else Header).model_validate(fields)


def _column(file: zipfile.ZipFile, name: str, kind: np.dtype) -> np.ndarray:
    column = np.lib.format.read_array(io.BytesIO(file.read(f"{name}.npy")), allow_pickle=False)
    if column.ndim != 2 or column.dtype != kind or not (np.abs(column) <= MAX_VALUE).all():
        raise ValueError(f"column {name} holds impossible values")
    return column


def _records(file: zipfile.ZipFile, kind: np.dtype, prefix: str) -> np.ndarray:
    columns = {name: _column(file, prefix + name, kind[name]) for name in kind.names or ()}
    shapes = {column.shape for column in columns.values()}
    if len(shapes) > 1:
        raise ValueError("its columns differ in length")
    records = np.zeros(shapes.pop(), kind)
    for name, column in columns.items():
        records[name] = column
    return records


def _check(replay: Replay) -> None:
    states, seats = replay.states, len(replay.header.entries)
    if not 1 <= len(states) <= MAX_TICKS:
        raise ValueError(f"it has {len(states)} ticks, outside 1 to {MAX_TICKS}")
    if {states.shape, replay.tactics.shape, replay.by_hand.shape} != {(len(states), seats)}:
        raise ValueError("its columns do not match its skaters")
    codes = {
        "action": (states["action"], range(ACTION_COUNT)),
        "phase": (states["phase"], range(len(Phase))),
        "foul": (states["foul"], range(len(Foul))),
        "fouled": (states["fouled"], range(NOBODY, seats)),
        "path": (states["path"], range(NOBODY, len(replay.paths))),
        "tactic": (replay.tactics, range(len(Tactic))),
    }
    _check_codes(codes)


def _checked_ride(replay: RoadReplay) -> RoadReplay:
    states, rules = replay.states, replay.header.rules
    if not 1 <= len(states) <= rules.rows or states.shape[1] != len(SEATS):
        raise ValueError("its columns do not match its road")
    ends = {"row": rules.rows + 1, "column": rules.columns, "move": len(Move)}
    _check_codes({n: (states[n], range(ends.get(n, MAX_ENERGY))) for n in RIDER.names or ()})
    return replay


def _check_codes(codes: dict[str, tuple[np.ndarray, range]]) -> None:
    for name, (column, known) in codes.items():
        if column.min() < known.start or column.max() >= known.stop:
            raise ValueError(f"column {name} holds an unknown code")
