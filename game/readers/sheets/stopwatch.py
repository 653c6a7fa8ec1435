"""Reads one skater's laps as a stopwatch app shares them: a line for each, in either order, perhaps
numbered, perhaps with the time so far, and perhaps under or over their total."""

import itertools
import re
import statistics
from typing import NamedTuple

from game.readers.dates import date_in
from game.readers.headings import vocabulary
from game.readers.sheets.timed_columns import are_elapsed
from game.readers.tables import Row
from game.readers.times import is_time, timing_of
from game.readers.titles import read_title
from game.sport.splits import SHORTEST_LAP

MOST_LINES = 250
ROUNDING = 0.1  # s that each lap may be off
# A standing start, as a share of a flying lap: the most for half a lap, the least for a whole one.
HALF_LAP, WHOLE_LAP = 0.9, 1.2
FLYING_LAP = 1.1  # a flying lap takes at most this many times the median lap
HALF_LAP_FIRST, WHOLE_LAP_FIRST = (5, 14), (9, 27)  # splits of 500 and 1500 m; of 1000 and 3000 m
_SPACED_CLOCK = re.compile(r"(?<![\d.,:#])(\d) (?=\d\d[.,]\d)")  # Android's 0 07.41
_NUMBERED = re.compile(r"(?:(\D*?)[ #]*)(\d{1,3})[.):]?(?:\.0)?(?: ?[^\W\d]{1,2})?(?: -)?")


class _Line(NamedTuple):
    row: int
    label: str
    cells: list[str]

    @property
    def times(self) -> list[float]:
        return [timing_of(cell).time or 0.0 for cell in self.cells]

    @property
    def is_a_lap(self) -> bool:
        """False for a line such as the total or the best lap."""
        return not self.label or self.lap is not None

    @property
    def lap(self) -> int | None:
        found = _NUMBERED.fullmatch(self.label)
        word = found[1].strip(" #.") if found else ""
        counts = not word or vocabulary("sheet").meaning(word) in ("lap", "round", "helmet")
        return int(found[2]) if found and counts else None


def with_header(rows: list[Row]) -> list[Row]:
    """Rewrites each set of laps in order under a header. Returns no rows for other text."""
    if len(rows) > MOST_LINES:
        return []
    lines = {row.number: line for row in rows if (line := _line(row))}
    if any(len(line.cells) > (2 if line.is_a_lap else 1) for line in lines.values()):
        return []
    sets: list[tuple[list[Row], list[_Line]]] = []  # each with the rows above it
    above: list[Row] = []
    laps = {number for number, line in lines.items() if line.is_a_lap}
    for are_laps, run in itertools.groupby(rows, lambda row: row.number in laps):
        if are_laps:
            sets.append((above, [lines[row.number] for row in run]))
        else:
            above = list(run)
    totals = [line for line in lines.values() if not line.is_a_lap] if len(sets) == 1 else []
    tables = [_table(text, one_set, totals) for text, one_set in sets]
    return [row for table in tables for row in table] if all(tables) else []


def _table(above: list[Row], laps: list[_Line], totals: list[_Line]) -> list[Row]:
    for total in (laps[0], laps[-1]):
        others = [line for line in laps if line is not total]
        if total.lap is None and len(total.cells) == 1 and _is_total(total, others):
            laps, totals = others, [total]
            break
    if any(line.lap is None for line in laps):
        laps = laps[::-1] if _is_newest_first(laps) else laps
        laps = [line._replace(label=str(number)) for number, line in enumerate(laps, 1)]
    laps = sorted(laps, key=lambda line: line.lap or 0)
    with_totals = any(len(line.cells) > 1 for line in laps)
    if len(laps) < 2 or (with_totals and not _are_lap_and_total(laps)):
        return []
    if len(laps) > 2 and min(laps[-1].times) < SHORTEST_LAP:  # the watch ran on after the finish
        laps.pop()
    name = next(filter(_is_a_name, (" ".join(row.cells) for row in above[-1:])), "")
    table = [[name, str(line.lap), " ".join(line.cells)] for line in laps]
    table += [[name, "Finish", t.cells[0]] for t in totals if _lacks_last_lap(t, laps)][:1]
    numbers = [*(line.row for line in laps), laps[-1].row]
    titles = [Row(row.number, [title]) for row in above if (title := _title(" ".join(row.cells)))]
    return [*titles, Row(0, ["Name", "Lap", "Time"]), *map(Row, numbers, table)]


