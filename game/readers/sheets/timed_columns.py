"""Finds which columns hold the splits and the result, and in which layout, from their cells."""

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
    Series,
    is_round_or_lap,
    is_to_go,
)
from game.readers.sheets.countdown import LEAST_STEP, begin_with_the_start
from game.readers.source import IGNORE
from game.readers.tables import Row
from game.readers.times import is_time, number_of, timing_of
from game.sport.remarks import Kind

SAME_TIME = 0.06  # s within which a total is that of the splits
SKATER = "skater"  # the meaning of a column that holds one skater's laps


def holds_times(rows: list[Row], column: int) -> bool:
    cells = [c for row in rows if not is_blank(c := row.at(column)) and not is_ending(c)]
    return 2 * sum(map(is_time, cells)) > len(cells)


def are_elapsed(series: Iterable[Sequence[float | None]]) -> bool:
    """Whether most of the times grow by a lap each, as elapsed times do and lap times do not."""
    steps = [b - a for times in series for a, b in itertools.pairwise(times) if a and b]
    return 2 * sum(step > LEAST_STEP for step in steps) > len(steps)


def time_at(columns: Columns, row: Row, column: int) -> float | None:
    return timing_of(row.at(column), columns.seconds_in(column) or 1.0).time


def finish_time(columns: Columns, row: Row) -> float | None:
    """Returns the time at the finish, if this one row shows it."""
    if (result := columns.first("result")) is not None:
        return time_at(columns, row, result)
    times = _times_in(columns, row, columns.elapsed or columns.laps)
    while times and times[-1] is None:
        times.pop()
    if not times or None in times:
        return None
    return times[-1] if columns.elapsed else sum(filter(None, times))


def _times_in(columns: Columns, row: Row, series: Series) -> list[float | None]:
    cells = (series[number] for number in sorted(series))
    return [time_at(columns, row, column) if row.at(column) else None for column in cells]


def find_times(columns: Columns, rows: list[Row]) -> None:
    """Finds the layout. With a row for each skater it sets `laps` or `elapsed`. With a row for each
    lap it marks a "lap" column, and perhaps SKATER columns. Otherwise there is only a result."""
    _choose_series(columns, rows)
    if not (columns.laps or columns.elapsed) and _find_lap_column(columns, rows):
        _choose_lap_times(columns, rows)
    else:
        for column in columns.all("lap", "lap time", "elapsed", "opening"):
            _use_other_meaning(columns, column)
        _choose_result(columns, rows)


def _use_other_meaning(columns: Columns, column: int) -> None:
    """Gives a column that turned out not to number laps its heading's other meaning, if any."""
    del columns.meanings[column]
    if is_round_or_lap(columns.headings[column]):
        columns.meanings[column] = "round"
    elif columns.headings[column] == "#":
        columns.meanings[column] = IGNORE if columns.all("helmet") else "helmet"


def _choose_series(columns: Columns, rows: list[Row]) -> None:
    """Picks the series of lap times and of elapsed times, where a skater has one row."""

    def timed(series: Series) -> int:
        return sum(holds_times(rows, column) for column in series.values())

    found = sorted(filter(timed, columns.runs), key=timed, reverse=True)
    if not found and (found := list(filter(timed, columns.other_series))):
        first = columns.headings[found[0][min(found[0])]]
        columns.remarks.append(Kind.NUMBERED_SPLITS.of(first))
    found = found or columns.runs[:1]  # whole seconds, or no times at all
    found.sort(key=lambda series: columns.from_user.isdisjoint(series.values()))
    for series in found:
        if _counts_down(columns, rows, series):
            columns.counts_down = True
            series = {-number: column for number, column in series.items()}
        elapsed = are_elapsed(_times_in(columns, row, series) for row in rows)
        if elapsed and not columns.elapsed:
            columns.elapsed = series
        elif not elapsed and not columns.laps:
            columns.laps = series
    if columns.laps and columns.elapsed and not _laps_match_elapsed(columns, rows):
        columns.laps = {}  # such as speeds
    chosen = columns.elapsed or columns.laps
    if columns.counts_down:
        _take_finish(columns, rows, chosen)
    for column in columns.all("opening")[:1]:
        times = [time for row in rows if (time := time_at(columns, row, column))]
        if chosen and holds_times(rows, column) and statistics.median(times) < 60:
            chosen[min(chosen) - 1 if columns.counts_down else 0.0] = column
    for word, series in (("lap", columns.laps), ("elapsed", columns.elapsed)):
        before = min(series) - 1 if series and columns.counts_down else 0
        columns.meanings |= {column: f"{word} {n - before:g}" for n, column in series.items()}
    columns.runs = []


