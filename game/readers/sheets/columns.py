"""Works out what a header's headings mean. column_contents.py checks that against the cells."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.readers.headings import key_of, vocabulary, words_of
from game.readers.source import IGNORE, ColumnUse, Source, distinct_headings
from game.readers.tables import Row
from game.readers.units import is_of_time, seconds_in
from game.sport.remarks import Kind, Remark
from game.support.errors import UserError

NAMES = ("name", "first name", "last name")
ABOUT_SKATERS = (*NAMES, "id", "club", "nation", "helmet", "same athlete")
_OF_A_MEET = ("season", "competition", "event", "date")
RACE_KEYS = (*_OF_A_MEET, "distance", "round", "heat", "separate races")  # they tell races apart
OF_A_START_LIST = ("advance", "by time")
DATE_PARTS = ("year", "month", "day")
PERHAPS_RACE_KEYS = ("sex", "category", "venue")  # they may describe a skater instead
LAP_TIMES = ("lap time", "elapsed", "time")
LONGEST_FIRST_SPLIT = 200  # m
MOST_SPLITS = 60  # a greater number in a heading is the split's distance in metres

_SPEEDS = ("kmh", "kph", "mph", "bpm", "w")
_BRACKETED = re.compile(r"(.*\S) ?[(\[]([^()\[\]]*)[)\]]")
_UNIT_AFTER = re.compile(r"(.*[^\s_]{2}|.*\d)[ _]+(?:in )?(s|ms|sec|secs|seconds)", re.IGNORECASE)
_FILLER = re.compile(r" (?:no|nr|num|number|id|name|code|#)$")
_ORDINAL = re.compile(r"(?<=\d )(?:st|nd|rd|th|er|e|eme|de|ste|o|第)\b|第")
_TO_GO = re.compile(
    r"\b(?:to ?go|left|remaining|ltg|restants?|a faire|te gaan|nog|noch|verbleibend|alla fine"
    r"|rimanenti|mancanti)\b|남은|남음|剩余|残り"
)
_SPLIT_WORDS = ("s", "t", "m", "at", "sec", "米")  # besides those of laps and times

Series = dict[float, int]  # a series of numbered columns, such as Lap 1 to Lap 5, by number


@dataclass
class Columns:
    headings: list[str]  # each is distinct
    meanings: dict[int, str] = field(default_factory=dict)  # by column, the surest first
    units: dict[int, str] = field(default_factory=dict)  # as written
    from_user: set[int] = field(default_factory=set)  # the columns whose meaning the user gave
    runs: list[Series] = field(default_factory=list)  # headed as laps or splits
    other_series: list[Series] = field(default_factory=list)  # numbered, in unknown words
    needs_times: bool = True
    statuses: Mapping[str, str] = field(default_factory=dict)  # as the user has explained them
    typed: bool = False  # whether the header is made up, for lines typed from a stopwatch
    # Found by column_contents.py:
    laps: Series = field(default_factory=dict)  # of lap times, where a skater has one row
    elapsed: Series = field(default_factory=dict)  # of elapsed times, likewise
    guessed_keys: list[int] = field(default_factory=list)  # unknown columns that tell races apart
    counts_down: bool = False  # whether splits go by laps to go; a series then rises from -n
    date_parts: list[int] = field(default_factory=list)  # the year, the month and the day
    unused_times: list[int] = field(default_factory=list)
    unread_penalties: list[int] = field(default_factory=list)  # the rows of text that mention one
    remarks: list[Remark] = field(default_factory=list)

    def note_read_as(self, column: int, words: str) -> None:
        """Notes for the user a meaning that the heading did not give."""
        self.remarks.append(Kind.READ_AS.of(self.headings[column], words))

    def headings_of(self, columns: list[int]) -> list[str]:
        return [self.headings[column] for column in columns]

    def all(self, *meanings: str) -> list[int]:
        return [column for column, meaning in self.meanings.items() if meaning in meanings]

    def first(self, *meanings: str) -> int | None:
        return next(iter(self.all(*meanings)), None)

    @property
    def unknown(self) -> list[int]:
        numbered = {column for series in self.runs for column in series.values()}
        return [n for n in range(len(self.headings)) if not (n in self.meanings or n in numbered)]

    @property
    def is_understood(self) -> bool:
        """Whether enough is known to call the row a header."""
        has = set(self.meanings.values())
        someone = has & {"lane", *ABOUT_SKATERS}
        outcome = has & {"result", "place", "position", *LAP_TIMES}
        if not self.needs_times and has & {*NAMES} and len(has) > 1:
            return True
        by_laps = "lap" in has and len(self.headings) > 1
        return bool(self.runs or by_laps or (someone and (outcome or self.other_series)))

    @property
    def lists_skaters(self) -> bool:
        """Whether it has names and a club, nation or sex, as a list of skaters does."""
        has = set(self.meanings.values())
        return bool(has & {*NAMES} and has & {"club", "nation", "sex"})

    def seconds_in(self, column: int) -> float | None:
        """Returns the seconds in the column's unit, or None if the unit is not known."""
        return seconds_in(self.units.get(column, ""))

    def uses(self, rows: list[Row]) -> list[ColumnUse]:
        uses = []
        for n, heading in enumerate(self.headings):
            meaning = self.meanings.get(n)
            cells = dict.fromkeys(filter(None, (row.at(n) for row in rows[:50])))
            example = " · ".join(list(cells)[:4])
            uses.append(ColumnUse(heading, None if meaning == IGNORE else meaning, example))
        return uses


