"""A replay on disk: a zip of `header.json` and one `.npy` array for each column."""

import codecs
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tokenize import TokenError

import numpy as np
from pydantic import ValidationError
from pydantic_core import from_json

from game.recordings.columns import (
    BY_HAND,
    MEMBERS,
    OPTION_PATHS,
    OPTIONS,
    PILOT_STATES,
    RIDERS,
    SKATERS,
    TACTIC,
    TEAMS,
    WAYPOINTS,
    Arrays,
    check_within,
)
from game.recordings.header import FORMAT
from game.recordings.replay import Header, Replay
from game.recordings.road_replay import RoadHeader, RoadReplay
from game.recordings.teams import TeamStates
from game.recordings.thoughts import OPTION, POINT, as_records, from_records
from game.recordings.versions import MIGRATIONS, VERSION
from game.rink.orders import PILOT_STATE
from game.rink.relay.state import TEAM
from game.rink.state import NOBODY, SKATER, WAYPOINT
from game.road.race import RIDER
from game.road.rules import SEATS
from game.sport.relay import TEAM_SIZE
from game.support.checked import first_error
from game.support.documents import refuse_newer
from game.support.errors import UserError
from game.support.files import atomic_write, locked
from game.support.migrations import Fields, migrate

SUFFIX = ".replay"
HEADER = "header.json"
MAX_BYTES = (
    200_000_000  # packed or unpacked; the longest relay that the settings allow takes 170 MB
)
MAX_HEADER_BYTES = 2_000_000
MAX_TICKS = 30_000
MAX_ENERGY = 1000  # more than any road can give

AnyHeader = Header | RoadHeader
AnyReplay = Replay | RoadReplay

_DAMAGE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    LookupError,
    AttributeError,  # a migration that meets a value of the wrong kind
    ValueError,
    TypeError,
    RuntimeError,  # an encrypted zip
    MemoryError,  # an array that claims an absurd shape
    OverflowError,
    SyntaxError,
    TokenError,
)


