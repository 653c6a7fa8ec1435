"""Dates as people and spreadsheets write them, in a cell or within a title."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from game.readers.headings import vocabulary
from game.support.errors import Unusable, UserError

SERIAL_ORIGIN = date(1899, 12, 30)  # a spreadsheet counts its days from this one
SERIALS = range(25_569, 73_051)  # from 1970 to 2099
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)
_SERIAL = re.compile(r"([0-9]{2})[ ,.]?([0-9]{3})(?:[.,][0-9]+)?")
_YEAR_LAST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]\d")
_YEAR_FIRST = re.compile(r"\d{4}\D?\d")

_YEAR, _DAY = r"(?:19|20)\d\d(?!\d)", r"[0-3]?\d(?:st|nd|rd|th|er)?"
_MONTH, _UNTIL = r"[^\W\d_]{3,10}\.?", r" ?(?:[-–&/]|to|and|au|et|bis|und|t/m|en|al) ?"
# Each finds a date's `first` day and its `year`, and perhaps a `month` that only the last day has.
_WITHIN_TEXT = [
    re.compile(rf"(?<![\w.:/#]){pattern}", re.IGNORECASE)
    for pattern in (
        rf"(?P<first>{_YEAR}(?:[-/.] ?\d\d?[-/.] ?| ?[年년] ?\d\d? ?[月월] ?)\d\d?)(?!\d)[日일]?"
        rf"(?P<until> ?[-–~] ?[\d/.-]+[日일]?)?",
        rf"(?P<first>{_DAY}[./]\d\d?[./]?)(?P<until>{_UNTIL}{_DAY}[./]\d\d?)[./](?P<year>{_YEAR})",
        rf"(?P<first>\d\d?/\d\d?)(?P<until>{_UNTIL}\d\d?)/(?P<year>{_YEAR})",
        rf"(?P<first>{_DAY}\.?)(?P<until>{_UNTIL}{_DAY})(?P<month>\.\d\d?\.)(?P<year>{_YEAR})",
        rf"(?P<first>{_DAY}([./-])\d\d?\2(?:{_YEAR}|\d\d(?![\d.])))(?P<until>{_UNTIL}\d[\d./-]+)?",
        rf"(?P<first>{_DAY}\.?)(?P<until>{_UNTIL}{_DAY}\.?)(?P<month> {_MONTH}),? "
        rf"(?P<year>{_YEAR})",
        rf"(?P<first>{_DAY}\.?[ -]{_MONTH})(?P<until>{_UNTIL}{_DAY}\.? {_MONTH})?,?[ -]"
        rf"(?P<year>{_YEAR})",
        rf"(?P<first>{_MONTH} {_DAY})(?P<until>{_UNTIL}(?:{_MONTH} )?{_DAY})?,? (?P<year>{_YEAR})",
    )
]


class AmbiguousDate(Unusable):
    """A date such as 03/04/2026, where nothing says whether the day comes first."""

    def __init__(self, written: str, day_first: date, month_first: date) -> None:
        earlier, later = sorted((day_first, month_first))
        super().__init__(f"'{written}' is ambiguous; write {earlier} or {later}")
        self.written, self.day_first, self.month_first = written, day_first, month_first


class DateInText(NamedTuple):
    """A date that was found within a text."""

    written: str  # the first day, if there are several
    span: tuple[int, int]
    several_days: bool


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """Whether the day comes before the month, if a date such as 14/03/2026 shows it."""
    pairs = [(int(m[1]), int(m[2])) for text in dates for m in _YEAR_LAST.finditer(text[:30])]
    shown = {a > 12 for a, b in pairs if (a > 12) != (b > 12) and max(a, b) <= 31}
    return shown.pop() if len(shown) == 1 else None


def date_in(text: str) -> DateInText | None:
    """Finds a date like 14 November 2026, "November 14 -15, 2026" or 14.11. - 15.11.2026."""
    for found in (found for pattern in _WITHIN_TEXT for found in pattern.finditer(text)):
        parts = found.groupdict("")
        month = parts.get("month", "")
        written = parts["first"] + (month.removeprefix(".") if "." in found[1] else month)
        if year := parts.get("year"):
            digits = re.fullmatch(r"\d+([./])\d+[./]?", written)
            written = f"{written.rstrip('./')}{digits[1]}{year}" if digits else f"{written} {year}"
        if _parse(written, (True, False)):
            last = re.search(r"\d+", parts["until"]) if "year" in parts else None
            same = last and re.match(rf"\D*0?{int(last[0])}\D", written)
            return DateInText(written, found.span(), bool(parts["until"]) and not same)
    return None


def joined_date(year: str, month: str, day: str) -> str:
    """Joins three cells into a date, or returns "" unless all are filled."""
    year, month, day = (re.sub(r"(?:[.,]0*|[年月日년월일])$", "", c) for c in (year, month, day))
    if len(year) == 2:
        year = f"20{year}"
    return f"{year}-{month:0>2}-{day:0>2}" if year and month and day else ""


def date_of(written: str, place: str) -> date:
    """Reads a date that the user typed. `place` says where, for the message."""
    try:
        return read_date(written, None)
    except Unusable as fault:
        raise UserError(f"{place}: {fault}") from None


@lru_cache(maxsize=1000)
def read_date(written: str, day_first: bool | None) -> date:
    """Reads a cell's date, or the first of several days. Raises Unusable if it cannot."""
    serial = _SERIAL.fullmatch(written)
    if serial and (count := int(serial[1] + serial[2])) in SERIALS:
        return SERIAL_ORIGIN + timedelta(count)
    mention = date_in(written)
    orders = (True, False) if day_first is None else (day_first,)
    days = _parse(mention.written if mention else written, orders)
    if not days:
        raise Unusable(f"'{written}' is not a date; write it as 2026-03-14")
    if days[0] != days[-1]:
        raise AmbiguousDate(written, *days)
    return days[0]


def _parse(written: str, day_first: tuple[bool, ...]) -> list[date]:
    """Parses the date once for each `day_first`. Returns none if a part of it is missing."""
    from dateutil.parser import parse

    text = re.sub(r" ?[年月년월] ?", "-", written).rstrip("日일.")
    text = re.sub(r"[^\W\d]+", lambda word: vocabulary("month").meaning(word[0]) or word[0], text)
    text = re.sub(r"(?<=\d)er\b", "", text)
    if _YEAR_FIRST.match(text):
        day_first = (False,)
    elif "." in text[:3]:
        day_first = (True,)
    try:
        # The library fills in whatever is missing from a default, so two defaults show a gap.
        days, with_other_default = (
            [parse(text, default=default, dayfirst=d, ignoretz=True).date() for d in day_first]
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return []
    return days if days == with_other_default else []
