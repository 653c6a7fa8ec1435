"""Gives a race's skaters their splits and times. A fault in one skater's leaves the others'."""

import itertools
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from game.readers.endings import Ending
from game.readers.sheets import splits as timed
from game.readers.sheets.column_contents import unused_times_text
from game.readers.sheets.columns import Columns
from game.readers.sheets.timed_columns import are_elapsed
from game.readers.times import NO_TIMING, Timing
from game.rink.model import Conditions, Track
from game.sport.athlete import Athlete
from game.sport.race import RELAY_DISTANCES, USUAL_DISTANCES
from game.sport.remarks import Kind, Remark, sentence
from game.sport.splits import MAX_MISMATCH, TIMING_TOLERANCE, fit_to_result, is_possible, lap_times
from game.support.errors import Unusable, UserError

TWO_LAPS = 1.6  # a lap this many times the usual one may be two, with a crossing missed
USUAL_LAP = 0.15  # share by which a lap that is worked out may differ from the rivals'
# A skater with one of these remarks has lost their splits.
_SPLITS_LOST = {Kind.MISSING_SPLIT, Kind.SPLITS_MISS_RESULT, Kind.LAP_EARLY}
_SPLITS_LOST |= {Kind.SPLITS_OF_ANOTHER}


class ImpossibleTime(Unusable):
    """A time that nobody could skate, where nothing else says how the race ended."""


@dataclass
class Skater:
    athlete: Athlete
    lane: float | None
    cells: list[Timing]  # by split, up to the last that has a time
    time: float | None  # s; the official time, as the sheet gives it
    place: int | None
    ending: Ending
    unranked: bool  # whether words stand where their place should
    judged: bool  # whether they have a place, a mark or a penalty beside their laps
    remarks: tuple[Remark, ...]  # about them, still without their name
    person: str  # what an export of a season calls them in all their races
    unread: str  # a message about a split that is not a time
    penalty_for: str = ""
    untimed: bool = False  # whether a bad split leaves their finish unknown
    splits: Sequence[float] = ()
    spare_splits: Sequence[float] = ()  # splits that do not reach the result

    @property
    def name(self) -> str:
        return self.athlete.name

    @property
    def is_official(self) -> bool:
        """Whether the sheet says how the race ended, without the splits."""
        return bool(self.time or self.place or any(self.ending))


def drop_impossible_times(
    skaters: list[Skater], distance: int | None, conditions: Conditions, remarks: list[Remark]
) -> None:
    """Drops times that nobody could skate, unless the skater's own splits support them."""
    slowest = conditions.rules.slowest_pace
    times = [(s, s.time) for s in skaters if s.time and s.ending.status is None]
    impossible = ((s, time) for s, time in times if not is_possible(time, distance, slowest))
    wrong = [(skater, time) for skater, time in impossible if not _splits_agree(skater)]
    length = f"{distance} m" if distance else "a race"
    for skater, time in wrong:
        if not skater.cells and (not skater.place or len(wrong) == len(times)):
            minutes, _, seconds = f"{time:.3f}".removesuffix("0").partition(".")
            meant = 60 * int(minutes) + int(seconds)
            likely = distance and int(seconds) < 60 and is_possible(meant, distance, slowest)
            hint = f"; if that is minutes and seconds, write {minutes}:{seconds}" if likely else ""
            raise ImpossibleTime(
                f"nobody skates {length} in {time:g} s, as {skater.name} is said to{hint}"
            )
        remarks.append(Kind.IMPOSSIBLE_TIME.of(length, time, skater=skater.name))
        skater.time = None


def _splits_agree(skater: Skater) -> bool:
    times = [cell.time for cell in skater.cells if cell.time]
    ends = (times[-1], sum(times)) if len(times) > 1 else ()
    return bool(skater.splits) or any(abs(end - (skater.time or 0)) <= MAX_MISMATCH for end in ends)