def _counts_down(columns: Columns, rows: list[Row], series: Series) -> bool:
    """Whether the series counts laps to go, by its words or by numbers that fall to the right."""
    if columns.from_user >= {*series.values()}:
        return False
    if is_to_go(columns.headings[next(iter(series.values()))]):
        return True
    falling = sorted(series, key=series.__getitem__) == sorted(series, reverse=True)
    return falling and begin_with_the_start(_times_in(columns, row, series)[::-1] for row in rows)


def _take_finish(columns: Columns, rows: list[Row], series: Series) -> None:
    """Adds the column after "1 to go" to the series, unless it only repeats the result."""
    column = series[max(series)] + 1
    headed = columns.all("result", "time")
    if max(series) != -1 or column not in headed or column in columns.from_user:
        return
    only_result = len(headed) == 1 and columns.all("place")
    if _is_a_lap(columns, rows, column) or (series is columns.elapsed and not only_result):
        series[0.0] = column
        del columns.meanings[column]


def _laps_match_elapsed(columns: Columns, rows: list[Row]) -> bool:
    first_lap, first_split = (series[min(series)] for series in (columns.laps, columns.elapsed))
    pairs = ((time_at(columns, row, first_lap), time_at(columns, row, first_split)) for row in rows)
    return any(lap and elapsed and abs(lap - elapsed) < SAME_TIME for lap, elapsed in pairs)


def _choose_result(columns: Columns, rows: list[Row]) -> None:
    """Picks the result's column. Of Result and Time, one may hold only the place or the marks."""
    headed = columns.all("result", "time")
    for column in headed:
        del columns.meanings[column]
    timed = [c for c in headed if holds_times(rows, c) or c in columns.from_user]
    timed = timed or [c for c in headed if any((time_at(columns, r, c) or 0) > 12 for r in rows)]
    for column in headed:
        numbered = any(number_of(row.at(column)) for row in rows)
        if column not in timed and not holds_times(rows, column):
            columns.meanings[column] = "place" if numbered else "mark"
    last_laps = [c for c in timed if c not in columns.from_user and _is_a_lap(columns, rows, c)]
    for column in last_laps[:1]:
        number = max(columns.laps) + 1
        columns.laps[number], columns.meanings[column] = column, f"lap {len(columns.laps) + 1}"
        columns.note_read_as(column, "the last lap")
        timed.remove(column)
    if timed:
        columns.meanings[timed[0]] = "result"
    else:
        _find_result(columns, rows, [finish_time(columns, row) for row in rows])


def _is_a_lap(columns: Columns, rows: list[Row], column: int) -> bool:
    """Whether the column holds a single lap's time, as Finish may after Lap 4."""
    pairs = [(time_at(columns, row, column), finish_time(columns, row)) for row in rows]
    short = [2 * time < total for time, total in pairs if time and total]
    return not columns.elapsed and 2 * sum(short) > len(short)


def _find_result(columns: Columns, rows: list[Row], totals: Sequence[float | None]) -> None:
    """Takes an unknown column as the result if it mostly holds the total of the splits."""
    for column in columns.unknown:
        pairs = zip(totals, (time_at(columns, row, column) for row in rows), strict=True)
        near = [abs(total - time) <= SAME_TIME for total, time in pairs if total and time]
        if near and 2 * sum(near) >= len(near) and holds_times(rows, column):
            columns.meanings[column] = "result"
            columns.note_read_as(column, "the result")
            return


def by_skater(columns: Columns, rows: list[Row]) -> list[list[Row]]:
    """Groups rows of laps by skater. Races that only an unknown column separates are mixed."""
    keys = columns.all("lane", *ABOUT_SKATERS, *RACE_KEYS, *PERHAPS_RACE_KEYS)
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(map(row.at, keys))].append(row)
    return list(groups.values())


