"""Sorts a sheet's readings into races. A reading is what one row says of one skater."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.readers.cells import is_blank
from game.readers.dates import joined_date
from game.readers.headings import vocabulary
from game.readers.sheets.blocks import Block
from game.readers.sheets.columns import RACE_KEYS, Columns
from game.readers.sheets.layouts import Reading, readings_of
from game.readers.sheets.timed_columns import SKATER
from game.readers.sheets.title_scope import Titles
from game.readers.times import number_of
from game.readers.title_words import METRES
from game.rink.model import MAX_LANES
from game.sport.remarks import Kind, Remark

MOST_CANDIDATES = 30  # unknown columns that are tried as race keys
MOSTLY = 0.8
MOST_ON_THE_ICE = 12  # skaters; a longer run of places ranks several races
LEAST_MIXED = 3  # from this many skaters, a full set of lanes shows that they started together


@dataclass
class Group:
    """The readings that seem to be of one race."""

    labels: tuple[str, ...]  # the values that tell it from the others
    titles: Titles
    columns: Columns
    readings: list[Reading]
    cells: dict[int, str] = field(default_factory=dict)  # those that identify the race, by column
    remarks: tuple[Remark, ...] = ()
    fault: str = ""
    is_a_ranking: bool = False


def _person(reading: Reading) -> tuple[str, ...] | None:
    facts = (reading.about.get(fact, "") for fact in ("id", "helmet", "club", "nation"))
    person = (reading.name.casefold(), *facts)
    return person if any(person[:3]) else None


def skater_key(reading: Reading) -> Hashable:
    """Returns a key that identifies the skater within a race."""
    if reading.lane:
        return reading.lane
    if reading.has_all_laps:
        return _person(reading) or -reading.row.number
    return reading.name.casefold() or _person(reading)  # a club may stand in the first row alone


def _skaters(readings: list[Reading]) -> list[Reading]:
    return list({skater_key(reading): reading for reading in readings}.values())


def _entries(readings: list[Reading]) -> set[tuple[Hashable, int]]:
    return {(skater_key(r), lap) for r in readings for lap in ([0] if r.has_all_laps else r.times)}


def first_repeat(readings: list[Reading]) -> Reading | None:
    """Returns the first reading whose lane, name or lap has been read before."""
    seen = set()
    for reading in readings:
        for entry in _entries([reading]):
            if entry in seen:
                return reading
            seen.add(entry)
    return None


def in_a_taken_lane(group: Group) -> Reading | None:
    """Returns a skater whom a typing slip has put into another's lane. A second race under the same
    heading would repeat more: other lanes, the first one, a place or a skater."""
    readings = group.readings
    if len({reading.lane for reading in readings}) != len(readings) - 1:
        return None
    again, people = first_repeat(readings), set(map(_person, readings)) - {None}
    places = _places(readings)
    numbered = group.columns.all("heat") and LEAST_MIXED < len(readings) == len(people)
    if again and again.has_all_laps and numbered and len(set(places)) == len(places):
        return again if places or again.lane != 1 else None
    return None


def _is_mixture(readings: list[Reading]) -> bool:
    """Whether these cannot be one race: a lane or a person is there twice, there are two winners
    with different times, or there are too many."""
    skaters = _skaters(readings)
    people = [person for reading in skaters if (person := _person(reading))]
    winners = {r.result.time or r.row.number for r in skaters if r.about.get("place") == "1"}
    crowded = len(set(people)) < len(people) or len(winners) > 1 or len(skaters) > MAX_LANES
    return crowded or first_repeat(readings) is not None


def groups_of(blocks: list[Block]) -> Iterator[Group]:
    sections = _sections(blocks)
    headed = len({section.titles.heading for section in sections}) > 1
    for section in sections:
        heading = section.titles.heading
        names_it = section.titles.names_the_race and not section.columns.all(*RACE_KEYS)
        section.labels = (heading,) if heading and (headed or names_it) else ()
        if _is_a_ranking(section):
            yield replace(section, is_a_ranking=True)
            continue
        races = [race for group in _by_race_columns(section) for race in _split_mixture(group)]
        yield from sorted(races, key=lambda race: race.readings[0].row.number)


def _sections(blocks: list[Block]) -> list[Group]:
    """Joins blocks that only repeat the header, as on a new page."""
    sections: list[Group] = []
    entries: set[tuple[Hashable, int]] = set()
    for block in blocks:
        columns, readings = block.columns, readings_of(block)
        last = sections[-1] if sections else None
        same = last and last.columns is columns and block.titles.race == last.titles.race
        if last and same and _continues(last, entries, readings, block.titles):
            last.readings += readings
            entries |= _entries(readings)
        elif readings:
            sections.append(Group((), block.titles, columns, readings))
            entries = _entries(readings)
    return sections


def _continues(
    section: Group, entries: set[tuple[Hashable, int]], readings: list[Reading], titles: Titles
) -> bool:
    """Whether the readings under a repeated header are more of the same race."""
    if section.columns.all(*RACE_KEYS):
        return not titles.has_new_words
    if not entries.isdisjoint(_entries(readings)):
        return False
    if section.columns.all("lane"):
        return not titles.has_new_words or "heat" in titles.facts
    earlier, places = _places(section.readings[-MOST_ON_THE_ICE:]), _places(readings)
    if earlier:
        timed = any(reading.result.time for reading in readings)
        return min(places) >= max(earlier[-1], 2) if places else not timed
    return "heat" in titles.facts


def _places(readings: list[Reading]) -> list[float]:
    return [reading.place for reading in readings if reading.place]


def _is_a_ranking(section: Group) -> bool:
    """Whether its places run on beyond any race's, with nothing to say who raced whom."""
    if section.columns.all("lane", "heat") or any(each.times for each in section.readings):
        return False
    longest = run = 1
    for earlier, place in itertools.pairwise(_places(section.readings)):
        run = run + 1 if earlier <= place <= run + 1 else 1
        longest = max(longest, min(run, int(place)))
    return longest > MOST_ON_THE_ICE


