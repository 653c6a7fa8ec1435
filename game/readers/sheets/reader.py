"""Reads a whole sheet of results or splits as races."""

import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from game.readers.cells import is_blank
from game.readers.dates import day_comes_first
from game.readers.questions import NeedsAnswer, Question
from game.readers.sheets.column_contents import resolve_columns
from game.readers.sheets.columns import Columns
from game.readers.sheets.facts import written_date
from game.readers.sheets.grouping import Group, groups_of
from game.readers.sheets.races import Context, race_of
from game.readers.sheets.repeated_races import merge_repeats
from game.readers.sheets.sections import race_blocks, rows_by_header
from game.readers.skipped import Skipped
from game.readers.source import ColumnUse, Source
from game.readers.tables import Row, Table
from game.rink.model import Conditions
from game.sport.athlete import name_key
from game.sport.race import Race
from game.sport.remarks import Kind, Remark, sentences
from game.support.errors import Unusable, UserError

LONGEST_TITLE = 200


@dataclass(frozen=True)
class Sheet:
    races: list[Race | Skipped]  # in the sheet's order, each with a title of its own
    columns: list[ColumnUse]
    remarks: list[Remark]  # on the file as a whole
    questions: list[Question]


def titled_groups(source: Source) -> tuple[list[tuple[str, Group]], list[ColumnUse], list[Remark]]:
    """Returns each race's rows under a unique title, the columns' uses, and the file's remarks."""
    pages: list[tuple[Table, list[Group]]] = []
    uses: dict[str, ColumnUse] = {}
    tables, listed, rankings = race_blocks(source)
    for table, blocks in tables:
        headers = rows_by_header(blocks)
        for columns, rows in headers:
            resolve_columns(columns, rows, source.name)
        found = list(groups_of(blocks))
        if groups := [group for group in found if not group.is_a_ranking]:
            pages.append((table, groups))
        rankings += len(found) - len(groups)
        by_header = defaultdict(list)
        for group in groups:
            by_header[id(group.columns)].append(group)
        for columns, rows in headers:
            _remark_on_unknown(columns, rows, by_header[id(columns)])
            _remark_on_penalties(columns, by_header[id(columns)])
            uses |= {use.heading: use for use in columns.uses(rows) if use.heading not in uses}
    if rankings and not pages:
        raise UserError(
            f"{source.name}: holds a ranking, and no race. A ranking does not say who raced whom: "
            "add the results of the heats and the finals"
        )

    titled: list[tuple[str, Group]] = []
    titles: Counter[str] = Counter()
    for table, groups in pages:
        for group in groups:
            for reading in group.readings if listed.by_name else ():
                listed.complete(reading)
            labels = (table.name, *group.labels) if len(pages) > 1 else group.labels
            title = ", ".join(dict.fromkeys(labels))[:LONGEST_TITLE] or f"Race {len(titled) + 1}"
            titles[title] += 1
            titled.append((title + (f" ({titles[title]})" if titles[title] > 1 else ""), group))
    remarks = [remark for table in source.tables for remark in table.remarks]
    if rankings:
        remarks.append(Kind.RANKINGS.of())
    return titled, list(uses.values()), remarks


def read_sheet(source: Source, conditions: Conditions, distance: int | None = None) -> Sheet:
    """Reads all the races. `distance` [m] is for those that give none."""
    titled, columns, remarks = titled_groups(source)
    if not titled:
        raise UserError(
            f"{source.name}: no splits were found. Expected rows under a header such as "
            "'Lane, Name, Lap 1, Lap 2' or 'Lane, Lap, Time', or lines like 'Name 6.95 8.80 8.36'"
        )
    groups = [group for _, group in titled]
    day_first = day_comes_first(set(map(written_date, groups)))
    day_first = source.answers.day_first if day_first is None else day_first
    if any(g.titles.facts.get("days") == "several" and not g.columns.all("date") for g in groups):
        remarks.append(Kind.FIRST_DAY.of())
    context = Context(conditions, distance, day_first, _spellings(groups))
    races = []
    for title, group in titled:
        races.append(_race(group, title, context))
        group.readings.clear()  # a season's readings and its races together take much memory
    return Sheet(merge_repeats(races), columns, remarks, list(context.questions.values()))


def _race(group: Group, title: str, context: Context) -> Race | Skipped:
    """Reads one race. The remarks on the columns go with it, or with the reason for skipping it."""
    remarks = (*group.columns.remarks, *group.remarks)
    try:
        return race_of(replace(group, remarks=remarks), title, context)
    except Unusable as fault:
        if isinstance(fault, NeedsAnswer):
            context.questions.setdefault(fault.question.about.casefold(), fault.question)
        return Skipped(title, ". ".join((str(fault), *sentences(remarks))).replace("?.", "?"))


def _remark_on_unknown(columns: Columns, rows: list[Row], groups: list[Group]) -> None:
    """Remarks on unknown columns that differ within a race, since those might matter."""

    def differs(column: int) -> bool:
        races = (group.readings for group in groups)
        return any(len({r.row.at(column) for r in readings}) > 1 for readings in races)

    unknown = [column for column in columns.unknown if column not in columns.unused_times]
    filled = (column for column in unknown if not all(is_blank(row.at(column)) for row in rows))
    if doubtful := list(filter(differs, filled)):
        columns.remarks.append(Kind.NOT_UNDERSTOOD.of(*columns.headings_of(doubtful)))


def _remark_on_penalties(columns: Columns, groups: list[Group]) -> None:
    """Adds a remark on each unread line about a penalty to the race above that line."""
    if not columns.unread_penalties:
        return
    by_row = {r.row.number: g for g in groups for r in g.readings}
    rows = sorted(by_row)
    for number in columns.unread_penalties if rows else ():
        group = by_row[rows[max(bisect.bisect(rows, number) - 1, 0)]]
        group.remarks += (Kind.UNREAD_PENALTY.of(number),)


def _spellings(groups: list[Group]) -> dict[str, set[str]]:
    """Returns the names of each id that has several. Names with no word in common are left out,
    since such ids only count within a race."""
    names = defaultdict(set)
    for reading in (reading for group in groups for reading in group.readings):
        if reading.name and "id" in reading.about:
            names[reading.about["id"]].add(reading.name)
    several = {sheet_id: each for sheet_id, each in names.items() if len(each) > 1}
    words = {n: [set(name_key(name).split()) for name in each] for n, each in several.items()}
    return {n: spellings for n, spellings in several.items() if set.intersection(*words[n])}
