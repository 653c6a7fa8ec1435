"""The replay format's version, and the migrations that lead to it."""

import numpy as np

from game.sport.stored_sentences import remark_of
from game.support.migrations import Fields, Migrations

VERSION = 8
OLD_FALLEN_PHASE = 3  # before version 3, the phase of a fallen skater; now read as stopped
NEVER_UP = 10_000.0  # s of `down`, which outlasts any race


def _from_2(header: Fields, arrays: dict[str, np.ndarray]) -> None:
    """A real race's falls were only in the header. Write them into the `down` column too."""
    if "x" not in arrays:
        return
    down = np.zeros(arrays["x"].shape)
    times = np.arange(len(down)) / 10
    lanes = [entry["lane"] for entry in header["entries"]]
    replaced = (header.get("origin") or {}).get("replaced") or {}
    for fall in (header.get("origin") or {}).get("falls", ()):
        if fall["lane"] != replaced.get("lane"):
            lying = (fall["down"] <= times) & (times < fall["up"])
            down[lying, lanes.index(fall["lane"])] = fall["up"] - times[lying]
    arrays["down"] = down


def _from_7(header: Fields, arrays: dict[str, np.ndarray]) -> None:
    """Turn remarks from sentences into data. Also set `down` wherever the old fallen phase is used,
    which may be in any version if the replay was first saved by an early one."""
    for prefix in ("", "path_"):
        if (phases := arrays.get(f"{prefix}phase")) is not None:
            down = arrays.get(f"{prefix}down", 0.0)
            arrays[f"{prefix}down"] = np.where(phases == OLD_FALLEN_PHASE, NEVER_UP, down)
    if origin := header.get("origin"):
        origin["remark_data"] = [remark_of(sentence) for sentence in origin.get("remarks", ())]


# Each migration is listed under the version that it reads, and changes the header and the arrays in
# place. It is called for road races too, and with no arrays when only the header is wanted.
# Versions 1 and 3 to 6 need none, since all that they lack has a default.
MIGRATIONS: Migrations = {2: _from_2, 7: _from_7}
