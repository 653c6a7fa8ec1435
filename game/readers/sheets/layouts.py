"""Turns rows in any layout into readings. A reading is what one row says of one skater."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.readers.cells import is_blank
from game.readers.endings import NO_ENDING, Ending, ending_of, is_bare_mark, is_ending
from game.readers.headings import vocabulary, words_of
from game.readers.sheets.blocks import Block
from game.readers.sheets.column_contents import is_flag
from game.readers.sheets.columns import MOST_SPLITS, NAMES, Columns
from game.readers.sheets.statuses import is_unknown, looks_like_a_code, must_be_asked
from game.readers.sheets.timed_columns import SKATER
from game.readers.tables import Row
from game.readers.times import NO_TIMING, Timing, number_of, timing_of
from game.sport.remarks import Kind, Remark

LONGEST_NAME = LONGEST_STATUS = 80
_OF_A_PERSON = ("id", "club", "nation", "sex", "category", "helmet")
_ABOUT = ("lane", *_OF_A_PERSON, "place", "same athlete", "penalty for")
_MARKED_NAME = re.compile(r"(.+?) ?(?:\((.+)\)|(?:- )?\b(PEN|DQ|DSQ|DNF|DNS|YC|ADV))")


@dataclass(slots=True)
class Reading:
    row: Row  # the row with the cells that identify the race
    name: str
    about: dict[str, str]  # cells by their meaning, such as lane and club
    times: dict[int, Timing] = field(default_factory=dict)  # by the index of their split
    result: Timing = NO_TIMING
    ending: Ending = NO_ENDING
    gap: float | None = None  # s behind the winner, in place of a result
    ends_in_a_lap: bool = False  # whether only a lap's cell gives its status
    has_all_laps: bool = True  # false where each lap has a row of its own
    unread_split: str = ""  # a message about a split that is not a time
    unread_result: str = ""  # a message about a result that is not a time
    unknown_status: str = ""  # a status that the user must explain
    remarks: tuple[Remark, ...] = ()  # about the skater, still without their name

    @property
    def lane(self) -> float | None:
        """The lane, or None. Some results write lane 0 for none."""
        return number_of(self.about.get("lane", "")) or None

    @property
    def place(self) -> float | None:
        return number_of(self.about.get("place", ""))


def readings_of(block: Block) -> list[Reading]:
    columns = block.columns
    if columns.all(SKATER):
        return list(_column_per_skater(block))
    layout = _Rows(columns)
    rows = [row for row in block.rows if layout.is_data(row)]
    return layout.row_per_lap(rows) if columns.all("lap") else layout.row_per_skater(rows)


class _Rows:
    """Reads the layouts in which a row is about one skater."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.about = {m: column for m in _ABOUT if (column := columns.first(m)) is not None}
        self.names = [columns.first(m) for m in ("first name", "name", "last name")]
        self.result = columns.first("result")
        self.marks = columns.all("mark", "place", "lap", "lane")
        self.flags = [column for column in columns.all("mark") if is_flag(columns, column)]
        self.splits = [*columns.laps.values(), *columns.elapsed.values()]
        self.splits += columns.all("lap time", "elapsed")
        self.someone = columns.all(*NAMES, "club", "nation")
        self.units = {n: columns.seconds_in(n) or 1.0 for n in range(len(columns.headings))}

    def is_data(self, row: Row) -> bool:
        """False for a row of units, or of names for groups of columns."""
        cells = [*map(row.at, self.splits), row.at(self.result)]
        if any(re.search(r"\d", cell) for cell in cells) or any(map(is_ending, row.cells)):
            return True
        numbered = number_of(row.at(self.about.get("lane"))) is not None
        words = [cell for cell in cells if not is_blank(cell)]
        return numbered or (any(map(row.at, self.someone)) and len(words) < 2)

    def row_per_skater(self, rows: list[Row]) -> list[Reading]:
        laps, elapsed = self.columns.laps, self.columns.elapsed
        run = elapsed or laps
        indices = _indices([(n, row.at(c)) for n, c in run.items() for row in rows[:100]])
        if self.columns.counts_down:
            indices = {number: math.floor(number) for number in run}
        splits = [(index, laps.get(n), elapsed.get(n)) for n, index in indices.items()]
        readings = []
        for row in rows:
            readings.append(reading := self._reading(row))
            width = len(row.cells)  # a sheet of several distances leaves most laps empty
            for index, lap, since in splits:
                if (lap is not None and lap < width) or (since is not None and since < width):
                    self._add_split(reading, index, lap, since)
        return readings

    def row_per_lap(self, rows: list[Row]) -> list[Reading]:
        lap, time, elapsed = map(self.columns.first, ("lap", "lap time", "elapsed"))
        either = time if elapsed is None else elapsed
        numbers = [_lap_number(row.at(lap)) for row in rows]
        pairs = list(zip(numbers, rows, strict=True))
        cells = [(number, row.at(either)) for number, row in pairs if number is not None]
        indices = _indices(cells, self.columns.counts_down)
        readings = []
        for number, row in pairs:
            readings.append(reading := self._reading(row))
            reading.has_all_laps = False
            if number is not None:
                self._add_split(reading, indices[number], time, elapsed)
            elif self.columns.counts_down and vocabulary("sheet").meaning(row.at(lap)) == "result":
                self._add_split(reading, 0, time, elapsed)
            elif either is not None and not is_blank(row.at(either)):  # such as Finish or DNF
                self._add_result(reading, either)
        return readings

    def _reading(self, row: Row) -> Reading:
        if self.columns.statuses:
            row = self._explained(row)
        parts = [cell for cell in map(row.at, self.names) if not is_blank(cell)]
        whole = max(parts, key=len, default="")
        repeats = all(set(part.split()) <= set(whole.split()) for part in parts)
        name, ending = _without_mark(_without_stars(whole if repeats else " ".join(parts)))
        remarks = [Kind.MARK_IN_NAME.of()] if any(ending) else []
        about = {m: cell for m, n in self.about.items() if not is_blank(cell := row.at(n))}
        for column in self.marks:
            ending = ending.joined(marked := self._ending(row, column))
            remarks += self._remarks_on(row, column, marked)
        reading = Reading(row, name, about, ending=ending, remarks=tuple(remarks))
        if self.result is not None:
            self._add_result(reading, self.result)
        reading.unknown_status = reading.unknown_status or self._unknown_status(reading)
        return reading

    def _explained(self, row: Row) -> Row:
        """Replaces each status that the user has explained by a known word."""
        known, marks = self.columns.statuses, {*self.marks, self.result}
        cells = row.cells.copy()
        for n in (n for n in range(len(cells)) if n in marks):
            cells[n] = known.get(cells[n][:LONGEST_STATUS].casefold(), cells[n])
        return Row(row.number, cells)

    def _unknown_status(self, reading: Reading) -> str:
        if reading.ending.status:
            return ""
        placed = bool(reading.place)
        for column in self.marks:
            cell, meaning = reading.row.at(column), self.columns.meanings[column]
            if not cell or column in self.flags or meaning == "lap" or not is_unknown(cell):
                continue
            if must_be_asked(cell, self.columns.headings[column], meaning, placed):
                return cell[:LONGEST_STATUS]
        return ""

    def _ending(self, row: Row, column: int) -> Ending:
        cell = row.at(column)
        if (ending := ending_of(cell)) is not None or column not in self.flags:
            return ending or NO_ENDING
        flag, answer = ending_of(self.columns.headings[column]), vocabulary("answer").meaning(cell)
        assert flag
        denied = is_blank(cell) or answer == "no" or number_of(cell) == 0
        return flag if answer == "yes" or (flag.status and not denied) else NO_ENDING

    def _remarks_on(self, row: Row, column: int, ending: Ending) -> list[Remark]:
        """Remarks on an unclear mark without quoting the cell, which may be private."""
        cell, meaning = row.at(column), self.columns.meanings[column]
        if is_blank(cell) or vocabulary("answer").meaning(cell):
            return []
        where = self.columns.headings[column], row.number
        known = ending_of(cell) is not None
        if ending.status and not (known and is_bare_mark(cell)):
            return [Kind.STATUS_FROM_WORDS.of(ending.status, *where)]
        wordy = meaning in ("mark", "place") and cell[0].isalpha() and not number_of(cell)
        return [Kind.UNKNOWN_MARK.of(*where)] if wordy and not known else []

    def _timing(self, reading: Reading, column: int | None) -> Timing:
        if column is None:
            return NO_TIMING
        timing = timing_of(reading.row.at(column), self.units[column])
        if timing.ending != NO_ENDING:
            reading.ending = reading.ending.joined(timing.ending)
        return timing

    def _add_result(self, reading: Reading, column: int) -> None:
        if reading.row.at(column).startswith("+") and not is_ending(reading.row.at(column)):
            reading.gap = timing_of(reading.row.at(column)[1:], self.units[column]).time
            return
        reading.result = self._timing(reading, column)
        if not reading.result.readable:
            cell = reading.row.at(column)
            reading.unread_result = _not_a_time_text(reading.row, column, self.columns)
            if looks_like_a_code(cell) or cell.replace(" ", "").isalpha():
                reading.unknown_status = cell[:LONGEST_STATUS]

    def _add_split(
        self, reading: Reading, index: int, lap: int | None, elapsed_column: int | None
    ) -> None:
        ending = reading.ending
        single, elapsed = self._timing(reading, lap), self._timing(reading, elapsed_column)
        if reading.ending.no_time != ending.no_time:  # "No time" is then only of this lap
            reading.ending = reading.ending._replace(no_time=ending.no_time)
        reading.ends_in_a_lap |= reading.ending.status != ending.status
        unread = lap if not single.readable else None if elapsed.readable else elapsed_column
        if unread is not None and not reading.unread_split:
            reading.unread_split = _not_a_time_text(reading.row, unread, self.columns)
        if elapsed_column is not None and single.time:
            decimals = max(single.decimals, elapsed.decimals)
            elapsed = elapsed._replace(lap=single.time, decimals=decimals)
        reading.times[index] = single if elapsed_column is None else elapsed


