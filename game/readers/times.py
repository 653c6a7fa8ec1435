"""What timekeepers write in a cell: times in their many spellings, statuses and numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.readers.cells import is_blank
from game.sport.result import Status

_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("pen", "penalty", "dq", "dsq", "disq", "disqualified", "yc", "rc"), "PEN"),
    **dict.fromkeys(("dnf", "did not finish"), "DNF"),
    **dict.fromkeys(("dns", "did not start", "wd", "wdr", "withdrawn", "scr"), "DNS"),
}
_DECORATION = re.compile(
    r"[\[(]\d[\])]"  # a position
    r"|(?<![a-z])(?:wjr|jwr|[wonct]r|er|pb|sb|pr|q[ab]?|adv[ab]?|s|secs?|seconds)(?![a-z])\.?"
    r"|[*=()]"
)
_TIME = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,3}):)?(\d{1,6}(?:\.\d+)?(?:e[+-]?\d{1,2})?)")
_HUNDREDTHS_APART = re.compile(r"(\d{1,2})[:.](\d\d)[:.](\d{2,3})")  # 1.03.42 or 1:03:42
SHORTEST_TIME = 4  # s; tells 0:08:36, which is 8.36 s, from 0:01:03, which is 63 s


class Timing(NamedTuple):
    time: float | None = None  # s; of two in one cell, the longer
    lap: float | None = None  # s; the shorter of two
    decimals: int = 0
    status: Status | None = None
    readable: bool = True


def status_of(cell: str) -> Status | None:
    """Also where a reason follows, as in PEN - arm block."""
    text = cell.lower().strip(".()[] ")
    return _STATUSES.get(text) or _STATUSES.get(re.split(r" ?[-–:,(] ?| for ", text, maxsplit=1)[0])


def number_of(cell: str) -> float | None:
    """The one number in a cell such as 3, 3.0, 500m, 1,500 m or Lap 2."""
    cell = re.sub(r"(?<=\d)[ ,.'](?=[05]00(?!\d)\s*m?\b)(?<![.,]\d.)", "", cell.lower(), count=1)
    found = re.fullmatch(r"[^\d-]*(\d{1,9}(?:[.,]\d+)?(?:e[+-]?\d{1,2})?)\D*", cell)
    return float(found[1].replace(",", ".")) if found else None


@lru_cache(maxsize=20_000)
def timing_of(cell: str) -> Timing:
    """From a cell such as 41.936 WR, 1:03,42, 1'03"42, [1] 15.750 (8.800) or PEN."""
    if is_blank(cell) or status_of(cell):
        return Timing(status=status_of(cell))
    text = _DECORATION.sub(" ", cell.lower()).replace(",", ".")
    text = re.sub(r"(?:\"|''|\u2032\u2032|\u201d)(?=\d)", ".", text)
    text = re.sub(r"(?<=\d) ?(?:['\u2032\u2019]|min|m) ?(?=\d)", ":", text)
    times, decimals, status = [], 0, None
    for word in text.split():
        apart = _HUNDREDTHS_APART.fullmatch(word)
        if apart and 60 * int(apart[1]) + int(apart[2]) >= SHORTEST_TIME:
            word = "{}:{}.{}".format(*apart.groups())
        if found := _TIME.fullmatch(word):
            hours, minutes, seconds = found.groups("0")
            times.append(3600 * int(hours) + 60 * int(minutes) + float(seconds))
            decimals = max(decimals, len(f"{float(seconds):.3f}".rstrip("0").partition(".")[2]))
        elif status_of(word):
            status = status_of(word)
        elif not is_blank(word):
            return Timing(readable=False)
    if len(times) > 2:
        return Timing(readable=False)
    # Timing systems write 0 for a split that they missed.
    return Timing(
        max(times, default=0) or None, min(times) if len(times) > 1 else None, decimals, status
    )
