"""Reads the trajectories that Kinovea exports as text, as a table of positions."""

import re
from collections.abc import Iterator

from game.readers.tables import Table, rows_of

SIGNATURE = "#Kinovea"
_CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{1,2}):(\d\d)[:.,](\d{2,3})")  # such as 0:00:07:31


def tables_in(text: str, source: str) -> list[Table]:
    return [Table("", rows_of(_lines(text), source))]


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yields numbered rows. In the text, each track begins with its label as a comment."""
    yield 0, ["Name", "t", "x", "y"]
    labels = [""]
    for number, line in enumerate(text.splitlines()[1:], 2):
        cells = line.split(maxsplit=4)
        if line.startswith("#"):
            if (label := line[1:].strip() or "Track").split() != ["T", "X", "Y"]:
                labels.append(f"{label} {len(labels)}" if label in labels[:20] else label)
        elif cells:
            if clock := _CLOCK.fullmatch(cells[0]):
                hours, minutes, seconds, parts = clock.groups("0")
                cells[0] = f"{3600 * int(hours) + 60 * int(minutes) + int(seconds)}.{parts}"
            yield number, [labels[-1], *cells]