def meanings_on_offer() -> list[str]:
    """Lists the meanings that the user can give a column, besides "lap 1", "lap 2" and so on."""
    usual = ("lane", "name", "result", "place", "mark", "heat", "club")
    return [m for m in dict.fromkeys((*usual, *vocabulary("sheet").meanings)) if m != "position"]


def columns_of(cells: list[str], source: Source, width: int = 0) -> Columns:
    """Reads a header. `width` is that of the rows below, which may have more cells than it."""
    columns = Columns(distinct_headings(cells, width), needs_times=source.needs_times)
    columns.statuses = source.answers.statuses
    ranks: dict[int, int] = {}
    numbered: dict[tuple[str, ...], Series] = defaultdict(dict)
    for n, heading in enumerate(columns.headings):
        written, given = cells[n] if n < len(cells) else "", source.meaning_of(heading)
        unheaded = written == f"column {n + 1}"
        text, unit = without_unit(given or ("" if unheaded else written))
        columns.units[n] = unit or (without_unit(written)[1] if given else "")
        meaning = vocabulary("sheet").meaning(text)
        meaning = meaning or vocabulary("sheet").meaning(_FILLER.sub("", words_of(text)))
        if meaning in OF_A_START_LIST and source.needs_times and not given:
            meaning = None  # among results, such a column may hold the marks
        number, words = _number_and_words(text)
        if key_of(text) in ("bell", "atthebell"):
            number, words = 1.0, ("to go",)
        elif is_to_go(text):
            meaning, words = "lap", ("to go", *_without_lap_word(_TO_GO.sub("", " ".join(words))))
        if given:
            columns.from_user.add(n)
            if not meaning and not (number is not None and _kind_of(words) == "times"):
                known = ", ".join(meanings_on_offer())
                raise UserError(
                    f"{source.name}: column '{heading}' cannot mean '{given}'. "
                    f"The meanings are lap 1, lap 2 and so on, {known}"
                )
        if key_of(unit) in _SPEEDS and not given:
            columns.meanings[n], ranks[n] = IGNORE, 0
        elif number is not None:
            while number in numbered[words]:  # the same headings once more
                words += ("",)
            numbered[words][number] = n
        elif meaning:
            columns.meanings[n], ranks[n] = meaning, -1 if given else vocabulary("sheet").rank(text)
    columns.meanings = {n: columns.meanings[n] for n in sorted(ranks, key=ranks.__getitem__)}
    _classify_series(columns, numbered)
    if columns.all("lap time", "elapsed") and not (columns.runs or columns.all("lap")):
        for n in columns.all("round")[:1]:  # a stopwatch's rounds are laps
            if is_round_or_lap(columns.headings[n]):
                columns.meanings[n] = "lap"
    return columns


