"""Reads a transponder system's passings: a row with the time of day for each crossing."""

import itertools
import re
from collections import defaultdict

from game.readers.cells import is_blank
from game.readers.dates import date_in
from game.readers.headings import vocabulary
from game.readers.sheets.columns import NAMES, columns_of, without_unit
from game.readers.source import IGNORE, ColumnUse, Source
from game.readers.tables import Row, Table
from game.readers.training.columns import for_races, training_meanings
from game.readers.training.efforts import Effort, between_rests
from game.sport.splits import SHORTEST_LAP
from game.support.errors import UserError

HEADER_WITHIN = 30  # rows
_TIME_OF_DAY = re.compile(
    r"(?<![\d:.])(\d\d?):(\d\d):(\d\d(?:[.,]\d+)?) ?([ap]m)?(?:z|[+-]\d\d:?\d\d)?$", re.IGNORECASE
)


def _seconds_of_day(cell: str) -> float | None:
    if not (found := _TIME_OF_DAY.search(cell)):
        return None
    hours = int(found[1]) % 12 + 12 * (found[4][0] in "pP") if found[4] else int(found[1])
    return 3600 * hours + 60 * int(found[2]) + float(found[3].replace(",", "."))


def _clock_column(header: Row, rows: list[Row], meanings: dict[int, str]) -> int | None:
    """Finds the column of passings. Under another heading, a time within an hour of midnight is
    taken for a stopwatch's, and one that is the same in most rows for the hour of the session."""
    for n, heading in sorted(
        enumerate(header.cells), key=lambda p: meanings.get(p[0]) != "passing"
    ):
        times = [time for row in rows if (time := _seconds_of_day(row.at(n))) is not None]
        named = meanings.get(n) == "passing"
        likely = vocabulary("sheet").meaning(without_unit(heading)[0]) in ("time", "date", None)
        if 2 * len({*times}) > len(rows) and (named or (likely and min(times) >= 3600)):
            return n
    return None


def passings_in(table: Table, source: Source) -> tuple[list[Effort], list[ColumnUse]] | None:
    """Returns None unless the table has passings."""
    for at, header in enumerate(table.rows[:HEADER_WITHIN]):
        columns, rows = columns_of(header.cells, for_races(source)), table.rows[at + 1 :]
        meanings = columns.meanings | training_meanings(columns.headings, source)
        if columns.runs or not {*meanings.values()} & {*NAMES, "transponder", "helmet"}:
            continue
        if (clock := _clock_column(header, rows[:HEADER_WITHIN], meanings)) is None:
            continue
        used = (*NAMES, "transponder", "helmet", "date", "set", "club", "id")
        columns.meanings = {n: m if m in used else IGNORE for n, m in meanings.items()}
        columns.meanings[clock] = "passing"
        title = " · ".join(" ".join(row.cells) for row in table.rows[:at])
        rows = [row for row in rows if row.cells != header.cells and not is_blank(row.at(clock))]
        return _efforts(rows, columns.meanings, clock, title, source.name), columns.uses(rows)
    return None


def _efforts(
    rows: list[Row], meanings: dict[int, str], clock: int, title: str, source: str
) -> list[Effort]:
    passings: dict[tuple[tuple[str, str], ...], list[tuple[float, int]]] = defaultdict(list)
    for row in rows:
        if (time := _seconds_of_day(cell := row.at(clock))) is None:
            raise UserError(f"{source}, row {row.number}: '{cell[:40]}' is not a time of day")
        about = {m: row.at(n) for n, m in meanings.items() if n != clock and m != IGNORE}
        if day := date_in(_TIME_OF_DAY.sub("", cell).rstrip("T ")):
            about["date"] = day.written
        passings[tuple(about.items())].append((time, row.number))
    efforts = []
    for key, crossings in passings.items():
        about, times = dict(key), list[float]()
        for time, _ in sorted(crossings):
            if not times or time - times[-1] >= SHORTEST_LAP:  # A chip on each ankle passes twice.
                times.append(time)
        name = " ".join(filter(None, map(about.get, ("first name", "name", "last name"))))
        number = about.get("transponder") or about.get("helmet")
        name = name or (f"No. {number}" if number else "")
        laps = tuple(later - earlier for earlier, later in itertools.pairwise(times))
        about["start"] = "flying"  # The first passing starts the clock.
        efforts += [Effort(crossings[0][1], name, own, about, title) for own in between_rests(laps)]
    return efforts
