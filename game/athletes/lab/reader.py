"""A lab's file as tests: step tests or breath-by-breath exports, one or many."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import numpy as np

from game.athletes.lab.channels import (
    CHANNELS,
    INTENSITIES,
    LABELS,
    PER_KILO,
    Column,
    column_of,
    unit_key,
)
from game.errors import UserError
from game.readers.cells import is_blank, is_summary, numbers_of, says_invented
from game.readers.formats import read_tables
from game.readers.tables import Row, Table

HEADER_WITHIN = 200  # rows
MAX_TESTS = 5000
MEASURED = ("pulse", "lactate", "vo2", "vco2", "ve")
MOST_LITRES = 12  # a minute; a greater flow is in millilitres
_IDLING = re.compile(
    r"(?P<rest>rest|resting|baseline|pre|ruhe)|(?P<recovery>rec(?:overy)?|post|cool.?down)\W*\d*.*",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{1,3}):(\d\d(?:[.,]\d{1,9})?)")
_WITH_UNIT = re.compile(r"([\d.,' ]*\d) ?([^\d.,: ].*)")


@dataclass(frozen=True)
class Recorded:
    """One test as its file has it."""

    id: str
    athlete: str
    date: str  # as written
    rows: np.ndarray  # their numbers in the file
    values: dict[str, np.ndarray]  # [row] by channel, NaN where empty; flows in L/min
    units: dict[str, str]
    idling: np.ndarray  # [row]: "rest", "recovery" or ""
    invented: bool = False
    given: dict[str, float] = field(default_factory=dict)  # bpm: the maximum and the labels

    @property
    def intensity(self) -> str | None:
        """The first channel that changes."""
        return next((k for k in INTENSITIES if k in self.values and _varies(self.values[k])), None)


def _varies(values: np.ndarray) -> bool:
    return bool(np.nanmax(values) > np.nanmin(values))


def read_tests(path: Path) -> list[Recorded]:
    return tests_in(read_tables(path), str(path))


def measured_in(tables: list[Table]) -> set[str]:
    """Which of MEASURED the tests have; none if these are no lab's tables."""
    headers = filter(None, (_header_of(t.rows) or _header_of(_turned(t.rows)) for t in tables))
    return {column.key for row in headers for column in _columns(row).values()} & {*MEASURED}


def tests_in(tables: list[Table], source: str) -> list[Recorded]:
    tests = []
    for table in tables:
        rows = table.rows if _header_of(table.rows) else _turned(table.rows)
        if header := _header_of(rows):
            place = f"{source}, {table.name}" if len(tables) > 1 else source
            tests += _Sheet(rows, header, place).tests(table.name if len(tables) > 1 else "")
    if not tests:
        raise UserError(
            f"{source}: found no test. It needs a row of headings, such as power, heart rate and "
            "lactate, with a row for each stage or breath below it"
        )
    return tests


def _columns(row: Row) -> dict[int, Column]:
    found = {n: column for n, cell in enumerate(row.cells) if (column := column_of(cell))}
    # A cart sets a form beside its table, with labels such as "Test number:".
    return {n: column for n, column in found.items() if not row.cells[n].endswith(":")} or found


def _header_of(rows: list[Row]) -> Row | None:
    def fit(row: Row) -> int:
        keys = {column.key for column in _columns(row).values()}
        return len(keys & {*MEASURED, *INTENSITIES}) if keys & {*MEASURED} else 0

    best = max(rows[:HEADER_WITHIN], key=fit, default=None)
    return best if best and fit(best) >= 2 else None


def _turned(rows: list[Row]) -> list[Row]:
    """For a short table whose stages run across."""
    columns = zip_longest(*(row.cells for row in rows[:30]), fillvalue="")
    return [Row(n, list(cells)) for n, cells in enumerate(columns, 1) if any(cells)]


