"""Finds the tables in a lab's worksheet: each one's header, units, rows and form of details."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain

from game.readers.blocks import MOST_TRANSPOSED, row_groups, transposed
from game.readers.cells import is_blank, is_summary
from game.readers.headings import vocabulary
from game.readers.lab.channels import CHANNELS, INTENSITIES, LEAST_STAGES, MEASURED, are_enough
from game.readers.lab.form import FORM_WITHIN, facts_in, form_columns
from game.readers.lab.headings import Heading, HeadingLookup, heading_of, meaning_of
from game.readers.lab.units import is_unit
from game.readers.lab.words import is_meter_code, phase_of
from game.readers.source import HEADER_WITHIN, distinct_headings
from game.readers.tables import Row

STAGE_CHANNELS = (*MEASURED, *INTENSITIES)  # the channels that change from stage to stage
_NUMBER = re.compile(r"[+<>.,-]?\d(?!/)")


@dataclass
class Block:
    header: Row
    headings: dict[int, str]  # by column, without those of a form
    meanings: dict[int, Heading]
    units: Row = field(default_factory=lambda: Row(0, []))
    rows: list[Row] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # the athlete's details, from the form

    @property
    def number(self) -> int:
        return self.header.number

    def repeats(self, row: Row) -> bool:
        return row.cells in (self.header.cells, self.units.cells)

    def staged_cells(self, row: Row) -> list[str]:
        """Returns the row's filled cells in the columns that change from stage to stage."""
        return [cell for column in self._staged if not is_blank(cell := row.at(column))]

    @cached_property
    def _staged(self) -> list[int]:
        staged = [n for n, meaning in self.meanings.items() if meaning.key in STAGE_CHANNELS]
        return staged if self.understood else [*self.headings]

    @property
    def keys(self) -> set[str]:
        return {meaning.key for meaning in self.meanings.values() if meaning.key in STAGE_CHANNELS}

    @cached_property
    def understood(self) -> bool:
        return are_enough(self.keys)


def blocks_in(rows: list[Row], lookup: HeadingLookup) -> list[Block]:
    """Returns all tables, even those whose header is not understood, so that none is missed."""
    blocks = _blocks(rows, lookup)
    if any(block.understood for block in blocks):
        return blocks
    across = _blocks(transposed(rows), lookup)
    return across if _runs_across(rows) or any(block.understood for block in across) else blocks


def _blocks(rows: list[Row], lookup: HeadingLookup) -> list[Block]:
    blocks: list[Block] = []
    for run in row_groups(rows, _LabTables(rows, lookup)):
        if not blocks or blocks[-1] is not run.header:
            blocks.append(run.header)
        block = run.header
        under = [row for row in run.above if row.number > block.number and not block.repeats(row)]
        block.rows += [*(_with_names(row, under, block) for row in run.rows[:1]), *run.rows[1:]]
    return [block for block in blocks if block.rows] or blocks[:1]


def _runs_across(rows: list[Row]) -> bool:
    """Whether each row begins with its heading, and none is a row of headings."""
    short = len(rows) <= MOST_TRANSPOSED
    return short and not any(_NUMBER.match(row.at(0)) or _is_only_words(row) for row in rows)


def _numbers_in(row: Row) -> int:
    return sum(bool(_NUMBER.match(cell)) for cell in row.cells)


def _is_only_words(row: Row) -> bool:
    words = [cell for cell in row.cells if not is_blank(cell) and not _NUMBER.match(cell)]
    return len(words) >= 2 and not _numbers_in(row) and not row.at(0).endswith(":")


def _is_units(row: Row) -> bool:
    """Whether the row has a unit, and none of its other cells names a channel."""
    filled = [cell for cell in row.cells if not is_blank(cell)]
    others = [cell for cell in filled if not is_unit(cell)]
    names_one = any(heading_of(cell).key in STAGE_CHANNELS for cell in others)
    return len(others) < len(filled) and not names_one


def _is_over_units(row: Row, under: Row) -> bool:
    if not _is_only_words(row) or len(row.cells) < len(under.cells):
        return False
    upper, lower = (any(map(_names_a_channel, each.cells)) for each in (row, under))
    looks = upper or not all(under.cells) or any("/" in cell for cell in under.cells)
    return _is_units(under) or (looks and not lower)


def _names_a_channel(cell: str) -> bool:
    return (heading := heading_of(cell)).sure and heading.key in STAGE_CHANNELS