def add_splits(
    columns: Columns,
    skaters: list[Skater],
    stated: int | None,
    relay: bool,
    conditions: Conditions,
    remarks: list[Remark],
) -> tuple[int, int]:
    """Fills in each skater's splits, and returns the distance [m] and its number of splits.
    Raises Unusable if nobody's splits can be believed."""
    if not any(skater.cells for skater in skaters):
        raise Unusable(next((s.unread for s in skaters if s.unread), "it has no splits"))
    track, noted = conditions.track, list[Remark]()
    faults: dict[int, str] = {}  # by the skater's index
    with_laps = any(cell.lap for skater in skaters for cell in skater.cells)
    elapsed = with_laps or are_elapsed([cell.time for cell in skater.cells] for skater in skaters)
    for skater in _with_anothers_splits(skaters) if elapsed else ():
        noted.append(Kind.SPLITS_OF_ANOTHER.of(skater=skater.name))
        skater.cells = []
    for n, skater in enumerate(skaters):
        if skater.ending.status == "DNS" and skater.cells:
            noted.append(Kind.SPLITS_OF_DNS.of(skater=skater.name))
            skater.cells = []
        skater.cells = timed.fill_from_laps(skater.name, skater.cells, elapsed, noted)
        if not elapsed:
            _blank_mistyped_lap(skater, skaters, noted)
        with _catch_fault(faults, n):
            timed.check_triggers(skater.name, skater.cells, elapsed, track)
    sound = [skater for n, skater in enumerate(skaters) if skater.cells and n not in faults]
    if not sound and faults:
        raise Unusable(next(iter(faults.values())))
    distance = stated or _distance_by_splits(sound or skaters, track, relay, noted)
    try:
        lines = track.line_crossings(distance).tolist()
    except UserError as error:
        raise Unusable(str(error)) from None
    odd_distance = not stated and distance not in USUAL_DISTANCES
    complete = any(sum(bool(cell.time) for cell in s.cells) >= len(lines) for s in skaters)
    if columns.unused_times and (odd_distance or not complete):
        raise Unusable(f"splits are missing. {unused_times_text(columns)}: say if they are laps")

    for n, skater in enumerate(skaters):
        if n not in faults:
            with _catch_fault(faults, n):
                _add_own_splits(skater, lines, elapsed, conditions, noted)
    if faults and not any(len(skater.splits) == len(lines) for skater in skaters):
        raise Unusable(next(iter(faults.values())))
    if not any(skater.splits for skater in skaters):
        lost = (remark for remark in noted if remark.kind in _SPLITS_LOST)
        raise Unusable(next(map(sentence, lost), "nobody has a first split"))
    if not relay:
        sure = bool(stated) and any(skater.time or skater.place for skater in skaters)
        timed.check_start([s.splits for s in skaters], distance, sure, track, noted)
    for n, fault in faults.items():
        noted.append(_without_splits(skaters[n], fault, elapsed, distance, len(lines), conditions))
    mended = {remark.skater for remark in noted if remark.kind == Kind.SLIP_MENDED}
    remarks += [each for each in noted if each.kind != Kind.WORKED_OUT or each.skater not in mended]
    return distance, len(lines)


@contextmanager
def _catch_fault(faults: dict[int, str], skater: int) -> Iterator[None]:
    try:
        yield
    except Unusable as fault:
        faults[skater] = str(fault)


def _with_anothers_splits(field: list[Skater]) -> list[Skater]:
    """Returns those whose splits end at another's time, as when transponders were swapped. If a
    skater has no time, it takes thousandths or a second such skater to rule out chance."""

    def ends_at_another(skater: Skater) -> bool:
        last = skater.cells[-1].time if skater.cells else None
        is_their_time = last and abs(last - (skater.time or 0)) <= 2 * TIMING_TOLERANCE
        if is_their_time or not (last and skater.is_official):
            return False
        step = 0.0005 if skater.cells[-1].decimals > 2 else 0.0095  # a split is cut, not rounded
        return any(-0.0005 < s.time - last < step for s in field if s is not skater and s.time)

    found = list(filter(ends_at_another, field))
    return found if any(s.time or s.cells[-1].decimals > 2 for s in found) else []


def _blank_mistyped_lap(skater: Skater, field: list[Skater], remarks: list[Remark]) -> None:
    """Blanks a lap that is off the rivals' by just as much as the laps' sum is off the result."""
    laps = [cell.time for cell in skater.cells if cell.time]
    if not skater.time or skater.ending.status or len(laps) != len(skater.cells):
        return
    if abs(excess := sum(laps) - skater.time) <= MAX_MISMATCH:
        return
    rivals = [s.cells for s in field if s is not skater and len(s.cells) == len(laps)]
    slips = []
    for n, lap in enumerate(laps):
        theirs = [time for cells in rivals if (time := cells[n].time)]
        usual = statistics.median(theirs) if theirs else 0
        if abs(lap - excess - usual) < USUAL_LAP * usual < abs(lap - usual):
            slips.append(n)
    if len(slips) == 1:
        skater.cells[slips[0]] = NO_TIMING
        remarks.append(Kind.SLIP_MENDED.of(slips[0] + 1, skater=skater.name))


