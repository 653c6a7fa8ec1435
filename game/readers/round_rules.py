"""What a start list says of who goes through: in its columns Advance and By time, or by marks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.readers.cells import is_blank
from game.readers.sheets.grouping import Group, who
from game.readers.times import number_of
from game.rink.model import MAX_SEATS
from game.sport.qualifying import ASSUMED, MOST_BY_TIME, Marks, rounds_in, rule_by_marks
from game.sport.race import StartList
from game.sport.stages import is_a_final, round_of
from game.support.errors import Unusable


class Said(NamedTuple):
    """In the rows of one heat."""

    places: int | None
    by_time: int | None
    marks: Marks


def said_in(group: Group) -> Said:
    marks = {
        who(reading): (int(number_of(reading.about.get("place", "")) or 0) or None, mark)
        for reading in group.readings
        if (mark := reading.ending.mark)
    }
    counts = _count(group, "advance", MAX_SEATS), _count(group, "by time", MOST_BY_TIME)
    return Said(*counts, list(marks.values()))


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


def with_rules(heats: Sequence[StartList], said: Sequence[Said]) -> list[StartList]:
    """A number that is written once holds for its whole round. From a race with none by place,
    nobody goes through."""
    ruled = list(heats)
    for own in rounds_in(round_of(heat.distance, heat.facts) for heat in heats):
        by_marks = rule_by_marks([said[n].marks for n in own])
        places = next((said[n].places for n in own if said[n].places is not None), None)
        by_time = next((said[n].by_time for n in own if said[n].by_time is not None), None)
        labels = [heats[n].facts.heat for n in own]
        for n in own:
            places = places if said[n].places is None else said[n].places
            rule = (by_marks or ASSUMED).told(places, by_time).among(labels)
            final = is_a_final(heats[n].facts) and rule.assumed
            ruled[n] = replace(heats[n], rule=None if final or places == 0 else rule)
    return ruled
