"""Which columns hold the splits and the result, and in which layout, by what their cells hold."""

import itertools
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence

from game.readers.cells import is_blank
from game.readers.endings import is_ending
from game.readers.sheets.columns import (
    ABOUT_SKATERS,
    LAP_TIMES,
    MOST_SPLITS,
    PERHAPS_RACE_KEYS,
    RACE_KEYS,
    Columns,
    Run,
    is_round_or_lap,
    is_to_go,
)
from game.readers.sheets.countdown import LEAST_STEP, begin_with_the_start
from game.readers.source import IGNORE
from game.readers.tables import Row
from game.readers.times import looks_timed, number_of, timing_of
from game.sport.remarks import Kind

SAME_TIME = 0.06  # s within which a total is that of the splits
SKATER = "skater"  # the meaning of a column that holds one skater's laps


def holds_times(rows: list[Row], column: int) -> bool:
    cells = [c for row in rows if not is_blank(c := row.at(column)) and not is_ending(c)]
    return 2 * sum(map(looks_timed, cells)) > len(cells)


def grow(series: Iterable[list[float | None]]) -> bool:
    """Whether these are elapsed times."""
    steps = [
        b - a > LEAST_STEP for times in series for a, b in itertools.pairwise(times) if a and b
    ]
    return 2 * sum(steps) > len(steps)


def time_at(columns: Columns, row: Row, column: int) -> float | None:
    return timing_of(row.at(column), columns.seconds_in(column) or 1.0).time


def finish_time(columns: Columns, row: Row) -> float | None:
    """As far as one row tells it."""
    if (result := columns.first("result")) is not None:
        return time_at(columns, row, result)
    times = _series(columns, row, columns.elapsed or columns.laps)
    while times and times[-1] is None:
        times.pop()
    if not times or None in times:
        return None
    return times[-1] if columns.elapsed else sum(filter(None, times))


def _series(columns: Columns, row: Row, run: Run) -> list[float | None]:
    cells = (run[number] for number in sorted(run))
    return [time_at(columns, row, column) if row.at(column) else None for column in cells]


def find_times(columns: Columns, rows: list[Row]) -> None:
    """Afterwards the layout is known: `laps` or `elapsed` where a skater has one row; a "lap"
    column where they have one for each lap, or SKATER columns; or else only a result."""
    _choose_runs(columns, rows)
    if not (columns.laps or columns.elapsed) and _find_lap_column(columns, rows):
        _choose_lap_times(columns, rows)
    else:
        for column in columns.all("lap", "lap time", "elapsed", "opening"):
            _unless_a_lap(columns, column)
        _choose_result(columns, rows)


def _unless_a_lap(columns: Columns, column: int) -> None:
    """Some headings of laps have a second meaning."""
    del columns.meanings[column]
    if is_round_or_lap(columns.headings[column]):
        columns.meanings[column] = "round"
    elif columns.headings[column] == "#":
        columns.meanings[column] = IGNORE if columns.all("helmet") else "helmet"


def _choose_runs(columns: Columns, rows: list[Row]) -> None:
    def timed(run: Run) -> int:
        return sum(holds_times(rows, column) for column in run.values())

    runs = sorted(filter(timed, columns.runs), key=timed, reverse=True)
    if not runs and (runs := list(filter(timed, columns.other_runs))):
        first = columns.headings[runs[0][min(runs[0])]]
        columns.remarks.append(Kind.NUMBERED_SPLITS.of(first))
    runs = runs or columns.runs[:1]  # whole seconds, or no times at all
    runs.sort(key=lambda run: columns.told.isdisjoint(run.values()))
    for run in runs:
        if _counts_down(columns, rows, run):
            columns.counts_down, run = True, {-number: column for number, column in run.items()}
        elapsed = grow(_series(columns, row, run) for row in rows)
        if elapsed and not columns.elapsed:
            columns.elapsed = run
        elif not elapsed and not columns.laps:
            columns.laps = run
    if columns.laps and columns.elapsed and not _agree(columns, rows):
        columns.laps = {}  # such as speeds
    chosen = columns.elapsed or columns.laps
    if columns.counts_down:
        _take_finish(columns, rows, chosen)
    for column in columns.all("opening")[:1]:
        times = [time for row in rows if (time := time_at(columns, row, column))]
        if chosen and holds_times(rows, column) and statistics.median(times) < 60:
            chosen[min(chosen) - 1 if columns.counts_down else 0.0] = column
    for word, run in (("lap", columns.laps), ("elapsed", columns.elapsed)):
        before = min(run) - 1 if run and columns.counts_down else 0
        columns.meanings |= {column: f"{word} {n - before:g}" for n, column in run.items()}
    columns.runs = []