def _not_a_time_text(row: Row, column: int, columns: Columns) -> str:
    cell, heading = row.at(column)[:40], columns.headings[column]
    return f"row {row.number}: '{cell}' is not a time or a known mark (column '{heading}')"


def _without_stars(name: str) -> str:
    """Drops asterisks, which programmes use to mark, say, the girls of a mixed group."""
    return " ".join(name.replace("*", " ").split()) if "*" in name else name


def _without_mark(name: str) -> tuple[str, Ending]:
    """Splits off a mark that follows the name. RC is left, since it may be a club's letters."""
    found = _MARKED_NAME.fullmatch(name)
    ending = ending_of(found[2] or found[3]) if found else None
    # As in Marine LE PEN, where capitals mark the surname.
    of_a_surname = found and found[3] == "PEN" and name[-4:-3] == " " and found[1][-2:].isupper()
    if found and ending and ending != NO_ENDING and ending.mark != "RC" and not of_a_surname:
        return found[1][:LONGEST_NAME], ending
    return name[:LONGEST_NAME], NO_ENDING


def _lap_number(cell: str) -> float | None:
    return None if is_ending(cell) else number_of(cell)


def _indices(cells: list[tuple[float, str]], counts_down: bool = False) -> dict[float, int]:
    """Maps each split's number to its index. They may be numbered from 1, from 0, by half laps or
    by metres. A number 0 that never has a time is the start, and gets the index -1."""
    numbers = sorted({number for number, _ in cells})
    if counts_down:
        return {number: -math.ceil(number) for number in numbers}
    from_zero = any(number == 0 and timing_of(cell).time for number, cell in cells)
    if max(numbers, default=0) > MOST_SPLITS:
        return {number: n for n, number in enumerate(numbers, from_zero - (0 in numbers))}
    return {number: math.ceil(number) - 1 + from_zero for number in numbers}


