"""A split sheet as races."""

from collections import Counter

from game.errors import Unusable, UserError
from game.readers.sheets.grouping import groups_of
from game.readers.sheets.layouts import blocks_of
from game.readers.sheets.splits import race_of
from game.readers.sheets.typed import with_header
from game.readers.tables import Table
from game.records.timed import Skipped, TimedRace
from game.rink.model import Conditions

LONGEST_ID = 200


def races_of(
    tables: list[Table], source: str, conditions: Conditions, distance: int | None = None
) -> list[TimedRace | Skipped]:
    """In the sheet's order, each with an id of its own. `source` names the file, for messages,
    and `distance` [m] is for races that give none."""
    pages = [
        (table, groups)
        for table in tables
        if (groups := list(groups_of(blocks_of(table.rows) or blocks_of(with_header(table.rows)))))
    ]
    if not pages:
        raise UserError(
            f"{source}: no splits were found. Expected rows under a header such as "
            "'Lane, Name, Lap 1, Lap 2' or 'Lane, Lap, Time', or lines like 'Name 6.95 8.80 8.36'"
        )
    races: list[TimedRace | Skipped] = []
    ids: Counter[str] = Counter()
    for table, groups in pages:
        for group in groups:
            group.heading = f"{table.name} {group.heading}"
            labels = (table.name, *group.labels) if len(pages) > 1 else group.labels
            name = ", ".join(labels)[:LONGEST_ID] or f"Race {len(races) + 1}"
            ids[name] += 1
            name += f" ({ids[name]})" if ids[name] > 1 else ""
            try:
                races.append(race_of(group, name, conditions, distance))
            except Unusable as fault:
                races.append(Skipped(name, str(fault)))
    return races
