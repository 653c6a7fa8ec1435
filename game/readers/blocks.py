"""Cuts a table into headers, rows of values and the text between them, whatever it is about.

What a header or a value looks like is for the subject to say: a sheet of results, or a lab's test.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Generic, Protocol, TypeVar

from game.readers.tables import Row

Header = TypeVar("Header")

MOST_TURNED = 30  # rows of a table that runs across


class Subject(Protocol[Header]):
    def header_at(
        self, at: int, current: Header | None, above: list[Row]
    ) -> tuple[Header, int] | None:
        """If a header begins in that row: what it says, and how many rows it takes. `above` is
        the text since the last values."""

    def holds_values(self, row: Row, header: Header) -> bool: ...

    def sums_up(self, row: Row, header: Header) -> bool:
        """Whether it is a total or a mean of the rows above."""


@dataclass
class Run(Generic[Header]):
    """Rows of values with nothing between them. A header with none under it has an empty run."""

    header: Header
    headed: bool  # whether the header is printed above it, and not only above an earlier run
    above: list[Row]  # the text since the last values, on either side of the header
    rows: list[Row] = field(default_factory=list)


def runs_in(rows: list[Row], subject: Subject[Header]) -> Iterator[Run[Header]]:
    run: Run[Header] | None = None
    text: list[Row] = []
    header_ends = 0
    for at, row in enumerate(rows):
        if at < header_ends:
            continue
        if found := subject.header_at(at, run.header if run else None, text):
            yield from [run] if run else []
            run, header_ends, text = Run(found[0], True, text), at + found[1], []
            if at < header_ends:
                continue
        if run is None or not subject.holds_values(row, run.header):
            text.append(row)
            continue
        if text and run.rows:
            yield run
            run = Run(run.header, False, [])
        run.above, text = run.above + text if text else run.above, []
        if not subject.sums_up(row, run.header):
            run.rows.append(row)
    if run:
        yield run
        yield from [Run(run.header, False, text)] if text else []


def turned(rows: list[Row]) -> list[Row]:
    """For a table whose headings run down its first column."""
    columns = zip_longest(*(row.cells for row in rows[:MOST_TURNED]), fillvalue="")
    return [Row(n, list(cells)) for n, cells in enumerate(columns, 1) if any(cells)]
