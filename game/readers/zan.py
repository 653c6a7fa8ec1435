"""Reads the export of a ZAN metabolic cart: sections of name=value, and a line for each breath."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress

from game.readers.tables import MAX_COLUMNS, MAX_LINES, Table, rows_of, too_large
from game.support.errors import UserError

_SECTION = re.compile(r"^\[(parameter|data)\]\s*$", re.IGNORECASE | re.MULTILINE)
_BREATH = re.compile(r"B\d+", re.IGNORECASE)
# These are the units once each value is divided by its parameter's scale.
_UNITS = {"Zeit": "s", "Last": "W", "Geschw.": "km/h", "HR": "bpm", "VO2": "L/min", "VCO2": "L/min"}
_UNITS |= {"Vin": "L", "Vex": "L", "tin": "s", "tex": "s", "VE": "L/min"}


def tables_in(text: str, source: str) -> list[Table] | None:
    """Returns the person's details above a table of breaths, or None if it is not ZAN's."""
    bracketed = text[:1000].lstrip().startswith("[")
    if not bracketed or len({name.lower() for name in _SECTION.findall(text)}) < 2:
        return None
    return [Table("", rows_of(_rows(text, source), source))]


def _rows(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    section, scales = "", dict[str, float]()
    for number, line in enumerate(map(str.strip, io.StringIO(text, None)), 1):
        name, _, value = line.partition("=")
        place = f"{source}, line {number}"
        if number > MAX_LINES or len(scales) > MAX_COLUMNS:
            raise too_large(source)
        if line.startswith("["):
            section = line.lower()
            if section == "[data]":
                names = [*scales, "VE"] if _volume_for_ventilation(scales) else [*scales]
                yield number, [f"{n} ({_UNITS[n]})" if n in _UNITS else n for n in names]
        elif section == "[person]" and value:
            yield number, [f"{name}:", value]
        elif section == "[parameter]" and name == "P":
            fields = value.split(",", 2)
            if len(fields) < 3 or not (scale := _number(fields[1], place)) > 0:
                raise UserError(f"{place}: a parameter is a number, a scale above 0 and a name")
            scales[fields[2] if fields[2] not in scales else f"{fields[2]} {number}"] = scale
        elif section == "[data]" and _BREATH.fullmatch(name):
            yield number, _breath(value, scales, place)


def _volume_for_ventilation(scales: dict[str, float]) -> str | None:
    """Returns the column of breath volumes, if ventilation has to be worked out from it."""
    if "VE" in scales or not scales.keys() >= {"tin", "tex"}:
        return None
    return next((name for name in ("Vex", "Vin") if name in scales), None)


def _breath(line: str, scales: dict[str, float], place: str) -> list[str]:
    fields = line.rstrip(",").split(",", MAX_COLUMNS + 1)[1:]  # the first is not a value
    if len(fields) != len(scales):
        raise UserError(f"{place}: has {len(fields)} values for {len(scales)} parameters")
    pairs = zip(scales.items(), fields, strict=True)
    values = {name: _number(field, place) / scale for (name, scale), field in pairs}
    if volume := _volume_for_ventilation(scales):
        length = values["tin"] + values["tex"]
        values["VE"] = 60 * values[volume] / length if length > 0 else 0
    # With four decimals, since 1.234 could be read as in thousands.
    return [f"{value:.4f}".removesuffix(".0000") for value in values.values()]


def _number(field: str, place: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(field)):
            return number
    raise UserError(f"{place}: '{field[:40]}' is not a number")
