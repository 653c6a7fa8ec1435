"""Decides what every column means, by what its cells hold as well as by its heading.

Whatever is guessed from the cells alone gets a remark that names the column, and so does a column
that is left unused although it might matter. A remark is stored in replays, which are passed
around, so it never quotes a cell.
"""

import itertools
import re
from collections.abc import Callable

from game.readers.cells import is_blank
from game.readers.endings import ending_of, is_ending
from game.readers.headings import key_of, vocabulary
from game.readers.sheets import timed_columns
from game.readers.sheets.columns import ABOUT_SKATERS, DATE_PARTS, NAMES, RACE_KEYS, Columns
from game.readers.sheets.statuses import looks_like_a_code
from game.readers.sheets.timed_columns import SKATER, finish_time, holds_times
from game.readers.source import IGNORE, UnclearColumns
from game.readers.tables import Row
from game.readers.times import number_of
from game.readers.title_words import METRES
from game.rink.model import MAX_LANES
from game.sport.remarks import Kind, columns_that

SAMPLE = 2000  # rows by which a column is judged; marks are sought in all
MOSTLY = 0.8
_SINGLE_MEANINGS = ("lane", "place", "position", *ABOUT_SKATERS)  # only one column of each is used
_ORDINAL = re.compile(r"\d\d?(?:°|o|st|nd|rd|th|er|re|e|ème|de|ste|位|위)")
_METRES = ("", "m", "meter", "meters", "metre", "metres", "米", "미터")


def resolve_columns(columns: Columns, rows: list[Row], source: str) -> None:
    sample = rows[:SAMPLE]
    _find_date_parts(columns, sample)
    _use_one_of_each(columns, sample)
    _find_facts(columns, sample)
    _find_names(columns, sample)
    timed_columns.find_times(columns, sample)
    _drop_row_numbers(columns, sample)
    columns.unused_times = [column for column in columns.unknown if holds_times(sample, column)]
    if not columns.all(SKATER):
        _find_lanes_and_places(columns, sample)
        _find_marks(columns, rows)
    _check(columns, sample, source)


def _filled(rows: list[Row], column: int) -> list[str]:
    return [cell for row in rows if not is_blank(cell := row.at(column))]


def _assume(columns: Columns, column: int, meaning: str, words: str) -> None:
    columns.meanings[column] = meaning
    columns.note_read_as(column, words)


def _use_one_of_each(columns: Columns, rows: list[Row]) -> None:
    if len(clubs := columns.all("club")) > 1 and not columns.all(*NAMES):
        columns.meanings[min(clubs)] = "name"  # a relay's Team, beside its Affiliation
    for meaning in _SINGLE_MEANINGS:
        headed = sorted(columns.all(meaning), key=lambda column: not _filled(rows, column))
        for column in headed[1:]:
            del columns.meanings[column]
    for column in columns.all("category", "venue"):  # Class. may be Italian for a place
        cells = [cell for cell in _filled(rows, column) if not is_ending(cell)]
        if column not in columns.from_user and cells and _are_lanes_or_places(cells):
            del columns.meanings[column]
    for column in columns.unknown:
        ordinals = [bool(_ORDINAL.fullmatch(cell)) for cell in _filled(rows, column)]
        if 2 * sum(ordinals) > len(ordinals) and not columns.all("place"):
            _assume(columns, column, "place", "the places")


def _find_date_parts(columns: Columns, rows: list[Row]) -> None:
    """Takes columns of year, month and day as the race's date. One alone is no date, and all three
    are a date of birth if they change from skater to skater."""
    parts = [column for part in DATE_PARTS for column in columns.all(part)[:1]]
    days = [tuple(map(row.at, parts)) for row in rows]
    of_skaters = len(rows) > 2 and all(a != b for a, b in itertools.pairwise(days))
    of_skaters &= bool(columns.all("lane", "place")) and columns.from_user.isdisjoint(parts)
    columns.meanings |= dict.fromkeys(columns.all(*DATE_PARTS), "venue")
    if len(parts) == len(DATE_PARTS) and not (columns.all("date") or of_skaters):
        columns.date_parts = parts
        columns.meanings |= dict.fromkeys(parts, "date")


