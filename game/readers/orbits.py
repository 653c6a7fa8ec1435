"""Tidies the passings and lap times of MYLAPS Orbits into a row for each lap of a skater."""

import re

from game.readers.headings import key_of, vocabulary
from game.readers.tables import Row, Table

HEADER_WITHIN = 20  # rows
_COMPETITOR = re.compile(r"\(?(\d{1,4})\)? ?-? ?([^\W\d].*)")  # 11 - Ada Velt, or (11) Ada Velt
_FLAG = re.compile(r"\w+ flag|warm ?up", re.IGNORECASE)


def tidy_table(table: Table) -> Table | None:
    """Returns None if the table is not from Orbits."""
    top = table.rows[:HEADER_WITHIN]
    header = next((row for row in top if "laptm" in map(key_of, row.cells)), None)
    if header is None:
        return None
    keys = [*map(key_of, header.cells)]
    deleted, name = (keys.index(key) if key in keys else None for key in ("deleted", "name"))
    competitor = ["No.", "Name"] if name is None else []
    rows = [row for row in top if row.number < header.number and not _COMPETITOR.match(row.at(0))]
    rows.append(Row(header.number, [*competitor, *header.cells]))
    competitor = ["", ""] if name is None else []
    for row in table.rows:
        if name is None and len(row.cells) == 1 and (found := _COMPETITOR.fullmatch(row.at(0))):
            competitor = [found[1], found[2]]
        elif row.number > header.number and row.cells != header.cells:
            void = vocabulary("answer").meaning(row.at(deleted)) == "yes"
            if not void and not _FLAG.fullmatch(row.at(name)):
                rows.append(Row(row.number, [*competitor, *row.cells]))
    return Table(table.name, rows)
