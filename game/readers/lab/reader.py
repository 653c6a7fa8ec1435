"""Reads a lab's file as one or many tests: step tests or breath-by-breath exports."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from game.readers.cells import says_invented
from game.readers.lab.blocks import Block, blocks_in
from game.readers.lab.channels import CHANNELS, INTENSITIES, LABELS, LEAST_STAGES, MEASURED
from game.readers.lab.form import looks_like_a_name
from game.readers.lab.headings import HeadingLookup
from game.readers.lab.owners import Owner
from game.readers.lab.sheet import LabTable, names_of, varies
from game.readers.source import HEADER_WITHIN, ColumnUse, Source, UnclearColumns
from game.readers.tables import Table
from game.sport.athlete import Athlete
from game.support.errors import UserError

MAX_TESTS = 5000
MOST_LISTED = 5  # cells that one remark lists, and skipped tables that get a remark


@dataclass(frozen=True)
class LabTest:
    """One test as its file has it."""

    id: str
    athlete: str
    date: str  # as written
    rows: np.ndarray  # their numbers in the file
    values: dict[str, np.ndarray]  # [row] by channel, NaN where empty; flows in L/min
    units: dict[str, str]
    rest_phases: np.ndarray  # [row]: "rest", "recovery" or ""
    invented: bool = False
    given: dict[str, float] = field(default_factory=dict)  # bpm: the maximum and the thresholds
    who: Athlete | None = None  # all that the file says of `athlete`
    remarks: tuple[str, ...] = ()  # on how it was read
    perhaps_names: dict[str, str] = field(default_factory=dict)  # cells like names, by heading

    @property
    def intensity(self) -> str | None:
        """The first channel of intensity whose values change."""
        return next((k for k in INTENSITIES if k in self.values and varies(self.values[k])), None)


@dataclass(frozen=True)
class LabReading:
    records: list[LabTest]
    columns: list[ColumnUse]
    remarks: list[str]  # those of all the records, each once


def measured_in(tables: list[Table], lookup: HeadingLookup = lambda _: None) -> set[str]:
    """Returns the MEASURED channels that the tests have; none if these are no lab's tables."""
    tops = (table.rows[: 2 * HEADER_WITHIN] for table in tables)
    blocks = (block for rows in tops for block in blocks_in(rows, lookup))
    return {key for block in blocks if block.understood for key in block.keys} & {*MEASURED}


def read_lab(source: Source) -> LabReading:
    """Raises Unclear where the user could mend it by saying what a column means."""
    found = [(t, LabTable(b)) for t in source.tables for b in blocks_in(t.rows, source.meaning_of)]
    if not any(sheet.block.rows for _, sheet in found):
        raise UserError(
            f"{source.name}: found no test. It needs a row of headings, such as power, heart rate "
            "and lactate, with a row for each stage or breath below it"
        )
    best = max(_likelihood(sheet.block) for _, sheet in found)
    records: list[LabTest] = []
    passed = []
    invented = {id(table): says_invented(table.rows) for table in source.tables}
    for table, sheet in found:
        name = table.name if len(source.tables) > 1 else ""
        if _likelihood(sheet.block) < best and not _has_unknown_meaning(sheet):
            passed.append(_skip_table(sheet, name))
            continue
        try:
            sheet.read()
            if len(records) + len(sheet.tests) > MAX_TESTS:
                raise UserError(f"past the limit of {MAX_TESTS:,} tests")
            records += [_test(sheet, name, owner, invented[id(table)]) for owner in sheet.tests]
        except UserError as error:
            place = f"{source.name}, {name}" if name else source.name
            joint = ", " if str(error).startswith("column ") else ": "
            raise UnclearColumns(f"{place}{joint}{error}", _uses(found)) from None
    for n, name in enumerate(_distinct_ids(records)):
        remarks = *records[n].remarks, *passed[:MOST_LISTED]
        records[n] = replace(records[n], id=name, remarks=remarks)
    unique = dict.fromkeys(remark for record in records for remark in record.remarks)
    return LabReading(records, _uses(found), list(unique))