def _drop_row_numbers(columns: Columns, rows: list[Row]) -> None:
    for column in columns.all("helmet", "id"):
        numbers = [row.at(column) for row in rows]
        if column not in columns.from_user and numbers == [str(n + 1) for n in range(len(rows))]:
            columns.meanings[column] = IGNORE  # it only counts the rows


def _find_facts(columns: Columns, rows: list[Row]) -> None:
    """Recognises columns of sexes, events and rounds by the words in their cells."""
    tests: dict[str, Callable[[str], object]] = {
        "sex": vocabulary("sex").meaning,
        "event": METRES.search,
        "round": lambda cell: "round" in vocabulary("word").within(cell),
        "category": vocabulary("sex").within,
    }
    for column in [*columns.unknown, *columns.all("lap")]:
        cells = set(_filled(rows, column))
        meaning = next((m for m, test in tests.items() if cells and all(map(test, cells))), None)
        if meaning and column not in columns.from_user:
            columns.meanings[column] = meaning


def _find_names(columns: Columns, rows: list[Row]) -> None:
    """If no heading gave the names, takes the unknown column with the most different words."""
    if columns.all(*NAMES) or list(columns.meanings.values()) == ["lap"]:
        return
    letters: dict[int, int] = {}
    for column in columns.unknown:
        cells = _filled(rows, column)
        names = {c for c in set(cells) if sum(map(str.isalpha, c)) > 1 and not is_ending(c)}
        varied = len(names) > 1 or len(rows) == 1 or not columns.all("lane")
        if varied and sum(cell in names for cell in cells) > MOSTLY * len(rows):
            letters[column] = sum(min(len(name), 12) for name in names)
    if letters:
        _assume(columns, max(letters, key=letters.__getitem__), "name", "the names")


def _find_lanes_and_places(columns: Columns, rows: list[Row]) -> None:
    """Takes small numbers in the order of finishing as places, and others as lanes."""
    skaters = [[row] for row in rows]
    if columns.all("lap"):
        skaters = timed_columns.by_skater(columns, rows)
    firsts = [laps[0] for laps in skaters]
    for column in columns.all("position"):
        del columns.meanings[column]
        if sum(len({row.at(column) for row in laps}) > 1 for laps in skaters) > len(skaters) / 5:
            columns.meanings[column] = IGNORE  # the position at each lap
        elif columns.all("lane"):
            columns.meanings[column] = IGNORE if columns.all("place") else "place"
        elif not columns.all("place") and _follows_the_times(columns, firsts, column):
            _assume(columns, column, "place", "the places")
        else:
            _assume(columns, column, "lane", "the lanes")

    for column in columns.unknown:
        if _holds_unheaded_places(columns, firsts, column):
            columns.meanings[column] = "place"
    small = [column for column in columns.unknown if _are_lanes_or_places(_filled(firsts, column))]
    places = [column for column in small if _follows_the_times(columns, firsts, column)]
    lanes = small if columns.all("place") else [c for c in small if c not in places]
    if len(lanes) == 1 and not columns.all("lane"):
        _assume(columns, lanes[0], "lane", "the lanes")
    if len(places) == 1 and columns.all("lane") and not columns.all("place"):
        _assume(columns, places[0], "place", "the places")


def _holds_unheaded_places(columns: Columns, rows: list[Row], column: int) -> bool:
    """Whether a column with no heading holds places, as it often does in results without splits."""
    unheaded = columns.headings[column] == f"column {column + 1}"
    if not unheaded or columns.all("place", "lap") or columns.laps or columns.elapsed:
        return False
    cells = [cell for cell in _filled(rows, column) if not is_ending(cell)]
    numbered = 1 in map(number_of, cells) and all(map(number_of, cells))
    timed = any(finish_time(columns, row) for row in rows)
    alone = all(number_of(cell) == 1 for cell in cells)
    return numbered and timed and (alone or _follows_the_times(columns, rows, column))