def _counts_down(columns: Columns, rows: list[Row], run: Run) -> bool:
    """By its words, or by numbers that fall from left to right over times that begin a race."""
    if columns.told >= {*run.values()}:
        return False
    if is_to_go(columns.headings[next(iter(run.values()))]):
        return True
    falling = sorted(run, key=run.__getitem__) == sorted(run, reverse=True)
    return falling and begin_with_the_start(_series(columns, row, run)[::-1] for row in rows)


def _take_finish(columns: Columns, rows: list[Row], run: Run) -> None:
    """After "1 to go" comes the finish, which may be a lap, or the result once more."""
    column = run[max(run)] + 1
    headed = columns.all("result", "time")
    if max(run) != -1 or column not in headed or column in columns.told:
        return
    only_result = len(headed) == 1 and columns.all("place")
    if _is_a_lap(columns, rows, column) or (run is columns.elapsed and not only_result):
        run[0.0] = column
        del columns.meanings[column]


def _agree(columns: Columns, rows: list[Row]) -> bool:
    pairs = (
        (_series(columns, row, columns.laps)[0], _series(columns, row, columns.elapsed)[0])
        for row in rows
    )
    return any(lap and elapsed and abs(lap - elapsed) < SAME_TIME for lap, elapsed in pairs)


def _choose_result(columns: Columns, rows: list[Row]) -> None:
    """Of Result and Time, the one may hold only the place or the marks."""
    headed = columns.all("result", "time")
    for column in headed:
        del columns.meanings[column]
    timed = [column for column in headed if holds_times(rows, column) or column in columns.told]
    timed = timed or [c for c in headed if any((time_at(columns, r, c) or 0) > 12 for r in rows)]
    for column in headed:
        numbered = any(number_of(row.at(column)) for row in rows)
        if column not in timed and not holds_times(rows, column):
            columns.meanings[column] = "place" if numbered else "mark"
    for column in [c for c in timed if c not in columns.told and _is_a_lap(columns, rows, c)][:1]:
        number = max(columns.laps) + 1
        columns.laps[number], columns.meanings[column] = column, f"lap {len(columns.laps) + 1}"
        columns.say_read_as(column, "the last lap")
        timed.remove(column)
    if timed:
        columns.meanings[timed[0]] = "result"
    else:
        _find_result(columns, rows, [finish_time(columns, row) for row in rows])


def _is_a_lap(columns: Columns, rows: list[Row], column: int) -> bool:
    """As Finish may be, after Lap 4."""
    pairs = [(time_at(columns, row, column), finish_time(columns, row)) for row in rows]
    short = [2 * time < total for time, total in pairs if time and total]
    return not columns.elapsed and 2 * sum(short) > len(short)


def _find_result(columns: Columns, rows: list[Row], totals: Sequence[float | None]) -> None:
    """An unknown column is the result if it mostly holds the total of the splits."""
    for column in columns.unknown:
        pairs = zip(totals, (time_at(columns, row, column) for row in rows), strict=True)
        near = [abs(total - time) <= SAME_TIME for total, time in pairs if total and time]
        if near and 2 * sum(near) >= len(near) and holds_times(rows, column):
            columns.meanings[column] = "result"
            columns.say_read_as(column, "the result")
            return


def by_skater(columns: Columns, rows: list[Row]) -> list[list[Row]]:
    """Where each lap has a row. Races that only an unknown column tells apart run together."""
    keys = columns.all("lane", *ABOUT_SKATERS, *RACE_KEYS, *PERHAPS_RACE_KEYS)
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(map(row.at, keys))].append(row)
    return list(groups.values())