def _likelihood(block: Block) -> tuple[bool, bool, bool]:
    """Rates a table. Only those with the best rating are tests; others are summaries and so on."""
    return len(block.rows) >= LEAST_STAGES, block.understood, bool(block.rows)


def _has_unknown_meaning(sheet: LabTable) -> bool:
    """Whether the user gave a column an unknown meaning, which is an error in any table."""
    return any(column.meaning.from_user and column.meaning.unknown for column in sheet.columns)


def _skip_table(sheet: LabTable, name: str) -> str:
    for column in sheet.columns:
        column.used = False
    place = f"at row {max(sheet.block.number, 1)}" + (f" of {name}" if name else "")
    if sheet.block.understood:
        return f"The table {place} was not read, since it is too short"
    return (
        f"The table {place} was not read, since its headings are not understood: "
        f"{names_of(sheet.columns)}. If it is a test, say what they mean with --column"
    )


def _uses(found: list[tuple[Table, LabTable]]) -> list[ColumnUse]:
    uses: dict[str, ColumnUse] = {}
    for _, sheet in found:
        for column in sheet.columns:
            if column.heading not in uses or (column.used and not uses[column.heading].meaning):
                uses[column.heading] = column.use
    return list(uses.values())


def _test(sheet: LabTable, table: str, owner: Owner, invented: bool) -> LabTest:
    rows, who = sheet.tests[owner], owner.who
    values = {key: numbers.values[rows] for key, numbers in sheet.numbers.items()}
    values = {key: array for key, array in values.items() if np.isfinite(array).any()}
    athlete = who.name if who else ""
    name = " ".join(filter(None, (table, athlete, owner.test or owner.date))) or "Test 1"
    given = {key: values.pop(key) for key in ("maximum", *LABELS) if key in values}
    for key, array in given.items():
        if varies(array):
            column = sheet.numbers[key].column
            raise UserError(
                f"column '{column.heading}': the rows of {name} differ on {CHANNELS[key].title}. "
                f"If it means something else, say so as in {column.option('ignore')}"
            )
    unused = (c for c in sheet.columns if not (c.used or c.meaning.from_user or c.meaning.key))
    firsts = {column.heading: column.cells[rows[0]] for column in unused}
    return LabTest(
        id=name,
        athlete=athlete,
        date=owner.date,
        rows=np.array([sheet.block.rows[n].number for n in rows]),
        values=values,
        units={key: numbers.unit for key, numbers in sheet.numbers.items()},
        rest_phases=sheet.rest_phases[rows],
        invented=invented,
        given={key: float(np.nanmax(array)) for key, array in given.items()},
        who=who,
        remarks=(*sheet.remarks, *_meter_code_remarks(sheet, rows)),
        perhaps_names={h: cell for h, cell in firsts.items() if looks_like_a_name(cell)},
    )


def _meter_code_remarks(sheet: LabTable, rows: np.ndarray) -> list[str]:
    remarks = []
    for numbers in sheet.numbers.values():
        column, coded = numbers.column, np.intersect1d(numbers.codes, rows).astype(int)
        cells = [f"'{column.cells[n]}' in row {sheet.block.rows[n].number}" for n in coded]
        if len(cells) > MOST_LISTED:
            cells[MOST_LISTED:] = [f"and {len(cells) - MOST_LISTED} more"]
        if cells:
            remarks.append(f"Left out of '{column.heading}', as no reading: {', '.join(cells)}")
    return remarks


def _distinct_ids(records: list[LabTest]) -> list[str]:
    """Extends repeated ids, so that --test can choose between namesakes or between tables."""
    ids = [record.id for record in records]
    for details in zip(*map(_details, records), strict=True):
        counts = Counter(ids)
        pairs = zip(ids, details, strict=True)
        ids = [f"{name} {detail}".strip() if counts[name] > 1 else name for name, detail in pairs]
    return ids


def _details(record: LabTest) -> tuple[str, str, str]:
    about = record.who.label.removeprefix(record.who.name).strip() if record.who else ""
    return about, "" if record.date in record.id else record.date, f"from row {record.rows[0]}"
