"""Tracker's point masses, exported as text, as a table of positions.

Each mass has its name over its own columns, and several may share one column of times.
"""

from game.readers.tables import Row, Table
from game.rink.model import MAX_SKATERS
from game.support.errors import UserError

HEADER_WITHIN = 4  # rows


def tidy_table(table: Table, source: str) -> Table | None:
    """Returns None if the table is not from Tracker."""
    top = [row for row in table.rows[:HEADER_WITHIN] if not row.at(0).startswith("#")]
    if len(top) < 2 or top[1].cells[:3] != ["t", "x", "y"] or "lane" in top[1].cells:
        return None
    names, headings = [cell for cell in top[0].cells if cell], top[1].cells
    starts = [n for n, heading in enumerate(headings) if headings[n : n + 2] == ["x", "y"]]
    if len(names) != len(starts):
        return None
    if len(names) > MAX_SKATERS:
        raise UserError(f"{source}: has {len(names)} masses, and a race at most {MAX_SKATERS}")
    width = len(headings) - 1 if len(starts) == 1 else 2  # one mass keeps its other columns
    rows = [Row(top[1].number, ["Name", "t", *headings[1 : 1 + width]])]
    for name, x in zip(names, starts, strict=True):
        time = max(n for n in range(x) if headings[n] == "t")
        below = (row for row in table.rows if row.number > top[1].number)
        rows += [Row(row.number, [name, row.at(time), *row.cells[x : x + width]]) for row in below]
    return Table(table.name, rows)