class _LabTables:
    """What the headers and the rows of a lab's tables look like."""

    def __init__(self, rows: list[Row], lookup: HeadingLookup) -> None:
        self.rows = rows
        self.meaning = cache(lambda heading: meaning_of(heading, lookup))
        self.first = self._first_header()
        self.unused: list[Row] = []  # the last header, if it had no values: it may be a form

    def header_at(
        self, at: int, current: Block | None, above: list[Row]
    ) -> tuple[Block, int] | None:
        row = self.rows[at]
        if current is None:
            begins = self.first is not None and at == max(self.first, 0)
            return self._block(-1 if self.first == -1 else at, above) if begins else None
        if self.holds_values(row, current):
            self.unused = []
            return None
        if row.cells == current.header.cells and not facts_in(above):  # on a new page
            return current, 1
        if row.cells == current.units.cells:
            return None
        heads = self._fit(row) or self._is_header(at, current.staged_cells(row))
        return self._block(at, above) if heads else None

    def holds_values(self, row: Row, header: Block) -> bool:
        cells = header.staged_cells(row)
        if any(map(_NUMBER.match, cells)):
            return header.understood or not self._fit(row)
        coded = [is_meter_code(cell) for cell in cells if not phase_of(cell)]
        return header.understood and any(coded) and all(coded)

    def sums_up(self, row: Row, header: Block) -> bool:
        first = row.at(0)
        of_a_phase = first.isalpha() and vocabulary("phase").meaning(first) == "summary"
        return of_a_phase or is_summary(first)

    def _fit(self, row: Row) -> int:
        """Counts the channels that the row names, or returns 0 if they are too few for a test."""
        cells = [cell for cell in row.cells if cell and not _NUMBER.match(cell)]
        keys = {self.meaning(cell).key for cell in cells} & {*STAGE_CHANNELS}
        return len(keys) if are_enough(keys) else 0

    def _first_header(self) -> int | None:
        """Returns the index of the first row that names channels, or that stands over rows of
        numbers. It is -1 for numbers with no header."""
        top = self.rows[:HEADER_WITHIN]
        starts = (at for at in range(len(top)) if self._is_first_header(at))
        bare = (at for at in range(-1, len(top)) if self._numbers_follow(at, 1))
        at = next(chain(starts, bare), None)
        if at is None or at < 1:
            return at
        return at - 1 if _is_over_units(self.rows[at - 1], self.rows[at]) else at

    def _is_first_header(self, at: int) -> bool:
        row = self.rows[at]
        return bool(self._fit(row)) or (_is_only_words(row) and self._numbers_follow(at))

    def _numbers_follow(self, at: int, least: int = LEAST_STAGES) -> bool:
        rows = self.rows[at + 1 : at + 1 + least]
        return len(rows) == least and all(_numbers_in(row) >= 2 for row in rows)

    def _block(self, at: int, above: list[Row]) -> tuple[Block, int]:
        """Returns the block whose header is row `at`, and how many rows that header takes."""
        header, above = self.rows[at] if at >= 0 else Row(0, []), [*self.unused, *above]
        top = self.rows[at + 1 : at + 1 + FORM_WITHIN]
        form = form_columns(header, top)
        width = max((len(row.cells) for row in top if _numbers_in(row) >= 2), default=0)
        names = enumerate(distinct_headings(header.cells, width))
        headings = {n: heading for n, heading in names if n not in form}
        block = Block(header, headings, {n: self.meaning(h) for n, h in headings.items()})
        in_form = [n if n in form else None for n in range(max(form, default=-1) + 1)]
        beside = [Row(row.number, [*map(row.at, in_form)]) for row in (header, *top) if form]
        inline = Row(0, [cell for cell in header.cells if ": " in cell])
        block.facts = facts_in([*above[-HEADER_WITHIN:], inline, *beside])
        self.unused, height = [*above[-HEADER_WITHIN:], header], int(at >= 0)
        for n, row in enumerate(top[:2], 2):
            if self.holds_values(row, block):
                break
            if row.cells != header.cells and self._are_units(row, header, block):
                block.units, height = row, n
            elif self._fit(row):
                break
        return block, height

    def _are_units(self, row: Row, header: Row, block: Block) -> bool:
        numeric = (n for n, h in block.meanings.items() if not h.key or CHANNELS[h.key].high)
        cells = [cell for n in numeric if not is_blank(cell := row.at(n))]
        if not cells or phase_of(cells[0]):
            return False
        if _is_units(row) or self._fit(row) < max(self._fit(header), 1):
            return True
        # The same headings in a second language. Any others are the header, under a title.
        pairs = zip(row.cells, header.cells, strict=False)
        return all(self.meaning(a).sure and self.meaning(a) == self.meaning(b) for a, b in pairs)

    def _is_header(self, at: int, cells: list[str]) -> bool:
        """Whether the row has words where numbers belong, and more numbers follow it."""
        words = [cell for cell in cells if not phase_of(cell)]
        return len(words) >= 2 and any(self._numbers_follow(at + gap, 1) for gap in (0, 1))


def _with_names(row: Row, passed: list[Row], block: Block) -> Row:
    """Fills the first row's blanks from the row above, where a name may stand on its own."""
    if not passed:
        return row
    cells = [row.at(n) for n in range(max(len(row.cells), *(n + 1 for n in block.headings)))]
    for n, meaning in block.meanings.items():
        if meaning.key and meaning.key not in (*STAGE_CHANNELS, "time"):
            cells[n] = cells[n] or passed[-1].at(n)
    return Row(row.number, cells)
