"""Personal bests. Each is a copy of its replay, so it outlasts the library."""

import hashlib
import math
from pathlib import Path

from pydantic_core import to_json

from game.recordings.library import recordings
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import SUFFIX, load_rink_replay, save_replay
from game.rink.pacing import solo_estimate
from game.settings.stored import BODY, CONDITIONS, Columns
from game.sport.athlete import name_key
from game.support import paths
from game.support.checked import Checked
from game.support.files import locked, renaming_if_damaged

SAME_BODY_TOLERANCE = 0.02  # share by which the solo times of one athlete's bodies may differ


def _original_fields(values: Checked, columns: Columns) -> dict[str, float]:
    """Leave out fields that later versions added, or each new one would hide every best so far."""
    return {name: getattr(values, name) for name in columns.required}


def _rink_key(header: Header) -> dict[str, dict[str, float]]:
    parts = ((part, columns) for part, columns in CONDITIONS.items() if columns.required)
    return {part: _original_fields(getattr(header.conditions, part), own) for part, own in parts}


def _file_for(header: Header) -> Path | None:
    """Return the best's file, of which there is one for each distance, body, rink and named
    athlete. It is None unless one human skated an individual, simulated race from the gun."""
    own = header.entries[header.featured_seat]
    if own.role != "human" or header.parent or header.origin or header.relay:
        return None
    if len(header.human_seats) > 1:
        return None
    key = to_json(_original_fields(own.body, BODY)) + to_json(_rink_key(header))
    if own.fitted:
        key += name_key(own.name).encode()
    return paths.BESTS / f"{header.distance}m_{hashlib.sha256(key).hexdigest()[:10]}{SUFFIX}"


def _earlier_file_for(header: Header) -> Path | None:
    """Find a best that an earlier version saved under another name. Renaming or dropping a column
    changes every name, and the first release gave an athlete a different body."""
    name = _file_for(header)
    times = {}
    for found in recordings(paths.BESTS):
        old = found.header
        if not isinstance(old, Header) or _file_for(old) == found.path:
            continue
        if _file_for(old) == name or _is_same_athlete(header, old):
            times[found.path] = own_time(old) or math.inf
    return min(times, key=times.__getitem__, default=None)


def _is_same_athlete(header: Header, old: Header) -> bool:
    """Whether the name, the distance and the rink are the same, and the bodies about as fast."""
    own, theirs = header.entries[header.featured_seat], old.entries[old.featured_seat]
    if not (own.fitted and theirs.fitted) or name_key(theirs.name) != name_key(own.name):
        return False
    if (old.distance, _rink_key(old)) != (header.distance, _rink_key(header)):
        return False
    race = header.distance, header.conditions
    ratio = solo_estimate(theirs.body, *race) / solo_estimate(own.body, *race)
    return abs(ratio - 1) < SAME_BODY_TOLERANCE


def own_time(header: Header) -> float | None:
    result = header.result_of(header.featured_seat)
    return result.time if result else None


def best_for(header: Header) -> Replay | None:
    path = _file_for(header)
    if path and not path.is_file():
        path = _earlier_file_for(header)
    if path is None:
        return None
    with renaming_if_damaged(path):
        return load_rink_replay(path)


def keep_if_best(replay: Replay) -> bool:
    path, time = _file_for(replay.header), own_time(replay.header)
    if path is None or time is None:
        return False
    with locked(path):
        best = best_for(replay.header)
        if best and (own_time(best.header) or time + 1) <= time:
            return False
        save_replay(replay, path, overwrite=True)
    return True
