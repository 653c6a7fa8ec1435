"""Reads FinishLynx's results (.lif). The file has no header: each field has a fixed position."""

import csv
import io
import re

from game.readers.tables import MAX_COLUMNS, Table, rows_of
from game.support.errors import UserError

_EVENT = re.compile(r"\d+[A-Za-z]?,\d*,\d*,.*")  # its number, round, heat and name
_SPLIT = re.compile(r"(?:[^,()]|\([^()]*\))+")  # such as 16.530 (9.220)
_HEADINGS = ["Event", "Event number", "Round", "Heat", "Distance", "Place", "Helmet", "Lane"]
_HEADINGS += ["Last name", "First name", "Club", "Result", "Licence"]
_DISTANCE, _SPLITS = 9, 10  # positions in an event's line, and in a skater's


def tables_in(text: str, source: str) -> list[Table]:
    event: list[str] = []
    rows = []
    reader = csv.reader(io.StringIO(text, None))
    try:
        for cells in reader:
            if not any(cells) or cells[0].startswith(";"):
                continue
            cells += [""] * (_SPLITS + 1 - len(cells))
            if _is_event(cells, first=not event):
                event = [cells[3], *cells[:3], cells[_DISTANCE]]
            elif event:
                splits = _SPLIT.findall(cells[_SPLITS])[:MAX_COLUMNS]
                rows.append((reader.line_num, [*event, *cells[:8], *splits]))
            else:
                raise UserError(f"{source}, line {reader.line_num}: a .lif begins with its event")
    except csv.Error as error:
        raise UserError(f"{source}, line {reader.line_num}: {error}") from None
    count = max((len(cells) for _, cells in rows), default=0) - len(_HEADINGS)
    header = [*_HEADINGS, *(f"Split {n + 1}" for n in range(count))]
    return [Table("", rows_of([(0, header), *rows], source))]


def _is_event(cells: list[str], first: bool) -> bool:
    """Whether it is an event's line. A later one differs by having no first name, club or time."""
    return bool(_EVENT.fullmatch(",".join(cells))) and (first or not any(cells[4:8]))