def _find_lap_column(columns: Columns, rows: list[Row]) -> bool:
    skaters = [own for own in by_skater(columns, rows) if len(own) > 1]

    def counts_laps(column: int, least: int) -> bool:
        numbers = [{number_of(row.at(column)) or 0 for row in own} for own in skaters]
        # One skater's helmets in several meets, or the laps of their races, begin anywhere.
        by_metres = columns.headings[column] != "#" and len(max(numbers, key=len, default=())) > 3
        counted = [
            len(own) >= least
            and max(own) - min(own) >= len(own) - 1
            and (min(own) <= 2 or (by_metres and min(own) > MOST_SPLITS / 2))
            for own in numbers
        ]
        return not holds_times(rows, column) and 2 * sum(counted) > len(counted)

    headed, timed = columns.all("lap"), columns.first(*LAP_TIMES)
    lap = next(
        (c for c in headed if c in columns.told or counts_laps(c, 2) or _halves(rows, c)), None
    )
    if lap is None and timed is not None and columns.all("lane", *ABOUT_SKATERS):
        lap = next((column for column in columns.unknown if counts_laps(column, 4)), None)
        shortest = min(filter(None, (time_at(columns, row, timed) for row in rows)), default=0)
        if lap is not None and shortest < 20:  # s; no race is so short
            columns.say_read_as(lap, "the lap's number")
        else:
            lap = None
    for column in headed:
        _unless_a_lap(columns, column)
        if lap is not None and columns.headings[column] == "#":
            columns.meanings[column] = IGNORE  # it may count the rows
        if lap is not None and holds_times(rows, column):
            columns.meanings[column] = "time"  # Split, beside Lap
    if lap is not None:
        columns.meanings[lap] = "lap"
        columns.counts_down = is_to_go(columns.headings[lap]) or _fall(columns, skaters, lap)
    return lap is not None


def _fall(columns: Columns, skaters: list[list[Row]], lap: int) -> bool:
    """Whether the laps' numbers fall down the rows, over times that begin a race."""
    timed = columns.first(*LAP_TIMES)
    numbers = [[number_of(row.at(lap)) or 0 for row in own] for own in skaters]
    falling = all(own == sorted(own, reverse=True) for own in numbers)
    if timed is None or not falling:
        return False
    return begin_with_the_start([time_at(columns, row, timed) for row in own] for own in skaters)


def _halves(rows: list[Row], column: int) -> bool:
    return any(re.fullmatch(r"0[.,]50*", row.at(column)) for row in rows)


def _choose_lap_times(columns: Columns, rows: list[Row]) -> None:
    lap = columns.all("lap")[0]
    candidates = columns.all(*LAP_TIMES)
    if not candidates and not columns.all("lane", *ABOUT_SKATERS):
        for column in columns.unknown:
            cells = [row.at(column) for row in rows]
            if any(map(looks_timed, cells)) or all(is_blank(c) or is_ending(c) for c in cells):
                columns.meanings[column] = SKATER
        return
    laps = [
        sorted(
            {number_of(row.at(lap)) or 0: row for row in own}.items(), reverse=columns.counts_down
        )
        for own in by_skater(columns, rows)
    ]

    def series_of(column: int) -> list[list[float | None]]:
        return [[time_at(columns, row, column) for _, row in own] for own in laps]

    def is_unchanging(column: int) -> bool:
        varied = [len(set(times) - {None}) > 1 for times in series_of(column) if len(times) > 1]
        return 2 * sum(varied) < len(varied)

    if not candidates:
        timed = (column for column in columns.unknown if holds_times(rows, column))
        candidates = [column for column in timed if not is_unchanging(column)][:1]
        for column in candidates:
            columns.say_read_as(column, "splits")
    for column in (*candidates, *columns.all("result")):
        series, unchanging = series_of(column), is_unchanging(column)
        headed = columns.meanings.pop(column, None)
        meaning = "elapsed" if grow(series) else "lap time"
        if (headed == "result" and meaning != "elapsed") or (
            unchanging and headed != "lap time" and len(candidates) > 1
        ):
            meaning = "result"
        if not any(map(any, series)) and len(candidates) > 1:
            meaning = IGNORE
        if meaning == IGNORE or not columns.all(meaning):
            columns.meanings[column] = meaning
    if not columns.all("result") and (timed_by := columns.first("elapsed", "lap time")) is not None:
        total = max if columns.meanings[timed_by] == "elapsed" else sum
        totals = [total([0.0, *filter(None, times)]) for times in series_of(timed_by)]
        _find_result(columns, [own[-1][1] for own in laps], totals)
