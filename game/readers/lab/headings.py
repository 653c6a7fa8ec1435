"""Reads a lab's heading as a channel (a quantity such as the pulse), other words and a unit."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.readers.headings import key_of, vocabulary
from game.readers.lab.channels import CHANNELS, KEYS
from game.readers.lab.units import is_qualifier, is_unit, unit_of
from game.readers.lab.words import parts_of, spans_in, translated
from game.readers.source import IGNORE

HeadingLookup = Callable[[str], str | None]  # the meaning that the user gave a heading, if any
_BRACKETS = re.compile(r"[\[(【{]((?:[^\[\]()【】{}]|\([^()]*\))*)[\])】}]")
_NUMBERED = re.compile(r" \(column \d+\)")  # distinct_headings adds it to a repeated heading
_SLASHED = re.compile(r"(?<=[ _,])\S*/\S+$")
_WHEN = re.compile(r"\b[1-6]?\d(?: (?:min|s)\b)?(?= |$)")  # as in lactate_4 or "HR 30 s"
_WHOLE_UNITS = ("w", "kw", "kph", "kmh", "mph")  # each of these units is a heading by itself


class Heading(NamedTuple):
    key: str | None  # of its channel
    unit: str = ""  # as written
    unknown: str = ""  # words beside the channel's name, which may make it something else
    other: bool = False  # whether it is known to be none of the channels
    from_user: bool = False  # whether the user gave the meaning
    about: str | None = None  # the channel that it is derived from, as HR reserve is

    @property
    def sure(self) -> bool:
        return self.key is not None and not self.unknown


def meaning_of(heading: str, lookup: HeadingLookup) -> Heading:
    """Prefers the meaning that the user gave. If that is not known, it is returned as `unknown`."""
    given = lookup(heading)
    if given is None:
        return heading_of(heading)
    if given == IGNORE:
        return Heading(None, other=True, from_user=True)
    meant = heading_of(given)
    if not (meant.key and meant.sure):
        return Heading(None, unknown=given, from_user=True)
    if meant.unit or not CHANNELS[meant.key].high:
        return meant._replace(from_user=True)
    return Heading(meant.key, _unit_in(heading, meant.key), from_user=True)


def heading_of(text: str) -> Heading:
    """Reads HR, Power (W), vo2_ml_min or "[La-] capillary". VE/VO2 or HR reserve get no key."""
    bare, unit = _split_unit(text)
    if vocabulary("lab word").meaning(bare) == "unrelated":
        return Heading(None, unit, other=True)
    parts = parts_of(bare)
    spans = spans_in(parts, "lab")
    candidates = [_heading_with_name(parts, *span, unit) for span in spans]
    if sure := next((each for each in candidates if each.sure), None):
        return sure
    if ("/" in text or key_of(text) in _WHOLE_UNITS) and (alone := unit_of("load", text)):
        return Heading(alone.key, text)
    named = next((each for each in candidates if each.key or each.other), None)
    return named or Heading(None, unit or _unit_with_slash(bare))


def _split_unit(text: str) -> tuple[str, str]:
    """Splits a heading into its words and the unit in brackets. [La] counts as words."""
    units = []

    def take(brackets: re.Match[str]) -> str:
        inside = brackets[1].strip()
        words = set(translated(parts_of(inside), "lab word"))
        wordy = vocabulary("lab").meaning(inside) or (words and words <= {"qualifier", "derived"})
        if wordy and not is_unit(inside):
            return f" {inside} "
        units.append(inside)
        return " "

    return _BRACKETS.sub(take, _NUMBERED.sub("", text)), " ".join(filter(None, units))


def _heading_with_name(parts: list[str], start: int, end: int, meaning: str, unit: str) -> Heading:
    """Reads the heading on the assumption that `parts[start:end]` is the channel's name."""
    key, before, after = KEYS[meaning], parts[:start], parts[end:]
    if not CHANNELS[key].high:
        return Heading(None if _extra_words(before + after, meaning) else key)
    for cut in range(len(after)):
        tail = " ".join(after[cut:])
        if is_unit(tail) and unit_of(key, tail):
            # VO2/kg (ml/min) is by the kilo, and pace/500m (min:s) by that distance.
            ways = f"{tail} {unit}", f"{unit} {tail}", tail if unit_of(key, unit) else unit
            unit = next((way for way in ways if unit_of(key, way)), unit).strip()
            after = after[:cut]
            break
    name = "".join(parts[start:end])
    rest = _extra_words(before, meaning) + _extra_words(after, meaning)
    is_letter = len(name) == 1 and name.isascii()  # P Syst is no power, and V1 no speed
    if not is_letter and key != "pace":  # beside a pace, a number is a distance
        rest = _WHEN.sub(" ", " ".join(rest)).split()
    if not rest:
        return Heading(key, unit)
    if is_letter or (name == "la" and before):
        return Heading(None, unit)
    if {"derived", "unrelated"} & {*rest} or _names_a_number(rest):
        return Heading(None, unit, other=True, about=key)
    return Heading(key, unit, " ".join(rest))


def _extra_words(parts: list[str], meaning: str) -> list[str]:
    """Returns the words other than qualifiers, and than the same name in another language."""
    for start, end, other in spans_in(parts, "lab"):
        if other == meaning:
            return _extra_words(parts[:start], meaning) + _extra_words(parts[end:], meaning)
    return [word for word in translated(parts, "lab word") if word != "qualifier"]


def _names_a_number(parts: list[str]) -> bool:
    spans = spans_in(parts, "lab")
    long = (meaning for start, end, meaning in spans if len("".join(parts[start:end])) > 1)
    return any(CHANNELS[KEYS[meaning]].high for meaning in long)


def _unit_with_slash(text: str) -> str:
    found = _SLASHED.search(text.strip())
    return found[0] if found else ""


def _unit_in(heading: str, key: str) -> str:
    """Finds the unit in a heading whose meaning the user gave without one."""
    read = heading_of(heading)
    if read.key and read.unit:
        return read.unit
    bare, unit = _split_unit(heading)
    parts = parts_of(bare)
    tails = (" ".join(parts[cut:]) for cut in range(1, len(parts)))
    known = (tail for tail in tails if not is_qualifier(tail) and unit_of(key, tail))
    foreign = (part for part in parts[1:] if vocabulary("lab unit").meaning(part) == "unknown")
    return unit or next(known, "") or _unit_with_slash(bare) or next(foreign, "")
