"""Reads repetitions from a table of lap times, in any layout that a sheet of splits may have."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from game.readers.cells import is_blank
from game.readers.dates import joined_date
from game.readers.sheets.blocks import Block
from game.readers.sheets.column_contents import resolve_columns
from game.readers.sheets.columns import Columns
from game.readers.sheets.layouts import Reading, readings_of
from game.readers.sheets.sections import race_blocks, rows_by_header
from game.readers.sheets.timed_columns import are_elapsed, holds_times
from game.readers.source import ColumnUse, Source
from game.readers.tables import Row
from game.readers.times import Timing
from game.readers.training.columns import for_races, training_meanings
from game.readers.training.efforts import Effort, between_rests
from game.sport.training import MOST_LAPS, Laps

CARRIED_DOWN = "date", "set", "rep", "start"  # An empty cell means the same as the one above.


def lap_blocks(source: Source) -> list[Block]:
    """Returns the sheet's blocks, with the columns of training known but the rest unresolved."""
    blocks = [block for _, own in race_blocks(for_races(source))[0] for block in own]
    for columns, rows in rows_by_header(blocks):
        for n, meaning in training_meanings(columns.headings, source).items():
            if meaning in CARRIED_DOWN and not (meaning == "start" and holds_times(rows, n)):
                columns.meanings[n] = meaning
                columns.from_user.add(n)  # so that its cells are not taken for something else
    return blocks


def efforts_in(blocks: list[Block], source: str) -> tuple[list[Effort], list[ColumnUse]]:
    uses: dict[str, ColumnUse] = {}
    for columns, rows in rows_by_header(blocks):
        if not columns.all("rep"):
            columns.meanings |= dict.fromkeys(columns.all("separate races", "heat")[:1], "rep")
        resolve_columns(columns, rows, source)
        uses |= {use.heading: use for use in columns.uses(rows) if use.heading not in uses}
    return [effort for block in blocks for effort in _efforts(block)], list(uses.values())


def _cells(columns: Columns, row: Row) -> dict[str, str]:
    cells = {meaning: row.at(columns.first(meaning)) for meaning in CARRIED_DOWN}
    if columns.date_parts:
        cells["date"] = joined_date(*map(row.at, columns.date_parts))
    return {meaning: cell for meaning, cell in cells.items() if not is_blank(cell)}


def _efforts(block: Block) -> Iterator[Effort]:
    columns, titles = block.columns, block.titles
    about, name = {"date": titles.facts.get("date", "")}, ""
    found: list[tuple[Effort, list[Reading]]] = []
    latest: dict[tuple[str, ...], list[Reading]] = {}  # where each lap has a row of its own
    for reading in readings_of(block):
        about, name = about | _cells(columns, reading.row), reading.name or name
        key = name, *about.values(), *(reading.about.get(fact, "") for fact in ("club", "id"))
        earlier = latest.get(key, []) if not reading.has_all_laps else []
        if earlier and not any(reading.times.keys() & each.times for each in earlier[-MOST_LAPS:]):
            earlier.append(reading)
        else:
            latest[key] = [reading]
            effort = Effort(reading.row.number, name, (), reading.about | about, titles.text)
            found.append((effort, latest[key]))
    for effort, readings in found:
        times = {n: timing for each in readings for n, timing in each.times.items()}
        effort.fault = next((each.unread_split for each in readings if each.unread_split), "")
        laps = _laps(times, columns, by_row=not readings[0].has_all_laps)
        if effort.fault or (laps and (readings[0].has_all_laps or columns.all("rep"))):
            yield replace(effort, laps=laps)
        else:
            yield from (replace(effort, laps=stretch) for stretch in between_rests(laps))


def _laps(times: dict[int, Timing], columns: Columns, by_row: bool) -> Laps:
    timed = [n for n, timing in times.items() if timing.time]
    if not timed:
        return ()
    first = min(timed) if by_row or columns.counts_down else min(*timed, 0)
    timings = [times.get(n, Timing()) for n in range(first, max(timed) + 1)[: 100 * MOST_LAPS]]
    values = [timing.time for timing in timings]
    rising = all(a < b for a, b in itertools.pairwise(filter(None, values)))
    if not (
        columns.elapsed
        or any(t.lap for t in timings)
        or (by_row and rising and are_elapsed([values]))
    ):
        return tuple(values)
    return tuple(
        timing.lap or (timing.time - before if timing.time and before is not None else None)
        for timing, before in zip(timings, [0.0, *values], strict=False)
    )