def _without_splits(
    skater: Skater, fault: str, elapsed: bool, distance: int, count: int, conditions: Conditions
) -> Remark:
    """Drops a skater's faulty splits. The last still gives their time if the fault only shifts time
    between two laps, as among elapsed times, or where the line was triggered twice."""
    times = [cell.time or 0 for cell in skater.cells]
    if times and not (skater.time or skater.ending.status or skater.ending.no_time):
        laps = [b - a for a, b in itertools.pairwise(times)] if elapsed else times[1:]
        extra = sum(lap < timed.STANDING_START for lap in laps)
        whole = len(times) == count + extra and bool(extra) and all(times)
        last = times[-1] if elapsed else sum(times)
        reached = whole or (elapsed and len(times) == count and last == max(times))
        if reached and is_possible(last, distance, conditions.rules.slowest_pace):
            skater.time = last
    skater.cells, skater.splits, skater.untimed = [], (), not skater.is_official
    kind = Kind.BAD_SPLIT_AND_NO_RESULT if skater.untimed else Kind.BAD_SPLIT
    return kind.of(fault.removeprefix(f"{skater.name}'s "), skater=skater.name)


def _add_own_splits(
    skater: Skater, lines: list[float], elapsed: bool, conditions: Conditions, remarks: list[Remark]
) -> None:
    name, cells, status = skater.name, skater.cells, skater.ending.status
    result = skater.time if status in (None, "PEN") else None
    if skater.unread:
        holes = [n for n, cell in enumerate(cells, 1) if not cell.time] or [len(cells) + 1]
        if not result or len(holes) > 1 or (elapsed and holes[0] < len(lines)):
            raise Unusable(skater.unread)
        remarks.append(Kind.SLIP_MENDED.of(holes[0], skater=name))
    splits = timed.splits_of(name, cells, result, len(lines), elapsed, remarks)
    timed.check_pace(name, splits, lines, conditions)
    if len(splits) < len(cells) and not skater.is_official:
        if not elapsed:  # without that lap, nothing says when they finished
            raise Unusable(f"{name} has no split {len(splits) + 1}")
        if len(cells) == len(lines):
            result = skater.time = cells[-1].time
    skater.splits = splits
    if result and status is None and _was_lapped(splits, result, len(lines)):
        remarks.append(Kind.LAPPED.of(len(splits), len(lines), skater=name))
        skater.time = result = None
        skater.ending = skater.ending._replace(no_time=True)
    if result and splits and (status is None or len(splits) >= len(lines) - 1):
        rounding = timed.rounding_of(cells)
        skater.splits = fit_to_result(result, splits, len(lines), name, remarks, rounding)
        skater.spare_splits = () if skater.splits else splits
    elif result and status is None:
        explained = any(r.skater == name and r.kind in _SPLITS_LOST for r in remarks)
        if not explained:
            remarks.append(Kind.MISSING_SPLIT.of(1, skater=name))


def _was_lapped(splits: list[float], result: float, count: int) -> bool:
    """Whether their time is that of too few laps, none of which is long enough to be two."""
    laps = [b - a for a, b in itertools.pairwise(splits)]
    short = len(laps) > 1 and len(splits) < count and abs(result - splits[-1]) <= MAX_MISMATCH
    return short and max(splits[0], *laps) < TWO_LAPS * statistics.median(laps)


def _distance_by_splits(
    skaters: list[Skater], track: Track, relay: bool, remarks: list[Remark]
) -> int:
    """Infers the distance from the most splits, unless most skaters agree on a usual one."""
    counts = Counter(len(skater.cells) + _lacks_last(skater) for skater in skaters)
    distances = (*USUAL_DISTANCES, *RELAY_DISTANCES) if relay else USUAL_DISTANCES
    usual = {len(track.line_crossings(each)): each for each in distances if track.fits(each)}
    count, (commonest, sharing) = max(counts), counts.most_common(1)[0]
    if count not in usual and commonest in usual and 2 * sharing > len(skaters):
        count = commonest
    if count not in usual:
        remarks.append(Kind.WHOLE_LAPS.of(count))
    return usual.get(count, int(count * track.lap))


def _lacks_last(skater: Skater) -> bool:
    """Whether the result comes a lap after the last split."""
    times = [cell.time for cell in skater.cells if cell.time]
    if not skater.time or len(times) < max(len(skater.cells), 2):
        return False
    laps = lap_times(times) if are_elapsed([times]) else times
    return 0.7 * laps[-1] < skater.time - sum(laps) < 1.5 * laps[-1]
