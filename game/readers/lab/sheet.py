"""Reads one table of a lab's file: which column gives each channel, and which rows each test."""

from collections import defaultdict

import numpy as np

from game.readers.headings import vocabulary
from game.readers.lab.blocks import Block
from game.readers.lab.channels import (
    CHANNELS,
    INTENSITIES,
    KEYS,
    MEASURED,
    MOST_STAGES,
    are_enough,
    role_of,
)
from game.readers.lab.columns import Column, Numbers, UnknownUnit, numbers_in
from game.readers.lab.headings import Heading
from game.readers.lab.owners import Owner, owners_of
from game.readers.lab.unused_columns import (
    check_unused,
    looks_like,
    may_be_intensity,
    plain_numbers,
    separates_tests,
    unclear_column,
    unused_remark,
)
from game.readers.lab.words import phase_of
from game.support.errors import UserError

TOLERANCE = 0.01  # share by which two columns of one channel may differ, as by rounding


class LabTable:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.columns: list[Column] = []
        for n, heading in block.headings.items():
            cells, meaning = [row.at(n) for row in block.rows], block.meanings[n]
            if any(cells) or heading != f"column {n + 1}":
                unit = block.units.at(n)
                self.columns.append(Column(heading, meaning, cells, unit, used=meaning.sure))
        self.numbers: dict[str, Numbers] = {}  # by channel
        self.rest_phases = np.full(len(block.rows), "", object)  # [row]: "rest", "recovery" or ""
        self.tests: dict[Owner, np.ndarray] = {}  # each one's rows, from 0
        self.remarks: list[str] = []

    def read(self) -> None:
        """Raises UserError, to which the caller adds the file's name."""
        for column in self.columns:
            if column.meaning.from_user and column.meaning.unknown:
                raise UserError(
                    f"column '{column.heading}': the meaning '{column.meaning.unknown}' is not "
                    f"known; --column takes {', '.join(KEYS)} or ignore"
                )
        self._read_numbers([column for column in self.columns if column.used])
        self._read_qualified()
        self._check_enough()
        self._group()
        self._read_phases()
        self._check_unused()

    def _read_numbers(self, columns: list[Column]) -> None:
        found: dict[str, list[Numbers]] = defaultdict(list)
        unknown: list[tuple[Column, UnknownUnit]] = []
        from_the_user = {role_of(c.meaning.key) for c in columns if c.meaning.from_user}
        for column in columns:
            if not column.meaning.key or not CHANNELS[column.meaning.key].high:
                continue
            numbers = None
            try:
                if column.meaning.from_user or role_of(column.meaning.key) not in from_the_user:
                    numbers = numbers_in(column, self.block.rows)
            except UnknownUnit as fault:
                unknown.append((column, fault))
            column.used = numbers is not None
            if numbers:
                found[numbers.key].append(numbers)
        for key, several in found.items():
            self.numbers[key] = _choose_column(several)
            self.remarks += self.numbers[key].remarks
        for column, error in unknown:
            has_another = role_of(column.meaning.key) in map(role_of, self.numbers)
            if column.meaning.from_user or not has_another:
                raise error
            self.remarks.append(
                f"The column '{column.heading}' was not used, since its unit is not known"
            )

    def _read_qualified(self) -> None:
        """Uses a heading with unknown words beside the channel's name, if its cells look right."""
        for key in ("pulse", "lactate"):
            named = [column for column in self.columns if column.meaning.key == key]
            if key in self.numbers or any("/" in c.heading and not c.meaning.unit for c in named):
                continue
            fitting = [c for c in named if looks_like(key, plain_numbers(c), self._stages())]
            self._read_numbers(fitting)
            title = CHANNELS[key].title
            used = (column.heading for column in fitting if column.used)
            self.remarks += [f"The column '{heading}' is taken for {title}" for heading in used]

    def _leading(self) -> np.ndarray | None:
        """Returns values that rise with the workload, from the first channel that changes."""
        for key in (*INTENSITIES, *MEASURED):
            values = self.numbers[key].values if key in self.numbers else None
            if values is not None and varies(values):
                return -np.where(values > 0, values, np.nan) if key in ("lap", "pace") else values
        return None

    def _stages(self) -> np.ndarray:
        leading = self._leading()
        return np.arange(len(self.rest_phases), dtype=float) if leading is None else leading

    def _check_enough(self) -> None:
        named = {column.meaning.key for column in self.columns if column.meaning.sure}
        if not are_enough((named | self.numbers.keys()) & {*MEASURED, *INTENSITIES}):
            unknown = [column for column in self.columns if not column.used] or self.columns
            raise UserError(
                "found no test. It needs columns such as power, heart rate and lactate, with a row "
                f"for each stage or breath. Say what {names_of(unknown)} hold, as in "
                f"{unknown[0].option('power')}"
            )

    def _group(self) -> None:
        texts: dict[str, list[str]] = {}
        rank = vocabulary("lab").rank
        ranked = sorted(self.columns, key=lambda c: (not c.meaning.from_user, rank(c.heading)))
        for column in ranked:
            key = column.meaning.key
            if key and key != "phase" and not CHANNELS[key].high:
                column.used = key not in texts and any(column.cells)
                if column.used:
                    texts[key] = column.cells
        groups = defaultdict(list)
        for n, owner in enumerate(owners_of(texts, self.block.facts, len(self.rest_phases))):
            groups[owner].append(n)
        self.tests = {owner: np.array(rows) for owner, rows in groups.items()}
        leading = self._leading()
        for column in self.columns:
            if leading is None or column.used or column.meaning.other:
                continue
            if any(separates_tests(column, rows, leading) for rows in self.tests.values()):
                raise unclear_column(
                    column, "test", "it seems to tell several tests or athletes apart"
                )

    def _read_phases(self) -> None:
        """Marks the rows of rest and recovery, which a column under any heading may name."""
        for column in self.columns:
            key, distinct = column.meaning.key, set(column.cells)
            unknown = not key and not column.meaning.from_user and len(distinct) <= MOST_STAGES
            if not (unknown or (column.used and key in ("phase", "time", *INTENSITIES))):
                continue
            phases = {cell: phase_of(cell) for cell in distinct}
            if unknown:  # only whole cells count, since a note may mention rest too
                known = vocabulary("phase")
                phases = {cell: known.meaning(cell.rstrip("0123456789")) for cell in distinct}
            idle = np.array([phases[cell] in ("rest", "recovery") for cell in column.cells], bool)
            if unknown and (column.meaning.other or idle.all() or not idle.any()):
                continue
            if unknown:
                column.meaning, column.used = Heading("phase"), True
            self.rest_phases[idle] = [phases[cell] for cell in np.array(column.cells, object)[idle]]

    def _check_unused(self) -> None:
        stages = self._stages()
        pulse = self.numbers["pulse"].values if "pulse" in self.numbers else np.zeros(1)
        present = {key for key in self.numbers if key not in INTENSITIES}
        if any(varies(each.values) for key, each in self.numbers.items() if key in INTENSITIES):
            present.add("load")
        for column in self.columns:
            if not column.used:
                if remark := check_unused(column, present, stages, np.nan_to_num(pulse).max()):
                    self.remarks.append(remark)
            elif "load" not in present and len(stages) <= MOST_STAGES and may_be_intensity(column):
                self.remarks.append(unused_remark(column, "load"))
        # A form's maximum is often only predicted from the age, or is the test's last pulse.
        if "maximum" not in present and (maximum := self.block.facts.get("maximum", "0")) != "0":
            self.remarks.append(
                f"The form's maximum pulse, {maximum}, is used only if given with --max-heart-rate"
            )


