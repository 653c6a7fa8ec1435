"""Turns a marked race into a result, and points out marks that seem to be missing or wrong."""

import itertools
import statistics
from typing import NamedTuple

import numpy as np

from game.readers.sheets.splits import FASTEST_PACE, check_pace
from game.rink.model import Conditions, Track
from game.sport.race import Basis, Race, RaceFacts
from game.sport.relay import TEAM_SIZE, Leg
from game.sport.remarks import Kind
from game.sport.result import STATUS_WORDS, Result, in_order, results_from_splits
from game.sport.words import clock_text
from game.support.errors import Unusable, UserError
from game.video.marks import MarkedRace
from game.video.video import Video

USUAL_LAP = 10.0  # s, until some are marked
LONGEST_LEG = 2.5  # laps; a longer one is taken for two, with a mark missing
STANDING_START = 2.5  # s that a standing start costs, roughly
MISSED_MARK_RATIO = 1.6  # a lap this many times the usual one is taken for two
STRAY_MARK_SHORTFALL = 1 / 3  # a lap short by this fraction of the usual has a stray mark


class SuspectMark(NamedTuple):
    lane: int
    time: float  # s of the video at which to look
    words: str
    is_next: bool = False  # nothing is wrong, but the next crossing is not marked yet
    is_plausible: bool = False  # it may be right, as a skater who gave up can be that slow


def suspect_marks(race: MarkedRace, track: Track) -> list[SuspectMark]:
    """Return each skater's first suspect or missing mark, in order of time."""
    lines = track.line_crossings(race.distance)
    laps = [b - a for lane in race.lanes for a, b in itertools.pairwise(race.splits_of(lane))]
    lap = statistics.median_low(laps) if laps else USUAL_LAP
    opener = lap * lines[0] / track.lap + STANDING_START
    quickest = track.lap / FASTEST_PACE
    found = (_doubt(race, lane, len(lines), opener, lap, quickest) for lane in race.lanes)
    return sorted(filter(None, found), key=lambda doubt: doubt.time)


def _doubt(
    race: MarkedRace, lane: int, count: int, opener: float, lap: float, quickest: float
) -> SuspectMark | None:
    """Check one lane against the usual `opener` and `lap` [s], and the number of crossings."""
    splits, name, ending = race.splits_of(lane), race.name_of(lane), race.endings.get(lane)
    spans = list(itertools.pairwise([0.0, *splits]))
    usual = [opener, *[lap] * len(splits)]
    extra = [(b - a - expected) / lap for (a, b), expected in zip(spans, usual, strict=False)]
    if splits and splits[0] <= 0:
        return SuspectMark(lane, race.gun + splits[0], f"{name} has a mark before the gun")
    if len(splits) > count:
        n = extra.index(min(extra)) if min(extra) < -STRAY_MARK_SHORTFALL else count
        words = f"{name} has {len(splits)} marks, and {race.distance} m has {count} crossings"
        return SuspectMark(lane, race.gun + splits[n], words)
    for n, (start, end) in enumerate(spans[1:], 2):
        if end - start < quickest:
            words = f"{name} has only {end - start:.2f} s between marks {n - 1} and {n}"
            return SuspectMark(lane, race.gun + (start if extra[n - 2] > 0.1 else end), words)
    if len(splits) == count:
        return None
    if extra and max(extra) > MISSED_MARK_RATIO - 1:
        n = extra.index(max(extra))
        time = race.gun + spans[n][0] + usual[n]
        due = clock_text(time - race.gun, 1)
        words = f"{name} has no mark near {due}, when crossing {n + 1} was due"
        return SuspectMark(lane, time, words, is_plausible=ending is not None)
    if ending:
        return None
    time = race.gun + (splits[-1] + lap if splits else opener)
    due = clock_text(time - race.gun, 1)
    words = f"{name} has {len(splits)} of {count} marks; the next is near {due}"
    return SuspectMark(lane, time, words, is_next=True)


def _legs(marked: MarkedRace, lane: int, laps: int) -> tuple[Leg, ...]:
    """The team's four are taken to skate in turn. Each exchange counts at its nearest half lap."""
    splits = [0.0, *marked.splits_of(lane)]
    times = [each.time - marked.gun for each in marked.exchanges if each.lane == lane]
    if not times or len(splits) <= laps:
        return ()
    ends = {round(2 * done) / 2 for done in np.interp(times, splits, range(laps + 1)).tolist()}
    spans = list(itertools.pairwise(sorted({0, *ends, laps})))
    for began, end in (span for span in spans if span[1] - span[0] > LONGEST_LEG):
        where = f"between laps {began:g} and {end:g}"
        raise UserError(
            f"{marked.name_of(lane)} has no exchange {where}. Mark all of a team's, or none."
        )
    return tuple(Leg(member=n % TEAM_SIZE + 1, laps=b - a) for n, (a, b) in enumerate(spans))


def race_of(marked: MarkedRace, video: Video, conditions: Conditions) -> Race:
    if not marked.crossings:
        raise UserError("No crossing is marked yet. Press a skater's number as they cross.")
    for doubt in suspect_marks(marked, conditions.track):
        if not doubt.is_plausible:
            raise UserError(f"{doubt.words}. Tab goes there; D notes a DNF or a PEN.")
    lines = conditions.track.line_crossings(marked.distance).tolist()
    splits = {lane: tuple(marked.splits_of(lane)) for lane in marked.lanes}
    names = {lane: marked.name_of(lane) for lane in marked.lanes}
    try:
        for lane, times in splits.items():
            check_pace(names[lane], list(times), lines, conditions)
    except Unusable as fault:
        raise UserError(
            f"{str(fault).partition(';')[0]}. Check the gun and the distance."
        ) from None
    placed = {lane: times for lane, times in splits.items() if lane not in marked.endings}
    results = [*results_from_splits(placed, names, len(lines))]
    results += [
        Result(lane=n, name=names[n], splits=splits[n], status=ending, reason=STATUS_WORDS[ending])
        for n, ending in marked.endings.items()
    ]
    frame = max(video.frame_gap(time) for time in (marked.gun, *(c.time for c in marked.crossings)))
    remarks = [Kind.FROM_VIDEO.of(round(float(frame), 3))]
    places = [result.place for result in results if result.place]
    if len(set(places)) < len(places):
        remarks.append(Kind.SAME_FRAME.of())
    facts = RaceFacts(
        competition=marked.competition, date=marked.date, round=marked.round, relay=marked.relay
    )
    if marked.relay:
        results = [
            r.model_copy(update={"legs": _legs(marked, r.lane, len(lines))}) for r in results
        ]
    basis = Basis(source="video", crossings=len(lines))
    return Race(marked.title, marked.distance, in_order(results), facts, (*remarks,), basis=basis)