def is_round_or_lap(heading: str) -> bool:
    return vocabulary("word").meaning(heading) in ("round", "round or lap")


def _without_lap_word(words: str) -> list[str]:
    """Drops the word for a lap, so that "2 laps to go" and "1 lap to go" are one series."""
    return [word for word in words.split() if vocabulary("sheet").meaning(word) != "lap"]


def is_to_go(heading: str) -> bool:
    return bool(_TO_GO.search(words_of(heading)))


def without_unit(heading: str) -> tuple[str, str]:
    if found := _BRACKETED.fullmatch(heading):
        text, inner = found.groups()
        if vocabulary("sheet").meaning(inner) and not is_of_time(inner):
            return (f"{text} {inner}" if re.search(r"\d", text) else text), ""
        if inner.isdigit() and not re.search(r"\d", text):
            return heading, ""
        where = re.fullmatch(r"[\d.,]+ ?m|1.2( lap)?|0[.,]5|half( lap)?", inner, re.IGNORECASE)
        return text, "" if where else inner
    found = _UNIT_AFTER.fullmatch(heading)
    return (found[1], found[2]) if found else (heading, "")


def _number_and_words(text: str) -> tuple[float | None, tuple[str, ...]]:
    words = _ORDINAL.sub("", words_of(text)).split()
    numbers = [word for word in words if word[0].isdecimal()]
    if len(numbers) != 1 or len(numbers[0]) > 8:
        return None, ()
    return float(numbers[0].replace(",", ".")), tuple(w for w in words if w not in numbers)


def _kind_of(words: tuple[str, ...]) -> str | None:
    """Returns "times" for the words around a number as in lap_1_laptime, IGNORE for those as in
    rank_lap1, and None if they are not known."""
    known, words = vocabulary("sheet"), tuple(word for word in words if word != "to go")
    meanings = {known.meaning(w) for w in words if w and w not in _SPLIT_WORDS}
    if whole := known.meaning(" ".join(words)):
        meanings = {whole}
    if meanings & {"place", "position", IGNORE}:
        return IGNORE
    return "times" if meanings <= {"lap", "result", *LAP_TIMES} else None


def _classify_series(columns: Columns, numbered: dict[tuple[str, ...], Series]) -> None:
    """Decides whether each series of numbered columns holds times, is ignored or is unknown."""
    has_skaters = bool(columns.all("lane", *NAMES))
    singles: Series = {}
    for words, series in sorted(numbered.items(), key=lambda item: -len(item[1])):
        kind = _kind_of(words)
        if not set(words) - {"", "sec"}:
            # Bare numbers are headings only beside Lane or Name, and as laps or metres, not times.
            as_times = any(number % 0.5 for number in series) or 1 < min(series) < 40
            kind = "times" if has_skaters and not as_times else "data"
        from_the_user = columns.from_user >= {*series.values()}
        if kind == "times" and min(series) > LONGEST_FIRST_SPLIT and not from_the_user:
            kind = "data"  # the distances of a classification
        if kind == IGNORE:
            columns.meanings |= dict.fromkeys(series.values(), IGNORE)
        elif kind == "times" and from_the_user:
            singles |= series
        elif kind == "times" and len(series) > 1:
            columns.runs.append(series)
        elif kind is None and len(series) > 1:
            columns.other_series.append(series)
    # Columns that the user has numbered may just fill the gaps in a series.
    with_gaps = next((each for each in columns.runs if each.keys().isdisjoint(singles)), None)
    if with_gaps is not None:
        with_gaps |= singles
    elif singles:
        columns.runs.insert(0, singles)