def _title(text: str) -> str:
    """Keeps a line that names a distance or a heat, and of any other line only its date."""
    if read_title(text).facts.keys() & {"distance", "heat"}:
        return text
    return day.written if (day := date_in(text)) else ""


def _is_a_name(text: str) -> bool:
    words = text.split()
    known = any(vocabulary("sheet").meaning(word) for word in words) or read_title(text).facts
    return 1 < len(words) < 4 and all(w.istitle() and w.isalpha() for w in words) and not known


def _line(row: Row) -> _Line | None:
    text = " ".join(filter(None, row.cells))
    # Android parts minutes from seconds by a space, after the lap's number or a word.
    if spaced := re.fullmatch(r"(\D*\d+[.)]?|\D+ is) ((?:\d \d\d[.,]\d+ ?)+)", text):
        text = f"{spaced[1]} {_SPACED_CLOCK.sub(lambda found: f'{found[1]}:', spaced[2])}"
    words = [word.strip("+(),;") for word in text.split()]
    cells = [word for word in words if is_time(word)]
    if not cells or date_in(text):
        return None
    label = words[: words.index(cells[0])]
    if len(cells) == 2 and len(label) > 2 and vocabulary("sheet").meaning(label[-1].rstrip(":")):
        label.pop()  # as in Lap 1 Split 7.41 Total 7.41
    return _Line(row.number, " ".join(label), cells)


def _is_total(total: _Line, laps: list[_Line]) -> bool:
    times, (time,) = [max(line.times) for line in laps], total.times
    if len(laps) < 2:
        return False
    if any(len(line.cells) > 1 or line.lap is not None for line in laps):
        return True
    elapsed = are_elapsed([sorted(times)])
    return time == max(times) if elapsed else abs(time - sum(times)) <= ROUNDING * len(laps)


def _is_newest_first(laps: list[_Line]) -> bool:
    """Whether elapsed times fall, or lap times begin with a flying lap and end with the start."""
    times = [max(line.times) for line in laps]
    if are_elapsed([times[::-1]]):
        return True
    if len(times) < 4 or are_elapsed([times]):
        return False
    usual = statistics.median(times)
    first, last = times[0] / usual, times[-1] / usual
    begins_flying = HALF_LAP < first < FLYING_LAP
    ends_with_the_start = last < HALF_LAP if len(times) in HALF_LAP_FIRST else last > WHOLE_LAP
    return begins_flying and ends_with_the_start


def _are_lap_and_total(laps: list[_Line]) -> bool:
    """Whether two times on a line are a lap and the time so far, and not two skaters' laps."""
    pairs = itertools.pairwise(line.times for line in laps)
    agree = [abs(max(now) - max(before) - min(now)) <= 2 * ROUNDING for before, now in pairs]
    return 2 * sum(agree) >= len(agree)


def _lacks_last_lap(total: _Line, laps: list[_Line]) -> bool:
    """Whether the total is a lap after the last, as when the watch was stopped at the finish."""
    times = [max(line.times) for line in laps]
    elapsed = are_elapsed([times])
    reached, lap = (times[-1], times[-1] - times[-2]) if elapsed else (sum(times), times[-1])
    complete = len(laps) in (*HALF_LAP_FIRST, *WHOLE_LAP_FIRST)
    return not complete and 0.7 * lap < total.times[0] - reached < 1.5 * lap
