"""Tells a sheet of training from a race's, so that the user can be asked about a likely mix-up."""

import statistics
from dataclasses import replace

from game.readers.headings import vocabulary
from game.readers.sheets.blocks import Block
from game.readers.source import Source
from game.readers.training.efforts import Effort
from game.readers.training.lap_tables import efforts_in, lap_blocks
from game.readers.training.passings import passings_in
from game.sport.training import Opening, opening_of
from game.support.errors import UserError

SAMPLE = 60  # rows of each table
RACE_SPLITS = {5: Opening.HALF_LAP, 9: Opening.WHOLE_LAP, 14: Opening.HALF_LAP}  # 500 to 1500 m
OF_A_RACE = {"lane": "lanes", "place": "places", "round": "rounds", "competition": "a competition"}
EVEN = 0.06  # the share by which a flying first lap may differ from the median of the others


def _sample(source: Source) -> Source:
    return replace(source, tables=[replace(t, rows=t.rows[:SAMPLE]) for t in source.tables])


def _race_signs(blocks: list[Block]) -> list[str]:
    signs = [words for m, words in OF_A_RACE.items() if any(b.columns.all(m) for b in blocks)]
    titled = any(block.titles.facts.keys() & {"round", "heat"} for block in blocks)
    return signs or (["heats"] if titled or any(b.columns.all("heat") for b in blocks) else [])


def _has_sets(blocks: list[Block]) -> bool:
    """A heading such as Série may mean a heat as well, so it does not count."""
    headings = (b.columns.headings[n] for b in blocks for n in b.columns.all("set", "rep"))
    return any(vocabulary("sheet").meaning(heading) is None for heading in headings)


def _is_titled_training(blocks: list[Block]) -> bool:
    words = vocabulary("training word")
    return any(words.within(block.titles.text) & {"training", "flying"} for block in blocks)


def _begins_flying(effort: Effort) -> bool:
    first, *others = effort.laps
    if not first or len(others) < 2 or not all(others):
        return False
    even = abs(first / statistics.median(filter(None, others)) - 1) < EVEN
    return even and opening_of(effort.laps) == Opening.FLYING


def why_it_looks_like_training(source: Source) -> str:
    """Returns "" for a sheet that can be taken as races."""
    source = _sample(source)
    try:
        blocks = lap_blocks(source)
        signs = _race_signs(blocks)
        if _has_sets(blocks) and "places" not in signs:
            return "it has sets or repetitions"
        if signs or any(
            b.titles.facts.get("distance") or b.columns.all("distance") for b in blocks
        ):
            return ""
        timed = any(b.columns.all("lap time", "elapsed") for b in blocks)
        if not timed and any(passings_in(table, source) for table in source.tables):
            return "it has passings, and no start"
        efforts = [each for each in efforts_in(blocks, source.name)[0] if each.laps]
    except UserError:  # The reader of races says what is wrong.
        return ""
    flying = efforts and all(map(_begins_flying, efforts))
    return "its first laps are flying ones" if flying else ""


def why_it_looks_like_races(source: Source) -> str:
    """Returns "" for a sheet that can be taken as training."""
    source = _sample(source)
    try:
        blocks = lap_blocks(source)
        signs = _race_signs(blocks)
        if _has_sets(blocks) or _is_titled_training(blocks):
            return ""
        if signs:
            return f"it has {' and '.join(signs[:2])}"
        efforts = [each for each in efforts_in(blocks, source.name)[0] if each.laps]
    except UserError:
        return ""
    is_a_race = all(RACE_SPLITS.get(len(each.laps)) == opening_of(each.laps) for each in efforts)
    once_each = 1 < len(efforts) == len({effort.name for effort in efforts})
    return (
        "its skaters each skate one racing distance from a start" if is_a_race and once_each else ""
    )
