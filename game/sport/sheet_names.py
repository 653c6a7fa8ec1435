"""What the names of two sheets say of whether one corrects the other."""

import re

_COPY = re.compile(r"\(\d+\)|(?<![a-z])(?:v|version|rev|copy) ?\d+", re.IGNORECASE)


def of_another_day(sheet: str, other: str) -> bool:
    """Such as day 1 and day 2, but not results and results (2)."""
    numbers = [re.findall(r"\d+", _COPY.sub("", name)) for name in (sheet, other)]
    return all(numbers) and numbers[0] != numbers[1]
