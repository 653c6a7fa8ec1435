"""Personal bests. Each is a copy of its replay, so it outlasts the library."""

import hashlib
import math
from pathlib import Path

from pydantic_core import to_json

from game.recordings.library import recordings
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import SUFFIX, load_rink_replay, save_replay
from game.settings.stored import BODY, CONDITIONS, Columns
from game.sport.athlete import name_key
from game.support import paths
from game.support.checked import Checked
from game.support.files import editing, setting_aside

AS_FAST = 0.02  # share of the time within which two bodies of one athlete are equivalent


def _required(values: Checked, columns: Columns) -> dict[str, float]:
    """Added columns do not tell bests apart, or each new one would hide every best so far."""
    return {name: getattr(values, name) for name in columns.required}


def _rink(header: Header) -> dict[str, dict[str, float]]:
    parts = ((part, columns) for part, columns in CONDITIONS.items() if columns.required)
    return {part: _required(getattr(header.conditions, part), columns) for part, columns in parts}


def _file_for(header: Header) -> Path | None:
    """There is one for each distance, body and rink, and athletes who skate the same times share a
    body but not a best. None unless one human skates from the gun."""
    own = header.entries[header.featured_seat]
    if own.role != "human" or header.parent or header.origin or len(header.human_seats) > 1:
        return None
    key = to_json(_required(own.body, BODY)) + to_json(_rink(header))
    if own.fitted:
        key += name_key(own.name).encode()
    return paths.BESTS / f"{header.distance}m_{hashlib.sha256(key).hexdigest()[:10]}{SUFFIX}"


def _earlier_file_for(header: Header) -> Path | None:
    """The best that an earlier version filed under another name. Renaming or dropping a column
    changes every name, and the first release filed an athlete's under a body of their own size."""
    name, times = _file_for(header), {}
    for found in recordings(paths.BESTS):
        old = found.header
        if not isinstance(old, Header) or _file_for(old) == found.path:
            continue
        if _file_for(old) == name or _is_same_athlete(header, old):
            times[found.path] = own_time(old) or math.inf
    return min(times, key=times.__getitem__, default=None)


def _is_same_athlete(header: Header, old: Header) -> bool:
    """Over the same distance on the same rink, and in a body that is as fast."""
    from game.rink.pacing import solo_estimate  # brings in numba

    own, theirs = header.entries[header.featured_seat], old.entries[old.featured_seat]
    if not (own.fitted and theirs.fitted) or name_key(theirs.name) != name_key(own.name):
        return False
    if (old.distance, _rink(old)) != (header.distance, _rink(header)):
        return False
    race = header.distance, header.conditions
    return abs(solo_estimate(theirs.body, *race) / solo_estimate(own.body, *race) - 1) < AS_FAST


def own_time(header: Header) -> float | None:
    result = header.result_of(header.featured_seat)
    return result.time if result else None


def best_for(header: Header) -> Replay | None:
    path = _file_for(header)
    if path and not path.is_file():
        path = _earlier_file_for(header)
    if path is None:
        return None
    with setting_aside(path):
        return load_rink_replay(path)


def keep_if_best(replay: Replay) -> bool:
    path, time = _file_for(replay.header), own_time(replay.header)
    if path is None or time is None:
        return False
    with editing(path):
        best = best_for(replay.header)
        if best and (own_time(best.header) or time + 1) <= time:
            return False
        save_replay(replay, path, overwrite=True)
    return True