class _Sheet:
    def __init__(self, rows: list[Row], header: Row, source: str) -> None:
        self.header, self.source, self.invented = header, source, says_invented(rows)
        self.columns = dict(sorted(_columns(header).items(), key=lambda item: item[1].rank))
        below = [row for row in rows if row.number > header.number]
        self.unit_row = below[0] if below and not self._has_numbers(below[0]) else Row(0, [])
        self.rows = [
            row for row in below if self._has_numbers(row) and not is_summary(row.cells[0])
        ]
        self.values: dict[str, np.ndarray] = {}
        self.units: dict[str, str] = {}
        self.texts: dict[str, list[str]] = {}
        self.idling = np.full(len(self.rows), "", object)
        for index, column in self.columns.items():
            self._read(index, column)

    def _has_numbers(self, row: Row) -> bool:
        numeric = (n for n, c in self.columns.items() if c.key in (*MEASURED, *INTENSITIES))
        return any(re.match(r"[+<.,-]?\d(?!/)", row.at(n)) for n in numeric)

    def _read(self, index: int, column: Column) -> None:
        key, cells = column.key, [row.at(index) for row in self.rows]
        if key in ("phase", "time", *INTENSITIES):
            for n, cell in enumerate(cells):
                if idling := _IDLING.fullmatch(cell):
                    self.idling[n], cells[n] = "rest" if idling["rest"] else "recovery", ""
        if not CHANNELS[key].high:
            self.texts.setdefault(key, cells)
        elif key not in self.values or self.units[key] == PER_KILO:
            self._read_numbers(index, column, cells)

    def _read_numbers(self, index: int, column: Column, cells: list[str]) -> None:
        key, channel = column.key, CHANNELS[column.key]
        place = f"{self.source}, column '{self.header.at(index)}'"
        written = column.unit or unit_key(self.unit_row.at(index))
        clocks = {}
        for n, cell in enumerate(cells):
            if key in ("time", "lap", "pace") and (clock := _CLOCK.fullmatch(cell)):
                parts = [float(part.replace(",", ".")) for part in clock.groups("0")]
                clocks[n] = float(np.dot(parts, (3600, 60, 1)))
            elif (both := _WITH_UNIT.fullmatch(cell)) and unit_key(both[2]) in channel.units:
                cells[n], written = both[1], both[2]
        unit, factor = channel.units.get(unit_key(written), channel.usual)

        def impossible(values: np.ndarray) -> np.ndarray:
            top = channel.high
            if key in ("vo2", "vco2") and (values > 0).any():  # litres or millilitres, not both
                top = min(top, 30 * float(np.median(values[values > 0])))
                values = np.where((values > 0) & (values < top / 3000), -1, values)
            return np.asarray((values != 0) & ((values < channel.low) | (values > top)))

        values = factor * numbers_of(
            cells, self.rows, place, lambda values: not impossible(factor * values).any()
        )
        values[list(clocks)] = list(clocks.values())
        unread = np.isnan(values) & np.array([not is_blank(cell) for cell in cells], bool)
        if key == "time" and unread.any():
            return  # such as a time of day; the rows' order will do
        faults = unread | impossible(values)
        if key in MEASURED and faults.sum() < len(cells) / 50 and "lactate" not in key:
            values[faults & ~unread], faults = np.nan, unread  # a cart's stray breaths
        if faults.any():
            n = int(faults.argmax())
            cause = "is not a number" if unread[n] else f"is not possible for {channel.title}"
            raise UserError(f"{place}, row {self.rows[n].number}: '{cells[n]}' {cause}")
        if not (values > 0).any():
            return  # carts write zeros for what was not plugged in
        if written and unit_key(written) not in channel.units and key in ("lactate", *LABELS):
            raise UserError(f"{place}: the unit '{written}' is not known for {channel.title}")
        if key not in ("time", *INTENSITIES):
            values[values == 0] = np.nan
        if key in ("vo2", "vco2") and unit != PER_KILO and np.nanmedian(values) > MOST_LITRES:
            unit, values = (PER_KILO, values) if np.nanmax(values) < 100 else ("", values / 1000)
        self.values[key], self.units[key] = values, unit

    def tests(self, sheet: str) -> list[Recorded]:
        names = [_filled_down(self.texts.get(key, [])) for key in ("athlete", "test", "date")]
        if len(set(names[1])) == len(self.rows) > 1:  # it numbers the rows
            names[1] = []
        groups = defaultdict(list)
        for n, *key in zip_longest(range(len(self.rows)), *names, fillvalue=""):
            groups[tuple(key)].append(n)
        if len(groups) > MAX_TESTS:
            raise UserError(f"{self.source}: past the limit of {MAX_TESTS:,} tests")
        return [self._test(sheet, np.array(rows), *map(str, key)) for key, rows in groups.items()]

    def _test(self, sheet: str, rows: np.ndarray, athlete: str, test: str, day: str) -> Recorded:
        values = {key: all_rows[rows] for key, all_rows in self.values.items()}
        values = {key: own for key, own in values.items() if np.isfinite(own).any()}
        name = " ".join(filter(None, (sheet, athlete, test or day))) or "Test 1"
        given = {key: values.pop(key) for key in ("maximum", *LABELS) if key in values}
        for key, own in given.items():
            if _varies(own):
                raise UserError(f"{self.source}: {name}: its rows differ on {CHANNELS[key].title}")
        numbers = np.array([self.rows[n].number for n in rows])
        known = {key: float(np.nanmax(own)) for key, own in given.items()}
        return Recorded(
            name, athlete, day, numbers, values, self.units, self.idling[rows], self.invented, known
        )


def _filled_down(cells: list[str]) -> list[str]:
    """A name stands once for its rows, as in merged cells, and may differ in case."""
    spellings: dict[str, str] = {}
    filled = [""]
    for cell in cells:
        filled.append(spellings.setdefault(cell.casefold(), cell) if cell else filled[-1])
    return filled[1:]
