"""Reads a start list's qualifying rule from its columns Advance and By time, or from its marks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.readers.cells import is_blank
from game.readers.sheets.grouping import Group, skater_key
from game.readers.times import number_of
from game.rink.model import MAX_SKATERS
from game.sport.qualifying import ASSUMED_RULE, MOST_BY_TIME, Marks, group_indices, rule_by_marks
from game.sport.race import StartList
from game.sport.stages import is_a_final, round_of
from game.support.errors import Unusable


class StatedRule(NamedTuple):
    """What the rows of one heat say of the rule."""

    places: int | None
    by_time: int | None
    marks: Marks


def stated_rule(group: Group) -> StatedRule:
    marked = {skater_key(reading): reading for reading in group.readings if reading.ending.mark}
    marks = [(int(reading.place or 0) or None, reading.ending.mark) for reading in marked.values()]
    counts = _count(group, "advance", MAX_SKATERS), _count(group, "by time", MOST_BY_TIME)
    return StatedRule(*counts, marks)


def _count(group: Group, meaning: str, most: int) -> int | None:
    if (column := group.columns.first(meaning)) is None:
        return None
    heading, cells = group.columns.headings[column], (r.row.at(column) for r in group.readings)
    numbers = {number_of(cell) for cell in cells if not is_blank(cell)}
    if numbers <= {None}:
        return None  # such a column may tick off those who went through
    if len(numbers) > 1 or (number := numbers.pop()) not in range(most + 1):
        raise Unusable(f"the column '{heading}' takes one whole number for a heat, up to {most}")
    return int(number or 0)


def with_rules(heats: Sequence[StartList], stated: Sequence[StatedRule]) -> list[StartList]:
    """Gives each heat its rule. A number written once holds for its round; 0 places is a final."""
    ruled = list(heats)
    for group in group_indices(round_of(heat.distance, heat.facts) for heat in heats):
        by_marks = rule_by_marks([stated[n].marks for n in group])
        places = _fill_blanks([stated[n].places for n in group])
        by_time = _fill_blanks([stated[n].by_time for n in group])
        # Heats with other numbers are of another round, which the sheet does not name.
        for alike in group_indices(zip(places, by_time, strict=True)):
            rule = (by_marks or ASSUMED_RULE).with_numbers(places[alike[0]], by_time[alike[0]])
            rule = rule.among([heats[group[n]].facts.heat for n in alike])
            final = places[alike[0]] == 0 or (is_a_final(heats[group[0]].facts) and rule.assumed)
            for n in alike:
                ruled[group[n]] = replace(heats[group[n]], rule=None if final else rule)
    return ruled


def _fill_blanks(numbers: Sequence[int | None]) -> list[int | None]:
    """Fills each blank with the number above it, or else with the first one below."""
    last, filled = next((number for number in numbers if number is not None), None), []
    for number in numbers:
        last = last if number is None else number
        filled.append(last)
    return filled
