"""Personal bests. Each is a copy of its replay, so it outlasts the library."""

import hashlib
import math
from pathlib import Path

from game.recordings.library import recordings
from game.recordings.replay import Header, Replay
from game.recordings.replay_file import SUFFIX, load_rink_replay, save_replay
from game.sport.athlete import name_key
from game.support import paths
from game.support.files import editing, setting_aside

AS_FAST = 0.02  # share of the time within which two bodies of one athlete are equivalent


def _file_for(header: Header) -> Path | None:
    """There is one for each distance, body and rink, and athletes who skate the same times share a
    body but not a best. None unless a human skates from the gun."""
    own = header.entries[header.featured_seat]
    if own.role != "human" or header.parent or header.origin:
        return None
    key = own.body.model_dump_json() + header.conditions.model_dump_json()
    if own.fitted:
        key += name_key(own.name)
    like = hashlib.sha256(key.encode())
    return paths.BESTS / f"{header.distance}m_{like.hexdigest()[:10]}{SUFFIX}"


def _earlier_file_for(header: Header) -> Path | None:
    """The first release filed an athlete's best under the body of their own size."""
    from game.rink.pacing import solo_estimate

    own, race = header.entries[header.featured_seat], (header.distance, header.conditions)
    if not own.fitted:
        return None
    time, times = solo_estimate(own.body, *race), {}
    for found in recordings(paths.BESTS):
        old = found.header
        if not isinstance(old, Header) or (old.distance, old.conditions) != race:
            continue
        theirs = old.entries[old.featured_seat]
        if not theirs.fitted or name_key(theirs.name) != name_key(own.name):
            continue
        as_fast = abs(solo_estimate(theirs.body, *race) / time - 1) < AS_FAST
        if as_fast and found.path != _file_for(old):
            times[found.path] = own_time(old) or math.inf
    return min(times, key=times.__getitem__, default=None)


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
