"""Finds the replays that an earlier import made of the same races, perhaps with mistakes.

Neither a file's name nor a title says which race it is: every sheet has a heat 1, and a correction
may come under any name. So it goes by who skated, and in what times. In doubt it is another race,
since keeping both loses nothing.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from game.recordings.library import Recording
from game.recordings.replay import Header
from game.sport.athlete import name_key, unnamed
from game.sport.race import Race
from game.sport.result import Result
from game.sport.sheet_names import of_another_day

SAME_TIME = 0.012  # s; a corrected result is shared among the laps
MOST = 0.75  # share of the times that a correction leaves as they were
LEAST_AGREEING, LEAST_IN_TENTHS = 3, 8  # times; fewer may agree by chance
MISSPELT = 0.85  # likeness of two names
MOST_ALIKE = 50  # earlier races with one skater's very splits that are looked at


def earlier_imports(
    races: Sequence[Race], sheet: str, library: Iterable[Recording]
) -> list[Recording | None]:
    """For each race, its replay. No replay is given to two races."""
    index: dict[Hashable, list[Recording]] = defaultdict(list)
    for found in library:
        header = found.header
        if isinstance(header, Header) and header.origin and header.is_imported:
            for key in _keys(header.origin.title, header.results):
                index[key].append(found)
    pairs = []
    for n, race in enumerate(races):
        title, *others = (index.get(key, []) for key in _keys(race.title, race.results))
        near = itertools.chain(title, *(alike[:MOST_ALIKE] for alike in others))
        for found in {found.path: found for found in near}.values():
            assert isinstance(found.header, Header)
            if likeness := _likeness(race, sheet, found.header):
                pairs.append((likeness, n, found))
    matches: list[Recording | None] = [None] * len(races)
    taken = set()
    for _, n, found in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if matches[n] is None and found.path not in taken:
            matches[n] = found
            taken.add(found.path)
    return matches


def imports_by_title(
    races: Sequence[Race], sheet: str, library: Sequence[Recording]
) -> list[Recording | None]:
    own = {
        (header.origin.sheet, header.origin.title): found
        for found in library
        if isinstance(header := found.header, Header) and header.origin and header.is_imported
    }
    return [own.get((sheet, race.title)) for race in races]


def _keys(title: str, results: Sequence[Result]) -> Iterator[Hashable]:
    yield title
    yield from {tuple(round(split, 1) for split in r.splits[:3]) for r in results if r.splits}


def _likeness(race: Race, sheet: str, header: Header) -> tuple[bool, float, bool] | None:
    """Greater for a surer match, and None for another race."""
    origin = header.origin
    assert origin
    if race.facts.contradict(origin.facts):
        return None
    titled, same_sheet = race.title == origin.title, sheet == origin.sheet
    fewer, more = sorted((race.results, header.results), key=len)
    known = [[other for other in more if _one_person(result, other)] for result in fewer]
    if same_sheet and titled and any(known):  # names may have been mixed up
        known = [list(more)] * len(fewer)
    counts = [
        (max((_times_in_common(result, other) for other in own), default=0), len(result.splits))
        for result, own in zip(fewer, known, strict=True)
        if result.splits
    ]
    agreeing = sum(same for same, _ in counts)
    share = agreeing / max(sum(count for _, count in counts), 1)
    untouched = sum(same == count for same, count in counts) / max(len(counts), 1)
    if all(round(s, 1) == round(s, 3) for result in fewer for s in result.splits):
        corrects = share >= MOST and agreeing >= LEAST_IN_TENTHS and untouched >= 0.5
    else:
        half_is_enough = same_sheet and titled and untouched >= 0.5
        corrects = (share >= MOST or half_is_enough) and agreeing >= LEAST_AGREEING
    if not (share == 1 or corrects) or (not same_sheet and of_another_day(sheet, origin.sheet)):
        return None
    return titled, share, same_sheet


def _one_person(result: Result, other: Result) -> bool:
    """Also where one name is missing, misspelt, or garbled by a wrong encoding."""
    if any(each.name == unnamed(each.lane) for each in (result, other)):
        return True
    keys = [name_key(each.name) for each in (result, other)]
    if keys[0] == keys[1]:
        return True
    plain = [re.sub(r"[^a-z]", "", each.name.lower()) for each in (result, other)]
    if not (result.name.isascii() or other.name.isascii()) and plain[0] == plain[1]:
        return True
    return SequenceMatcher(a=keys[0], b=keys[1]).ratio() >= MISSPELT


def _times_in_common(result: Result, other: Result) -> int:
    """A mistake in one lap moves all the later splits, and one in a split moves two laps."""
    gaps = [a - b for a, b in zip(result.splits, other.splits, strict=False)]
    lap_gaps = [later - earlier for earlier, later in itertools.pairwise([0.0, *gaps])]
    return max(sum(abs(gap) < SAME_TIME for gap in own) for own in (gaps, lap_gaps))
