"""Reads measured positions: a table of t, x and y, with the axes of our own CSV export."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from game.readers.cells import is_blank, number_values
from game.readers.headings import key_of, vocabulary
from game.readers.sheets.columns import without_unit
from game.readers.sheets.layouts import LONGEST_NAME
from game.readers.source import IGNORE, ColumnUse, Source, UnclearColumns, distinct_headings
from game.readers.tables import Row, Table
from game.readers.units import seconds_in
from game.rink.model import MAX_LANES, MAX_SKATERS
from game.support.errors import UserError

HEADER_WITHIN = 20  # rows
MEANINGS = ("t", "x", "y", "lane", "name", IGNORE)
_METRES_IN = {"": 1.0, "m": 1.0, "cm": 0.01, "mm": 0.001, "ft": 0.3048}


def _metres_in(unit: str) -> float | None:
    return _METRES_IN.get(key_of(unit))


_UNITS = {"t": seconds_in, "x": _metres_in, "y": _metres_in}


@dataclass(frozen=True)
class Trajectory:
    lane: int | None
    name: str
    times: np.ndarray  # s
    places: np.ndarray  # x + iy, in m


@dataclass(frozen=True)
class Positions:
    skaters: list[Trajectory]
    columns: list[ColumnUse]


def positions_in(table: Table, source: Source) -> Positions | None:
    """Returns None if the table is not one of positions."""
    for n, header in enumerate(table.rows[:HEADER_WITHIN]):
        headings = distinct_headings(header.cells)
        found: dict[str | None, tuple[int, str]] = {}
        for column, heading in reversed(list(enumerate(headings))):
            meaning, unit = _meaning(source.meaning_of(heading) or heading)
            found[meaning] = column, unit or _meaning(heading)[1]
        if found.keys() >= _UNITS.keys():
            rows = table.rows[n + 1 :]
            break
    else:
        return None
    used = {column: meaning for meaning, (column, _) in found.items()}
    examples = [" · ".join(row.at(n) for row in rows[:3]) for n in range(len(headings))]
    uses = [ColumnUse(heading, used.get(n), examples[n]) for n, heading in enumerate(headings)]
    unit_row = rows[0] if rows and not _has_digits(rows[0]) else Row(0, [])
    factors = []
    for meaning, factor_of in _UNITS.items():
        column, unit = found[meaning]
        if (factor := factor_of(unit := unit or unit_row.at(column))) is None:
            cause = f"column '{headings[column]}': the unit '{unit}' is not known"
            raise UnclearColumns(
                f"{source.name}: {cause}; positions are in seconds and metres", uses
            )
        factors.append(factor)
    columns = {meaning: column for column, meaning in used.items() if meaning}
    return Positions(_trajectories(rows, columns, np.array(factors), source.name), uses)


def _meaning(heading: str) -> tuple[str | None, str]:
    """Returns the heading's meaning and its unit."""
    text, unit = without_unit(heading)
    key = key_of(text)
    if key[:1] in _UNITS and _UNITS[key[0]](key[1:]):
        return key[0], key[1:] or unit
    meaning = vocabulary("sheet").meaning(text) or ""
    return {"time": "t", "elapsed": "t", "lane": "lane", "name": "name"}.get(meaning), unit


def _has_digits(row: Row) -> bool:
    return any(map(str.isdigit, "".join(row.cells)))


def _trajectories(
    rows: list[Row], columns: dict[str, int], factors: np.ndarray, source: str
) -> list[Trajectory]:
    samples = defaultdict(list)
    names: dict[int | str, str] = {}
    for row in rows:
        cells, place = [row.at(columns[key]) for key in _UNITS], f"{source}, row {row.number}"
        if any(map(is_blank, cells[1:])) or not _has_digits(Row(0, cells)):
            continue  # the skater was out of sight, or the row holds units
        name = row.at(columns.get("name"))[:LONGEST_NAME]
        lane = _number(row.at(columns["lane"]), place) if "lane" in columns else None
        if lane is not None and lane not in range(1, MAX_LANES + 1):
            raise UserError(f"{place}: lane {lane:g} is not one of 1 to {MAX_LANES}")
        skater = int(lane) if lane else name
        samples[skater].append([_number(cell, place) for cell in cells])
        names.setdefault(skater, name)
        if len(names) > MAX_SKATERS:
            raise UserError(f"{place}: a race has at most {MAX_SKATERS} skaters")
    if not samples:
        raise UserError(f"{source}: has a header of positions, but no rows")
    found = []
    for skater in sorted(samples):
        t, x, y = (np.unique(samples[skater], axis=0) * factors).T
        lane = skater if isinstance(skater, int) else None
        found.append(Trajectory(lane, names[skater], t, x + 1j * y))
    return found


def _number(cell: str, place: str) -> float:
    if not (numbers := number_values(cell)):
        raise UserError(f"{place}: '{cell[:40]}' is not a number")
    return numbers[0]  # nothing on a rink runs to thousands