def names_of(columns: list[Column]) -> str:
    names = ", ".join(f"'{column.heading}'" for column in columns[:12])
    return f"{names} and {len(columns) - 12} more" if len(columns) > 12 else names


def varies(values: np.ndarray) -> bool:
    known = values[np.isfinite(values)]
    return len(known) > 1 and bool(np.ptp(known))


def _choose_column(several: list[Numbers]) -> Numbers:
    """Picks one of the columns for a channel, preferring absolute values to those by the kilo."""
    key = several[0].key
    fit = [each for each in several if "/kg" not in each.unit] or several
    if key in INTENSITIES:
        fit = [each for each in fit if varies(each.values)] or fit
    best = max(fit, key=lambda each: np.isfinite(each.values).sum())
    if key != "time" and not all(_agree(each, best) for each in fit):
        channel, columns = CHANNELS[key], [each.column for each in fit]
        others = " ".join(c.option("ignore") for c in columns[1:] if c.meaning.from_user)
        raise UserError(
            f"the columns {names_of(columns)} each hold {channel.title}, and they differ. Say "
            f"which to use, as in {others or columns[0].option(channel.meaning)}"
        )
    for each in several:
        each.column.used = each is best
    return best


def _agree(one: Numbers, best: Numbers) -> bool:
    """Whether they agree wherever `one` has a value. Speeds in two units need only one ratio."""
    known = one.values > 0
    values, other = one.values[known], best.values[known]
    if not (other > 0).all():
        return False
    if one.unit != best.unit and one.key in INTENSITIES and len(values):
        values = values * np.median(other / values)
    rounding = {"speed": 0.1, "lactate": 0.05}.get(one.key, 0.0)
    return bool(np.allclose(values, other, TOLERANCE, rounding))