def _column_per_skater(block: Block) -> Iterator[Reading]:
    columns, known = block.columns, vocabulary("sheet")
    corner, skaters = columns.all("lap")[0], columns.all(SKATER)
    labelled = {known.meaning(row.at(corner)): row for row in block.rows}
    results = labelled.get("result") or labelled.get("time") or Row(0, [])
    laps = [(_lap_number(row.at(corner)), row) for row in block.rows]
    numbered = [(lap, row) for lap, row in laps if lap is not None]
    cells = [(lap, row.at(column)) for lap, row in numbered for column in skaters]
    indices = _indices(cells, columns.counts_down)
    personal = [labelled[meaning] for meaning in ("club", "nation") if meaning in labelled]
    for column in skaters:
        name, ending = _without_mark(columns.headings[column])
        for row in block.rows:
            marked = None if row in personal else ending_of(row.at(column))
            ending = ending.joined(marked or NO_ENDING)
        about = {m: labelled[m].at(column) for m in _ABOUT if m in labelled}
        word, _, number = words_of(name).rpartition(" ")
        if number.isdigit() and known.meaning(word) == "lane":
            name, about["lane"] = "", number
        unit = columns.seconds_in(column) or 1.0
        result = timing_of(results.at(column), unit)
        for lap, row in numbered:
            timing = timing_of(row.at(column), unit)
            times = {indices[lap]: timing}
            reading = Reading(row, name, about, times, result, ending, has_all_laps=False)
            if not timing.readable:
                reading.unread_split = _not_a_time_text(row, column, columns)
            if not result.readable:
                reading.unread_result = _not_a_time_text(results, column, columns)
            yield reading
