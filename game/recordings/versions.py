"""The replay format's version, and the migrations that lead to it."""

import numpy as np

from game.sport.stored_sentences import remark_of
from game.support.migrations import Fields, Migrations

VERSION = 8


def _from_2(header: Fields, arrays: dict[str, np.ndarray]) -> None:
    """A rebuilt fall was only in the header. Now it is the skater's `down`, like any other."""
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
    """Remarks were only sentences."""
    if origin := header.get("origin"):
        origin["remark_data"] = [remark_of(sentence) for sentence in origin.get("remarks", ())]


# By the version that it reads: a function of `header` and `arrays`, both as the file has them. It
# is called for road races too, and with no arrays when only the header is wanted.
# Versions 1 and 3 to 6 need none, since all that they lack has a default.
MIGRATIONS: Migrations = {2: _from_2, 7: _from_7}
