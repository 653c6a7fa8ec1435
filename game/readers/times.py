"""Reads the times and numbers that timekeepers write in a cell, in their many spellings."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.readers.cells import is_blank
from game.readers.endings import NO_ENDING, Ending, ending_of

_DECORATION = re.compile(
    r"[\[(]\d[\])]"  # a position
    r"|(?<![a-z])(?:wjr|jwr|[wonct]r|er|pb|sb|pr|s|secs?|seconds|초|秒)(?![a-z])\.?"
    r"|[*=()]",
    re.IGNORECASE,
)
_TIME = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,3}):)?(\d{1,7}(?:\.\d+)?(?:e[+-]?\d{1,2})?)", re.I)
_THREE_PARTS = re.compile(r"(\d{1,2})[:.](\d\d)[:.](\d{2,3})")  # 1.03.42 or 1:03:42
_PLAIN = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,3}\.([0-9]{1,3}))")
_HAS_SEPARATOR = re.compile(r"\d[.,:'\"]\d")
SHORTEST_TIME = 4  # s; tells 0:08:36, which is 8.36 s, from 0:01:03, which is 63 s


class Timing(NamedTuple):
    time: float | None = None  # s; the longer time, if the cell has two
    lap: float | None = None  # s; the shorter time, if the cell has two
    decimals: int = 0
    ending: Ending = NO_ENDING
    readable: bool = True


NO_TIMING = Timing()


@lru_cache(maxsize=20_000)
def number_of(cell: str) -> float | None:
    """Returns the one number in a cell such as 3, 3.0, 500m, 1,500 m or Lap 2."""
    cell = re.sub(r"(?<=\d)[ ,.'](?=[05]00(?!\d)\s*m?\b)(?<![.,]\d.)", "", cell.lower(), count=1)
    found = re.fullmatch(r"[^\d-]*(\d{1,9}(?:[.,]\d+)?(?:e[+-]?\d{1,2})?)\D*", cell)
    return float(found[1].replace(",", ".")) if found else None


@lru_cache(maxsize=20_000)
def timing_of(cell: str, unit: float = 1.0) -> Timing:
    """Reads a cell such as 41.936 WR, 1:03,42, 1'03"42, [1] 15.750 (8.800) or PEN. A number that is
    not written as a clock counts in `unit` [s]."""
    if (plain := _PLAIN.fullmatch(cell)) and (plain[1] or unit == 1):  # a short cut for most
        time = 60 * int(plain[1] or 0) + float(plain[2])
        return Timing(time or None, None, len(plain[3].rstrip("0")))
    ending = ending_of(cell)
    if is_blank(cell) or (ending and not _HAS_SEPARATOR.search(cell)):
        return Timing(ending=ending or NO_ENDING)
    text = _with_colons(_DECORATION.sub(" ", _with_points(cell)))
    words = re.sub(r"(?<=\d)(?=[A-Za-z]+$)", " ", text).split()
    times, decimals = [], 0
    for word in words:
        apart = _THREE_PARTS.fullmatch(word)
        if apart and 60 * int(apart[1]) + int(apart[2]) >= SHORTEST_TIME:
            word = "{}:{}.{}".format(*apart.groups())
        if (seconds := _seconds(word, unit)) is not None:
            times.append(seconds)
            decimals = max(decimals, len(f"{seconds:.3f}".rstrip("0").partition(".")[2]))
        elif not (is_blank(word) or (ending and not word[0].isdigit())):
            return Timing(readable=False)
    if len(times) > 2:
        return Timing(readable=False)
    # Timing systems write 0 for a split that they missed.
    longer, shorter = max(times, default=0) or None, min(times) if len(times) > 1 else None
    return Timing(longer, shorter, decimals, ending or NO_ENDING)


def clock_of(cell: str) -> float | None:
    """Returns the seconds in a lab's cell such as 4:30, 0:03:00,5 or 4'30". Unlike in a race's
    time, three parts are always hours, minutes and seconds."""
    text = _with_colons(_with_points(cell)).rstrip("\"'\u2032")
    return _seconds(text) if re.fullmatch(r"[\d:]+:\d\d(?:\.\d+)?", text) else None


def _with_points(cell: str) -> str:
    seconds_sign = r"(?<=\d)(?:\"|''|\u2032\u2032|\u201d|秒|초 ?)(?=\d)"
    return re.sub(seconds_sign, ".", cell).replace(",", ".")


def _with_colons(cell: str) -> str:
    return re.sub(r"(?<=\d) ?(?:['\u2032\u2019分분]|(?i:min|m)) ?(?=\d)", ":", cell)


def _seconds(word: str, unit: float = 1.0) -> float | None:
    if not (found := _TIME.fullmatch(word)):
        return None
    hours, minutes, last = found.groups("0")
    return 3600 * int(hours) + 60 * int(minutes) + float(last) * (1 if ":" in word else unit)


def is_time(cell: str) -> bool:
    """Whether it is a time beyond doubt, and not a lane, a count or a heading."""
    return bool(_HAS_SEPARATOR.search(cell) and timing_of(cell).time)
