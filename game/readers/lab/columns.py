"""Reads one column of a lab's table as numbers in our units."""

import re
from dataclasses import dataclass, field

import numpy as np

from game.readers.cells import is_blank, number_values, numbers_of
from game.readers.lab.channels import CHANNELS, INTENSITIES, MEASURED, PER_KILO, role_of
from game.readers.lab.headings import Heading, heading_of
from game.readers.lab.units import LITRES, Unit, names_distance, unit_of
from game.readers.lab.words import is_meter_code, phase_of
from game.readers.source import ColumnUse
from game.readers.tables import Row
from game.readers.times import clock_of
from game.support.errors import UserError

MOST_LITRES = 12  # L/min; a greater number must be in millilitres
MOST_MINUTES = 30  # a pace above this must be in seconds
OUTLIER_SHARE = 0.02  # impossible values are dropped if they are under this share of the rows
USUAL_WATTS = (30, 700)  # the range of a test's highest power
_WITH_UNIT = re.compile(r"([\d.,:' ]*?\d)(?: 1(?=/)| ?)([^\d.,:'\" ].*)")


class UnknownUnit(UserError):
    pass


@dataclass
class Column:
    heading: str
    meaning: Heading
    cells: list[str]
    under: str = ""  # its cell in the row of units
    used: bool = False

    @property
    def unit_under(self) -> str:
        """The unit in the row below, which may instead repeat the headings in another language."""
        key, again = self.meaning.key, heading_of(self.under)
        if is_blank(self.under) or not self.under.strip("-()[] "):
            return ""
        repeats = key and again.sure and role_of(again.key) == role_of(key)
        return again.unit if key and repeats and not unit_of(key, self.under) else self.under

    @property
    def written_unit(self) -> str:
        return self.meaning.unit or self.unit_under

    @property
    def use(self) -> ColumnUse:
        key = self.meaning.key if self.used else None
        example = [cell for cell in dict.fromkeys(self.cells[:200]) if cell][:3]
        return ColumnUse(self.heading, key and CHANNELS[key].meaning, ", ".join(example)[:60])

    def option(self, meaning: str) -> str:
        """Returns the command-line option that gives this column that meaning."""
        return f'--column "{self.heading}={meaning}"'


@dataclass
class Numbers:
    column: Column
    key: str
    unit: str
    values: np.ndarray  # [row], NaN where empty
    remarks: list[str] = field(default_factory=list)
    codes: list[int] = field(default_factory=list)  # rows, from 0, with a meter's code such as Lo


def numbers_in(column: Column, rows: list[Row]) -> Numbers | None:
    """Returns None if the column holds nothing to use. The caller adds the file to an error."""
    key = column.meaning.key
    assert key
    cells = list(column.cells)
    if key in ("time", *INTENSITIES):
        phases = {cell for cell in set(cells) if not number_values(cell) and phase_of(cell)}
        cells = ["" if cell in phases else cell for cell in cells]
    words = {cell for cell in set(cells) if not number_values(cell) and not is_blank(cell)}
    coded = set(filter(is_meter_code, words)) if key in MEASURED else set()
    codes = [n for n, cell in enumerate(cells) if cell in coded]
    cells = ["" if cell in coded else cell for cell in cells]
    if all(is_blank(cell) or number_values(cell)[:1] == (0,) for cell in set(cells)):
        # Carts write zeros for what was not plugged in.
        return Numbers(column, key, "", np.full(len(cells), np.nan), codes=codes) if codes else None
    bare, units = _units_of(column, key, cells, words - coded)
    cells, unit, in_cells = bare, units[0], bare != cells
    values = _convert(column, cells, units, rows)
    unread = np.isnan(values) & np.array([not is_blank(cell) for cell in cells], bool)
    faults = unread | _impossible(values, unit)
    if unit.key == "time" and faults.any():
        return None  # such as a time of day; the rows' order will do
    if key in MEASURED and key != "lactate" and faults.sum() < OUTLIER_SHARE * len(cells):
        values[faults & ~unread], faults = np.nan, unread
    if faults.any():
        raise _fault(column, rows, faults, unread, unit)
    if not (values > 0).any():
        return None
    if unit.key not in ("time", *INTENSITIES):
        values[values == 0] = np.nan
    shown = unit.shown
    if key in ("vo2", "vco2") and not shown and np.nanmedian(values) > MOST_LITRES:
        shown, values = (PER_KILO, values) if np.nanmax(values) < 100 else (LITRES, values / 1000)
    remarks = _unit_remarks(column, unit, values) if not in_cells else []
    # Rounded, so that a converted value is not a hair beside a limit.
    return Numbers(column, unit.key, shown, values.round(9), remarks, codes)


def _known_unit(column: Column, key: str, written: str) -> Unit:
    if unit := unit_of(key, written):
        return unit
    channel = CHANNELS[key]
    option = column.option(f"{channel.meaning} ({channel.unit})")
    raise UnknownUnit(
        f"column '{column.heading}': the unit '{written}' is not known for {channel.title}. "
        f"Convert the column, or give its unit as in {option}, or leave it out with "
        f"{column.option('ignore')}"
    )


