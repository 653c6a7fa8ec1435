"""Cuts a table into headers, rows of values and the text between them, whatever it is about.

The caller's `TableKind` says what a header or a value looks like, in results or in a lab's test.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Generic, Protocol, TypeVar

from game.readers.tables import Row

Header = TypeVar("Header")

MOST_TRANSPOSED = 30  # rows that a table may have if it is to be read transposed


class TableKind(Protocol[Header]):
    def header_at(
        self, at: int, current: Header | None, above: list[Row]
    ) -> tuple[Header, int] | None:
        """If a header begins in row `at`, returns what it says and how many rows it takes. `above`
        is the text since the last row of values."""

    def holds_values(self, row: Row, header: Header) -> bool: ...

    def sums_up(self, row: Row, header: Header) -> bool:
        """Whether it is a total or a mean of the rows above."""


@dataclass
class RowGroup(Generic[Header]):
    """Consecutive rows of values under one header. A header without any gets an empty one."""

    header: Header
    headed: bool  # false where the header stands only above earlier rows
    above: list[Row]  # the text since the last values, on either side of the header
    rows: list[Row] = field(default_factory=list)


def row_groups(rows: list[Row], subject: TableKind[Header]) -> Iterator[RowGroup[Header]]:
    run: RowGroup[Header] | None = None
    text: list[Row] = []
    header_ends = 0
    for at, row in enumerate(rows):
        if at < header_ends:
            continue
        if found := subject.header_at(at, run.header if run else None, text):
            if run:
                yield run
            run, header_ends, text = RowGroup(found[0], headed=True, above=text), at + found[1], []
            if at < header_ends:
                continue
        if run is None or not subject.holds_values(row, run.header):
            text.append(row)
            continue
        if text and run.rows:
            yield run
            run = RowGroup(run.header, headed=False, above=[])
        if text:
            run.above, text = run.above + text, []
        if not subject.sums_up(row, run.header):
            run.rows.append(row)
    if run:
        yield run
        if text:
            yield RowGroup(run.header, headed=False, above=text)


def transposed(rows: list[Row]) -> list[Row]:
    """Transposes a table whose headings run down its first column."""
    columns = zip_longest(*(row.cells for row in rows[:MOST_TRANSPOSED]), fillvalue="")
    return [Row(n, list(cells)) for n, cells in enumerate(columns, 1) if any(cells)]
