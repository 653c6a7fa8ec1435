"""One skater's laps as a stopwatch's app shares them: a line for each, in either order, perhaps
numbered, perhaps with the time so far, and perhaps under or over their total."""

import itertools
import re
import statistics
from typing import NamedTuple

from game.readers.headings import vocabulary
from game.readers.sheets.timed_columns import grow
from game.readers.tables import Row
from game.readers.times import looks_timed, timing_of
from game.readers.titles import said_in

MOST_LINES = 250
ROUNDING = 0.1  # s that each lap may be off
# A standing start, as a share of a flying lap: the most for half a lap, the least for a whole one.
HALF_LAP, WHOLE_LAP = 0.9, 1.2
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
    def lap(self) -> int | None:
        found = _NUMBERED.fullmatch(self.label)
        word = found[1].strip(" #.") if found else ""
        counts = not word or vocabulary("sheet").meaning(word) in ("lap", "round", "helmet")
        return int(found[2]) if found and counts else None


def with_header(rows: list[Row]) -> list[Row]:
    """The laps in the order of skating, under a header. There are none for any other text."""
    if len(rows) > MOST_LINES:
        return []
    lines = [line for row in rows if (line := _line(row))]
    totals = [line for line in lines if line.label and line.lap is None]
    laps = [line for line in lines if line not in totals]
    if len(laps) < 2 or len(totals) > 2 or any(len(line.cells) > 2 for line in laps):
        return []
    if any(len(line.cells) > 1 for line in totals):
        return []
    for total in (laps[0], laps[-1]):
        others = [line for line in laps if line is not total]
        if total.lap is None and len(total.cells) == 1 and _sums_up(total, others):
            laps, totals = others, [total]
            break
    numbers = [line.lap for line in laps]
    if None in numbers:
        laps = laps[::-1] if _is_newest_first(laps) else laps
        numbers = [*range(1, len(laps) + 1)]
    in_order = [line for _, line in sorted(zip(numbers, laps, strict=True))]
    if any(len(line.cells) > 1 for line in laps) and not _are_lap_and_total(in_order):
        return []
    titles = [row for row in rows if row.number < laps[0].row and _is_a_title(row)]
    table = [
        Row(line.row, [str(number), " ".join(line.cells)])
        for number, line in zip(numbers, laps, strict=True)
    ]
    header = ["Lap", "Time"]
    # A watch that ran on after the last lap shows a total that is no result.
    if result := next((own for own in totals if _lacks_last_lap(own, in_order)), None):
        table.append(Row(result.row, ["Finish", result.cells[0]]))
    return [*(Row(row.number, [" ".join(row.cells)]) for row in titles), Row(0, header), *table]


def _is_a_title(row: Row) -> bool:
    return bool(said_in(" ".join(row.cells)).facts.keys() & {"distance", "date", "heat"})


def _line(row: Row) -> _Line | None:
    text = " ".join(filter(None, row.cells))
    if re.match(r"\D*\d+[.)]? \d \d\d[.,]|\D+ \d \d\d[.,]\d+$", text) and not re.match(
        r"(?:\D+ )?\d \d\d[.,]\d+$", text
    ):
        label, _, rest = re.split(r"( )(?=\d \d\d[.,])", text, maxsplit=1)
        text = f"{label} {_SPACED_CLOCK.sub(lambda found: f'{found[1]}:', rest)}"
    words = [word.strip("+(),;") for word in text.split()]
    cells = [word for word in words if looks_timed(word)]
    if not cells or said_in(text).facts.keys() & {"date"}:
        return None
    label = words[: words.index(cells[0])]
    if len(cells) == 2 and len(label) > 2 and vocabulary("sheet").meaning(label[-1].rstrip(":")):
        label.pop()  # as in Lap 1 Split 7.41 Total 7.41
    return _Line(row.number, " ".join(label), cells)


def _sums_up(total: _Line, laps: list[_Line]) -> bool:
    times, (time,) = [max(line.times) for line in laps], total.times
    if len(laps) < 2:
        return False
    if any(len(line.cells) > 1 or line.lap is not None for line in laps):
        return True
    elapsed = grow([[*sorted(times)]])
    return time == max(times) if elapsed else abs(time - sum(times)) <= ROUNDING * len(laps)


def _is_newest_first(laps: list[_Line]) -> bool:
    """Times so far then fall. Laps alone then end with the start, and begin like any other."""
    times = [max(line.times) for line in laps]
    if grow([[*times[::-1]]]):
        return True
    if len(times) < 4 or grow([[*times]]):
        return False
    usual = statistics.median(times)
    first, last = times[0] / usual, times[-1] / usual
    return (
        HALF_LAP < first < WHOLE_LAP - 0.1
        and (last < HALF_LAP or last > WHOLE_LAP)
        and (last < 1) == (len(times) in (5, 14))
    )


def _are_lap_and_total(laps: list[_Line]) -> bool:
    """And not the laps of two skaters."""
    pairs = itertools.pairwise(line.times for line in laps)
    agree = [abs(max(own) - max(before) - min(own)) <= 2 * ROUNDING for before, own in pairs]
    return 2 * sum(agree) >= len(agree)


def _lacks_last_lap(total: _Line, laps: list[_Line]) -> bool:
    """Stopping a watch at the finish records no lap, so the total comes a lap after the last."""
    times = [max(line.times) for line in laps]
    elapsed = grow([[*times]])
    reached, lap = (times[-1], times[-1] - times[-2]) if elapsed else (sum(times), times[-1])
    return 0.7 * lap < total.times[0] - reached < 1.5 * lap and len(laps) not in (5, 9, 14, 27)
