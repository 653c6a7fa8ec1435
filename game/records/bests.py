"""Personal bests. Each is a copy of its replay, so it outlasts the library."""

import hashlib
from pathlib import Path

from game import paths
from game.files import editing, setting_aside
from game.records.replay import Header, Replay
from game.records.replay_file import SUFFIX, load_rink_replay, save_replay


def _file_for(header: Header) -> Path | None:
    """There is one for each distance, body and rink. None unless a human skates from the gun."""
    own = header.entries[header.featured_seat]
    if own.role != "human" or header.parent or header.origin:
        return None
    like = hashlib.sha256(
        (own.body.model_dump_json() + header.conditions.model_dump_json()).encode()
    )
    return paths.BESTS / f"{header.distance}m_{like.hexdigest()[:10]}{SUFFIX}"


def own_time(header: Header) -> float | None:
    result = header.result_of(header.featured_seat)
    return result.time if result else None


def best_for(header: Header) -> Replay | None:
    path = _file_for(header)
    if not (path and path.is_file()):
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