def _are_lanes_or_places(cells: list[str]) -> bool:
    """Whether the cells are small numbers that include 1, and mostly change from row to row."""
    numbers = [number_of(c) if c[0].isdigit() else None for c in cells if not is_ending(c)]
    changes = [a != b for a, b in itertools.pairwise(numbers)]
    small = all(number in range(1, MAX_LANES + 1) for number in numbers)
    return small and 1 in numbers and 3 * sum(changes) > 2 * len(changes)


def _follows_the_times(columns: Columns, rows: list[Row], column: int) -> bool:
    """Whether the column's numbers mostly rise with the times within a race, as places do."""
    keys, races = columns.all(*RACE_KEYS), list[dict[float, float | None]]()
    for _, run in itertools.groupby(rows, lambda row: tuple(map(row.at, keys))):
        races.append({})
        for row in run:
            if number := number_of(row.at(column)):
                if number in races[-1] and races[-1][number] != finish_time(columns, row):
                    races.append({})
                placed = not any((e := ending_of(cell)) and e.status for cell in row.cells)
                races[-1][number] = finish_time(columns, row) if placed else None
    times = (filter(None, map(race.get, sorted(race))) for race in races)
    in_order = [a <= b for by_number in times for a, b in itertools.pairwise(by_number)]
    return sum(in_order) >= 0.9 * len(in_order) and bool(in_order or columns.all("lane"))


def is_flag(columns: Columns, column: int) -> bool:
    """Whether the heading is itself a mark, such as Penalty, with yes or no in the cells."""
    return is_ending(columns.headings[column])


def _find_marks(columns: Columns, rows: list[Row]) -> None:
    for column in [*columns.unknown, *columns.all(IGNORE, "venue", "category")]:
        cells = set(_filled(rows, column))
        known = column in columns.meanings
        if column in columns.from_user or not cells:
            continue
        endings = filter(None, map(ending_of, cells))
        marked = any(ending.status if known else any(ending) for ending in endings)
        if is_flag(columns, column):
            columns.meanings[column] = "mark"
        elif marked or (not known and _has_a_few_codes(rows, column, cells)):
            _assume(columns, column, "mark", "marks")


def _has_a_few_codes(rows: list[Row], column: int, cells: set[str]) -> bool:
    return all(map(looks_like_a_code, cells)) and 2 * len(_filled(rows, column)) < len(rows)


def _check(columns: Columns, rows: list[Row], source: str) -> None:
    def unclear(cause: str) -> UnclearColumns:
        return UnclearColumns(f"{source}: {cause}", columns.uses(rows))

    timed = [*columns.laps.values(), *columns.elapsed.values()]
    timed += columns.all("lap time", "elapsed", "result")
    for column in timed:
        if columns.seconds_in(column) is None:
            raise unclear(
                f"column '{columns.headings[column]}': the unit '{columns.units[column]}' is not "
                f'known. If it is seconds, say so: --column "{columns.headings[column]}='
                f'{columns.meanings[column]} (s)"'
            )
    for column in columns.all("distance"):
        if key_of(unit := columns.units[column]) not in _METRES:
            raise unclear(f"column '{columns.headings[column]}': give it in metres, not '{unit}'")

    has_splits = len(timed) > len(columns.all("result")) or columns.all(SKATER)
    if not has_splits and len(columns.unused_times) > (1 if timed else 0):
        first = columns.headings[columns.unused_times[0]]
        raise unclear(
            f"the header is not understood. {unused_times_text(columns)}: say "
            f'what each column means, as in --column "{first}=lap 1"'
        )
    if columns.unused_times:
        columns.remarks.append(Kind.UNUSED_TIMES.of(*columns.headings_of(columns.unused_times)))


def unused_times_text(columns: Columns) -> str:
    """Names the unused columns that hold times, for an error message."""
    return f"{columns_that(columns.headings_of(columns.unused_times), 'holds', 'hold')} times"