def _units_of(
    column: Column, key: str, cells: list[str], words: set[str]
) -> tuple[list[str], list[Unit]]:
    """Returns the cells without their units, and the unit of each."""
    unit = _known_unit(column, key, column.written_unit)
    under = column.unit_under
    if under and not column.meaning.from_user and "/kg" not in unit.shown:
        joined = unit_of(key, f"{column.meaning.unit} {under}")
        if not joined and _known_unit(column, key, under)[:3] != unit[:3]:
            raise UserError(
                f"column '{column.heading}': the row below gives another unit, '{under}'. If that "
                f"is right, add {column.option(f'{CHANNELS[key].meaning} ({under})')}"
            )
        unit = joined or unit
    with_unit = {
        cell: (both[1], found)
        for cell in dict.fromkeys(cells)
        if cell in words and (both := _WITH_UNIT.fullmatch(cell)) and clock_of(cell) is None
        if (found := unit_of(key, both[2]))
    }
    distinct = {found for _, found in with_unit.values()}
    if len(distinct) == 1 and not column.written_unit:  # a unit in one cell holds for all
        (unit,) = distinct
    pairs = [with_unit.get(cell, (cell, unit)) for cell in cells]
    shown = {each.shown for cell, each in pairs if not is_blank(cell)}
    if len(shown) > 1:
        raise UserError(f"column '{column.heading}': its cells are in several units; use one")
    first = next(each for cell, each in pairs if not is_blank(cell))
    return [cell for cell, _ in pairs], [first if is_blank(c) else each for c, each in pairs]


def _convert(column: Column, cells: list[str], units: list[Unit], rows: list[Row]) -> np.ndarray:
    unit, factors = units[0], np.array([each.factor or each.clock for each in units], float)

    def possible(numbers: np.ndarray) -> bool:
        return not _impossible(factors * numbers, unit).any()

    numbers = numbers_of(cells, rows, f"column '{column.heading}'", possible)
    if unit.key == "pace" and (numbers > 0).any():
        given = numbers[numbers > 0]
        if unit.factor is None and given.max() < MOST_MINUTES:
            factors *= 60
        hundredths = (given % 1 * 100).round()
        clocklike = hundredths.max() < 60 and not np.isin(hundredths, (0, 25, 50)).all()
        if unit.doubtful and given.max() < MOST_MINUTES and clocklike:
            option = column.option(f"pace (decimal min/{1000 / (unit.clock or 1):.0f} m)")
            raise UserError(
                f"column '{column.heading}': these could be minutes and seconds, or decimal "
                f"minutes. Write 4.30 as 4:30, or add {option}"
            )
    values = factors * numbers
    for n, (cell, each) in enumerate(zip(cells, units, strict=True)):
        if each.clock and np.isnan(values[n]) and (seconds := clock_of(cell)) is not None:
            values[n] = each.clock * seconds
    return np.asarray(values)


def _impossible(values: np.ndarray, unit: Unit) -> np.ndarray:
    """Marks the values that lie outside the channel's range. Zero counts as no value."""
    channel = CHANNELS[unit.key]
    low, high = channel.low, channel.high
    if unit.key in ("vo2", "vco2") and (values > 0).any():  # litres or millilitres, not both
        high = min(high, 30 * float(np.median(values[values > 0])))
        high = min(high, {LITRES: MOST_LITRES, PER_KILO: 150}.get(unit.shown, high))
        low = max(low, high / 3000)
    return np.asarray((values != 0) & ((values < low) | (values > high)))


def _fault(
    column: Column, rows: list[Row], faults: np.ndarray, unread: np.ndarray, unit: Unit
) -> UserError:
    n, channel = int(faults.argmax()), CHANNELS[unit.key]
    cause = f"is not possible for {channel.title}"
    if unread[n]:
        both = _WITH_UNIT.fullmatch(column.cells[n])
        cause = f"has the unit '{both[2]}', which is not known" if both else "is not a number"
    message = f"column '{column.heading}', row {rows[n].number}: '{column.cells[n]}' {cause}"
    if faults.sum() > 1:
        message += f". If it means something else, say so with {column.option('MEANING (UNIT)')}"
    return UserError(message)


def _unit_remarks(column: Column, unit: Unit, values: np.ndarray) -> list[str]:
    """Returns a remark if no unit is written, and the usual one may well be wrong."""
    if unit.key == "pace" and not any(map(names_distance, (column.written_unit, column.under))):
        usual, other = "by the km", "pace (min/mile)"
    elif unit.key == "power" and not column.written_unit and unit.shown == "W":
        if USUAL_WATTS[0] <= np.nanmax(values) <= USUAL_WATTS[1]:
            return []
        usual, other = "in W", "power (W/kg)"
    else:
        return []
    option = column.option(other)
    return [f"The column '{column.heading}' is taken to be {usual}; if not, say so as in {option}"]