def _find_lap_column(columns: Columns, rows: list[Row]) -> bool:
    skaters = [laps for laps in by_skater(columns, rows) if len(laps) > 1]

    def counts_laps(column: int, least: int) -> bool:
        numbers = [{number_of(row.at(column)) or 0 for row in laps} for laps in skaters]
        # Lap numbers begin near 1 unless they are metres, while helmet numbers begin anywhere.
        by_metres = columns.headings[column] != "#" and len(max(numbers, key=len, default=())) > 3
        counted = [
            len(seen) >= least
            and max(seen) - min(seen) >= len(seen) - 1
            and (min(seen) <= 2 or (by_metres and min(seen) > MOST_SPLITS / 2))
            for seen in numbers
        ]
        return not holds_times(rows, column) and 2 * sum(counted) > len(counted)

    headed, timed = columns.all("lap"), columns.first(*LAP_TIMES)
    numbering = (
        c for c in headed if c in columns.from_user or counts_laps(c, 2) or _has_half_laps(rows, c)
    )
    lap = next(numbering, None)
    if lap is None and timed is not None and columns.all("lane", *ABOUT_SKATERS):
        lap = next((column for column in columns.unknown if counts_laps(column, 4)), None)
        shortest = min(filter(None, (time_at(columns, row, timed) for row in rows)), default=0)
        if lap is not None and shortest < 20:  # s; no race is so short
            columns.note_read_as(lap, "the lap's number")
        else:
            lap = None
    for column in headed:
        _use_other_meaning(columns, column)
        if lap is not None and columns.headings[column] == "#":
            columns.meanings[column] = IGNORE  # it may count the rows
        if lap is not None and holds_times(rows, column):
            columns.meanings[column] = "time"  # Split, beside Lap
    if lap is not None:
        columns.meanings[lap] = "lap"
        to_go = is_to_go(columns.headings[lap])
        columns.counts_down = to_go or _numbers_fall(columns, skaters, lap)
    return lap is not None


def _numbers_fall(columns: Columns, skaters: list[list[Row]], lap: int) -> bool:
    """Whether the laps' numbers fall down the rows, over times that begin a race."""
    timed = columns.first(*LAP_TIMES)
    numbers = [[number_of(row.at(lap)) or 0 for row in each] for each in skaters]
    falling = all(each == sorted(each, reverse=True) for each in numbers)
    if timed is None or not falling:
        return False
    return begin_with_the_start([time_at(columns, row, timed) for row in each] for each in skaters)


def _has_half_laps(rows: list[Row], column: int) -> bool:
    return any(re.fullmatch(r"0[.,]50*", row.at(column)) for row in rows)


def _choose_lap_times(columns: Columns, rows: list[Row]) -> None:
    """Tells lap times from elapsed times and the result, where each lap has a row."""
    lap = columns.all("lap")[0]
    candidates = columns.all(*LAP_TIMES)
    if not candidates and not columns.all("lane", *ABOUT_SKATERS):
        for column in columns.unknown:
            cells = [row.at(column) for row in rows]
            if any(map(is_time, cells)) or all(is_blank(c) or is_ending(c) for c in cells):
                columns.meanings[column] = SKATER
        return
    by_number = ({number_of(r.at(lap)) or 0: r for r in each} for each in by_skater(columns, rows))
    laps = [sorted(each.items(), reverse=columns.counts_down) for each in by_number]

    def series_of(column: int) -> list[list[float | None]]:
        return [[time_at(columns, row, column) for _, row in each] for each in laps]

    def is_unchanging(column: int) -> bool:
        varied = [len(set(times) - {None}) > 1 for times in series_of(column) if len(times) > 1]
        return 2 * sum(varied) < len(varied)

    if not candidates:
        timed = (column for column in columns.unknown if holds_times(rows, column))
        candidates = [column for column in timed if not is_unchanging(column)][:1]
        for column in candidates:
            columns.note_read_as(column, "splits")
    for column in (*candidates, *columns.all("result")):
        series, unchanging = series_of(column), is_unchanging(column)
        headed = columns.meanings.pop(column, None)
        meaning = "elapsed" if are_elapsed(series) else "lap time"
        repeats_the_result = unchanging and headed != "lap time" and len(candidates) > 1
        if repeats_the_result or (headed == "result" and meaning != "elapsed"):
            meaning = "result"
        if not any(map(any, series)) and len(candidates) > 1:
            meaning = IGNORE
        if meaning == IGNORE or not columns.all(meaning):
            columns.meanings[column] = meaning
    if not columns.all("result") and (timed_by := columns.first("elapsed", "lap time")) is not None:
        total = max if columns.meanings[timed_by] == "elapsed" else sum
        totals = [total([0.0, *filter(None, times)]) for times in series_of(timed_by)]
        _find_result(columns, [each[-1][1] for each in laps], totals)
