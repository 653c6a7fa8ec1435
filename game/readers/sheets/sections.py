"""Sorts a file's tables into races, lists of skaters, rankings and whatever else it prints."""

from game.readers.blocks import MOST_TRANSPOSED, transposed
from game.readers.sheets import stopwatch, typed_splits
from game.readers.sheets.blocks import Block, blocks_of
from game.readers.sheets.column_contents import SAMPLE
from game.readers.sheets.columns import LAP_TIMES, Columns
from game.readers.sheets.layouts import readings_of
from game.readers.sheets.skater_lists import SkaterList
from game.readers.source import Source
from game.readers.tables import Row, Table
from game.readers.times import is_time

_HEATS = {"heat", "round", "race"}


def _blocks(table: Table, source: Source) -> list[Block]:
    """Reads the table under its own headers, transposed, or else under a made-up header."""
    headed = blocks_of(table.rows, source, table.name)
    if any(_says_more_than_a_stopwatch(block.columns) for block in headed):
        return headed
    rows = stopwatch.with_header(table.rows)
    if not rows and len(table.rows) <= MOST_TRANSPOSED:
        across = blocks_of(transposed(table.rows), source, table.name)
        if any(block.columns.is_understood and block.columns.all("name") for block in across):
            return across
    if not rows and not headed:
        rows = typed_splits.with_header(table.rows, source)
    made_up = blocks_of(rows, source, table.name)
    for block in made_up:
        block.columns.typed = True
    return made_up or headed


def _says_more_than_a_stopwatch(columns: Columns) -> bool:
    others = set(columns.meanings.values()) - {"lap", "helmet", *LAP_TIMES}
    more = others or columns.runs or columns.unknown or any(columns.units.values())
    return bool(columns.from_user or (columns.is_understood and more))


def _section_of(block: Block, among_results: bool) -> str | None:
    """Returns what the block is if it holds no race. A list has just names, clubs and the like."""
    columns = block.columns
    if block.section or not columns.lists_skaters:
        titled = block.titles.names_the_race or columns.is_understood
        return block.section or ("other" if among_results and not titled else None)
    of_a_race = columns.all("lane", "heat", "place", "result", "time") or columns.runs
    in_a_heat = block.titles.names_the_race and not _HEATS.isdisjoint(block.titles.facts)
    lists = not (of_a_race or in_a_heat or _has_times(block))
    return "list" if lists and (columns.needs_times or among_results) else None


def _has_times(block: Block) -> bool:
    return any(is_time(cell) for row in block.rows[:SAMPLE] for cell in row.cells)


def race_blocks(source: Source) -> tuple[list[tuple[Table, list[Block]]], SkaterList, int]:
    """Returns the blocks of races, the file's list of skaters, and its number of rankings."""
    pages = [(table, _blocks(table, source)) for table in source.tables]
    every = [block for _, blocks in pages for block in blocks]
    races = (block for block in every if block.columns.is_understood and not block.section)
    is_a_protocol = any(block.titles.facts.keys() & {"heat", "round"} for block in races)
    sections = {id(block): _section_of(block, is_a_protocol) for block in every}
    if not source.needs_times and set(sections.values()) == {"list"}:
        sections = dict.fromkeys(sections)  # then the lists are the start lists
    lists = [block for block in every if sections[id(block)] == "list"]
    for columns, _ in rows_by_header(lists):
        for column in columns.all("lap"):
            columns.meanings[column] = "helmet"
    listed = SkaterList([reading for block in lists for reading in readings_of(block)])
    kept = [(table, [b for b in blocks if not sections[id(b)]]) for table, blocks in pages]
    passed_over = (block for block in every if sections[id(block)] in ("ranking", "other"))
    rankings = sum(block.section == "ranking" or _has_times(block) for block in passed_over)
    return kept, listed, rankings


def rows_by_header(blocks: list[Block]) -> list[tuple[Columns, list[Row]]]:
    headers: dict[int, tuple[Columns, list[Row]]] = {}
    for block in blocks:
        headers.setdefault(id(block.columns), (block.columns, []))[1].extend(block.rows)
    return list(headers.values())