@lru_cache(maxsize=20_000)
def _key(cell: str) -> str:
    """Returns one key for 1 and 1.0, Town and TOWN, 500 and 500 m, or two times on one date."""
    cell = re.sub(r"[ t]\d\d?:\d\d[\d:.]*(?: ?[ap]m)?$", "", cell.casefold()).rstrip(".")
    numeric = re.fullmatch(r"[\d.,e+]+ ?m?", cell) and number_of(cell)
    return f"{numeric:.12g}" if numeric else "" if is_blank(cell) else cell


def _label(columns: Columns, column: int, cell: str) -> str:
    if not _key(cell).isdigit():
        return cell
    if columns.meanings.get(column) == "distance" or cell.lower().endswith("m"):
        return f"{_key(cell)} m"
    return " ".join([*re.findall(r"[^\W_]+", columns.headings[column].lower()), _key(cell)])


def _with_one_date(columns: Columns, cells: dict[int, str]) -> dict[int, str]:
    if not (columns.date_parts and cells.keys() >= {*columns.date_parts}):
        return cells
    year, *others = columns.date_parts
    date = joined_date(*(cells[column] for column in columns.date_parts))
    return cells | dict.fromkeys(others, "") | {year: date}


def _split_by(group: Group, keys: list[int]) -> list[Group]:
    """Splits the group by the columns `keys`. An empty cell has the value above it."""
    parts: dict[tuple[str, ...], Group] = {}
    cells = dict.fromkeys(keys, "")
    for reading in group.readings:
        cells = {column: reading.row.at(column) or above for column, above in cells.items()}
        key = tuple(map(_key, cells.values()))
        if key not in parts:
            shown = _with_one_date(group.columns, cells)
            labels = [_label(group.columns, c, cell) for c, cell in shown.items() if _key(cell)]
            lengths = [label for label in labels if METRES.search(label)]
            repeats = {label for label in lengths[1:] if METRES.fullmatch(label)}
            labels = [*group.labels, *(label for label in labels if label not in repeats)]
            parts[key] = replace(group, labels=(*labels,), readings=[], cells=group.cells | cells)
        parts[key].readings.append(reading)
    return list(parts.values())


def _by_race_columns(section: Group) -> list[Group]:
    columns = section.columns
    keys = [column for meaning in RACE_KEYS for column in sorted(columns.all(meaning))]
    if not (columns.all("lane") or _has_one_winner_each(section, keys)):
        keys = columns.all("venue", "category") + keys
    groups = _split_by(section, keys)
    filled = Counter(c for reading in section.readings for c in keys if _key(reading.row.at(c)))
    for group in groups:
        for column, cell in group.cells.items():
            if not _key(cell) and MOSTLY * len(section.readings) < filled[column]:
                row = group.readings[0].row
                group.fault = f"row {row.number} has no {columns.headings[column]}"
    return _by_sex(groups)


def _has_one_winner_each(section: Group, keys: list[int]) -> bool:
    """Whether `keys` give each race one winner, so that categories need not split it further."""
    if not section.columns.all("place"):
        return False
    fields = (_places(part.readings) for part in _split_by(section, keys))
    return all(places.count(1) == 1 for places in fields)


