"""Units of time as headings give them, in any language that headings.csv knows."""

import re

from game.readers.headings import key_of, vocabulary

# The letters of a clock's form, such as hh:mm:ss.z, min:sec or mm:ss.000.
CLOCK = r"(?:hh?(?:mm?|min)(?:ss?|sec)?|(?:mm|min)(?:ss?|sec)|m?ss)(?:ms|[zfxchd0]+|s+)?"
SECONDS_IN = {"s": 1.0, "ms": 0.001, "cs": 0.01, "min": 60.0, "h": 3600.0}
_FRACTIONS = {"1100": "cs", "1100s": "cs", "11000": "ms", "11000s": "ms"}  # as in 1/100 s


def seconds_in(unit: str) -> float | None:
    """Returns the seconds in a unit, or None if it is not of time. A blank or a clock gives 1."""
    key = key_of(unit.lower().removeprefix("in "))
    if re.fullmatch(r"m ?/ ?s", unit, re.IGNORECASE):
        return None
    is_a_clock = unit.lower() == "m:s" or re.fullmatch(CLOCK, key)
    are_minutes = unit.lower() == "mins"  # "mins" would otherwise match the clock min:s
    if not key or (is_a_clock and not are_minutes):
        return 1.0
    return SECONDS_IN.get(_FRACTIONS.get(key) or vocabulary("lab unit").meaning(key) or "")


def is_of_time(unit: str) -> bool:
    return bool(key_of(unit)) and seconds_in(unit) is not None