def save_replay(replay: AnyReplay, path: Path, overwrite: bool = False) -> None:
    if isinstance(replay, Replay):
        arrays = SKATERS.write(replay.states) | WAYPOINTS.write(replay.paths)
        arrays |= PILOT_STATES.write(replay.pilot_states)
        arrays[TACTIC.name] = TACTIC.write(replay.tactics)
        arrays[BY_HAND.name] = BY_HAND.write(replay.by_hand)
        if replay.relay:
            arrays |= MEMBERS.write(replay.relay.members) | TEAMS.write(replay.relay.teams)
        if replay.thoughts:
            options, points = as_records(replay.thoughts)
            arrays |= OPTIONS.write(options) | OPTION_PATHS.write(points)
    else:
        arrays = RIDERS.write(replay.states)
    header = replay.header.model_dump_json(indent=1).encode()
    if len(header) > MAX_HEADER_BYTES:  # it could not be opened again
        raise UserError(f"{path}: there is no room for more notes and drawings in this replay")
    with (
        atomic_write(path, overwrite) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        file.writestr(HEADER, header)
        for name, array in arrays.items():
            with file.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


def change_header(path: Path, change: Callable[[Header], Header]) -> Replay:
    """Change a rink replay's header on disk. It is read again, to keep other windows' changes."""
    with locked(path):
        replay = load_rink_replay(path)
        replay = replace(replay, header=change(replay.header))
        save_replay(replay, path, overwrite=True)
    return replay


def load_header(path: Path) -> AnyHeader:
    with _opened(path) as file:
        return _header(_stored_header(file, path), {})


def load_rink_replay(path: Path) -> Replay:
    replay = load_replay(path)
    if not isinstance(replay, Replay):
        raise UserError(f"{path}: a road race; this needs one on the rink")
    return replay


def load_replay(path: Path) -> AnyReplay:
    with _opened(path) as file:
        fields, arrays = _stored_header(file, path), _stored_arrays(file)
        header = _header(fields, arrays)
        if isinstance(header, RoadHeader):
            return _checked_road(RoadReplay(header, RIDERS.read(arrays, RIDER)))
        states, paths = SKATERS.read(arrays, SKATER), WAYPOINTS.read(arrays, WAYPOINT)
        tactics, by_hand = TACTIC.read(arrays), BY_HAND.read(arrays)
        pilot_states = PILOT_STATES.read(arrays, PILOT_STATE, states.shape)
        replay = Replay(header, states, tactics, by_hand, pilot_states, paths)
        if any(name.startswith(OPTIONS.prefix) for name in arrays):
            thoughts = from_records(OPTIONS.read(arrays, OPTION), OPTION_PATHS.read(arrays, POINT))
            replay = replace(replay, thoughts=thoughts)
        if header.relay:
            relay = TeamStates(MEMBERS.read(arrays, SKATER), TEAMS.read(arrays, TEAM))
            replay = replace(replay, relay=_checked_teams(relay, states.shape))
        return _checked_rink(replay)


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
        raise UserError(f"{path}: damaged replay: {first_error(error)}") from None
    except _DAMAGE_ERRORS as error:
        cause = str(error).strip("\"'")[:120]
        raise UserError(f"{path}: not a replay, or damaged: {cause}") from None


def _stored_header(file: zipfile.ZipFile, path: Path) -> Fields:
    if file.getinfo(HEADER).file_size > MAX_HEADER_BYTES:
        raise ValueError(f"its header is over {MAX_HEADER_BYTES / 1e6:g} MB")
    # This is quicker than the json module, which matters in a library of a thousand replays.
    fields: Fields = from_json(file.read(HEADER).removeprefix(codecs.BOM_UTF8))
    if fields["format"] != FORMAT:
        raise ValueError(f"its format is not {FORMAT}")
    refuse_newer(path, fields["version"], VERSION)
    return fields


def _stored_arrays(file: zipfile.ZipFile) -> Arrays:
    arrays = {}
    for member in file.infolist():
        # Reading checks a member's name, so a damaged one is not taken for a column that is absent.
        content = io.BytesIO(file.read(member))
        name, _, ending = member.filename.rpartition(".")
        if ending == "npy" and name.isidentifier():
            arrays[name] = np.lib.format.read_array(content, allow_pickle=False)
    return arrays


def _header(fields: Fields, arrays: Arrays) -> AnyHeader:
    """Migrate the header and `arrays` in place to the current version, and validate the header."""
    migrate(fields, VERSION, MIGRATIONS, arrays)
    return (RoadHeader if fields.get("scene") == "road" else Header).model_validate(fields)


def _checked_rink(replay: Replay) -> Replay:
    states, seats = replay.states, len(replay.header.entries)
    if not 1 <= len(states) <= MAX_TICKS:
        raise ValueError(f"it has {len(states)} ticks, outside 1 to {MAX_TICKS}")
    by_tick = states, replay.tactics, replay.by_hand, replay.pilot_states
    if any(array.shape != (len(states), seats) for array in by_tick):
        raise ValueError("its columns do not match its skaters")
    for name in ("fouled", "met", "offended"):
        check_within(name, states[name], range(NOBODY, seats))
    check_within("path", states["path"], range(NOBODY, len(replay.paths)))
    return replay


def _checked_teams(relay: TeamStates, shape: tuple[int, ...]) -> TeamStates:
    (members, teams), (ticks, seats) = relay, shape
    if teams.shape != shape or members.shape != (ticks, TEAM_SIZE * seats):
        raise ValueError("its columns do not match its teams")
    for name in ("fouled", "met", "offended"):
        check_within(name, members[name], range(NOBODY, members.shape[1]))
    for name in ("next", "after", "cover"):
        check_within(name, teams[name], range(NOBODY, TEAM_SIZE))
    check_within("leg", teams["leg"], range(MAX_TICKS))
    return relay


def _checked_road(replay: RoadReplay) -> RoadReplay:
    states, rules = replay.states, replay.header.rules
    if not 1 <= len(states) <= rules.rows or states.shape[1] != len(SEATS):
        raise ValueError("its columns do not match its road")
    check_within("row", states["row"], range(rules.rows + 1))
    check_within("column", states["column"], range(rules.columns))
    check_within("energy", states["energy"], range(MAX_ENERGY))
    check_within("regained", states["regained"], range(MAX_ENERGY))
    return replay