def _by_sex(groups: list[Group]) -> list[Group]:
    """Splits men's heats from women's of the same number, unless they raced together."""
    columns = groups[0].columns
    rows = [reading.row for group in groups for reading in group.readings]
    described = columns.all("sex", "category")
    found = {c: {sex for row in rows for sex in _sexes_in(row.at(c))} for c in described}
    column = next((column for column, seen in found.items() if len(seen) > 1), None)
    if column is None:
        return groups
    split = [(group, _split_by(group, [column])) for group in groups]
    both = [(group, parts) for group, parts in split if len(parts) > 1]
    apart = any(_is_mixture(group.readings) for group, _ in both)
    mixed = not apart and any(_started_together(group, parts) for group, parts in both)
    heading = columns.headings[column]
    races = []
    for group, parts in split:
        if len(parts) > 1 and mixed:
            races.append(replace(group, remarks=(Kind.MIXED_RACE.of(heading),)))
        elif len(parts) > 1 and not apart:
            races += [replace(part, remarks=(Kind.PARTED_RACE.of(heading),)) for part in parts]
        else:
            races += parts
    return races


def _sexes_in(cell: str) -> set[str]:
    sexes = vocabulary("sex")
    return {meaning} if (meaning := sexes.meaning(cell)) else sexes.within(cell)


def _are_contiguous(group: Group, parts: list[Group]) -> bool:
    order = {id(reading): n for n, part in enumerate(parts) for reading in part.readings}
    runs = itertools.groupby(order[id(reading)] for reading in group.readings)
    return sum(1 for _ in runs) == len(parts)


def _started_together(group: Group, parts: list[Group]) -> bool:
    """Whether the parts share one set of places, are interleaved, or one is a lone skater."""
    skaters = _skaters(group.readings)
    full = list(range(1, len(skaters) + 1))
    placed = sorted(reading.place or 0 for reading in skaters) == full
    in_lanes = sorted(reading.lane or 0 for reading in skaters) == full
    lone = min(len(_skaters(part.readings)) for part in parts) == 1 and len(skaters) >= LEAST_MIXED
    at_a_club = in_lanes and lone and not group.columns.all("round", "event")
    return placed or at_a_club or not _are_contiguous(group, parts)


def _split_mixture(group: Group) -> list[Group]:
    """Splits the group by another column, unless its rows clearly are one race."""
    columns, mixture = group.columns, _is_mixture(group.readings)
    places = _places(group.readings)
    one_result = not columns.all("lane") and places == [*range(1, max(len(places), 2) + 1)]
    one_result = one_result and len(places) <= MOST_ON_THE_ICE
    if one_result or (not mixture and columns.all("lane", "place")):
        return [group]
    described = columns.all("sex", "category", "venue") if mixture else []
    others = [] if columns.all(SKATER) else columns.guessed_keys + columns.unknown
    varied = (c for c in described + others if len({r.row.at(c) for r in group.readings}) > 1)
    for column in itertools.islice(varied, MOST_CANDIDATES):
        parts = _split_by(group, [column])
        fields = _are_races(parts) if mixture else _are_numbered(parts, column)
        if len(parts) > 1 and fields and (column in described or _are_contiguous(group, parts)):
            races = [race for part in parts for race in _split_mixture(part)]
            if 2 * sum(not _is_mixture(race.readings) for race in races) > len(races):
                if column not in columns.meanings:
                    columns.meanings[column] = "separate races"
                    columns.guessed_keys.append(column)
                    columns.remarks.append(Kind.TELLS_RACES_APART.of(columns.headings[column]))
                return races
            break
    return _split_at_empty_rows(group) if mixture else [group]


def _are_races(parts: list[Group]) -> bool:
    """Whether the parts are races, which repeat lanes, places or people as clubs would not."""
    clashing = [_is_mixture(a.readings + b.readings) for a, b in itertools.pairwise(parts)]
    mostly_alone = 2 * len(parts) > sum(len(part.readings) for part in parts) + 2
    return (any(clashing) and not mostly_alone) or sum(clashing) > MOSTLY * len(clashing)


def _are_numbered(parts: list[Group], column: int) -> bool:
    """Whether the parts are labelled like heats (1, B or Heat 3), with several skaters each."""
    numbered = all(re.fullmatch(r"\w|\D*\d\d?", part.cells[column]) for part in parts)
    return numbered and all(len(_skaters(part.readings)) > 1 for part in parts)


def _split_at_empty_rows(group: Group) -> list[Group]:
    runs: dict[int, list[Reading]] = defaultdict(list)
    for n, reading in enumerate(group.readings):
        runs[reading.row.number - n].append(reading)
    alone = all(len(run) == 1 for run in runs.values())  # as when every other line is empty
    if alone or group.columns.all(SKATER) or any(map(_is_mixture, runs.values())):
        return [group]
    return [replace(group, readings=run) for run in runs.values()]
