"""The result of a race skated here: places, times, splits, and the reasons for what went wrong."""

import sys
from collections.abc import Sequence

import numpy as np

from game.racing.incidents import FOUL_WORDS, fouled_while_qualifying, incidents_of
from game.racing.placing import places_among
from game.recordings.replay import Header, Result
from game.rink.results import clean_finish, passing_times
from game.rink.state import NOBODY, TICK, Foul, Phase
from game.sport.result import CARDS, Mark, in_order
from game.support.checked import LONGEST_LABEL


def mishap(skater: np.void, header: Header) -> tuple[float, str] | None:
    """When [s] and how a skater lost the right to a place, if they have."""
    if skater["foul"]:
        victim = header.entries[skater["fouled"]].name
        return skater["foul_time"], FOUL_WORDS[Foul(skater["foul"])].format(victim=victim)
    if skater["phase"] == Phase.STOPPED:
        how = "fell and did not get up" if skater["down"] else "stopped short of the finish"
        return skater["end_time"], how
    return None


def results_of(
    header: Header, states: np.ndarray, original: Sequence[Result] = ()
) -> tuple[Result, ...]:
    """Finishers by place, then the others by how far they came.

    In a branch or a rerun, whoever is not skated anew keeps their result from the `original`, but
    for its place and any qualifying mark.
    """
    final, before = states[-1], {result.lane: result for result in original}
    anew = _skated_anew(header, states)
    standing = [result for result in original if result.lane not in anew]
    stands = {result.lane: result for result in standing}
    results, times = [], {}
    for seat in np.argsort(-final["progress"], kind="stable").tolist():
        lane, racing = header.lanes[seat], final["phase"][seat] == Phase.RACING
        if lane in stands and (not racing or stands[lane].status == "PEN"):
            results.append(stands[lane])
            continue
        results.append(result := _as_skated(header, states, seat, before.get(lane)))
        if result.time is not None:
            times[lane] = result.time
        elif racing and result.status != "PEN" and lane not in stands:
            times[lane] = _expected_time(states, before.get(lane))
    results += [result for result in standing if result.lane not in header.lanes]

    places = places_among(times, standing, original)
    fouled = fouled_while_qualifying(header, states)

    def mark_of(result: Result) -> Mark | None:
        qualifies = places.get(result.lane, np.inf) <= header.conditions.rules.qualifying_places
        if result.lane in fouled and result.status != "PEN" and not qualifies:
            return "ADV"
        return result.mark if result.mark in CARDS else None

    return in_order(
        result.model_copy(
            update={
                "place": places.get(result.lane) if result.status == "finished" else None,
                "mark": mark_of(result),
            }
        )
        for result in results
    )


def live_from(states: np.ndarray) -> dict[int, int]:
    """By seat, the first tick at which a skater was racing and not following a path."""
    live = (states["path"] == NOBODY) & (states["phase"] == Phase.RACING)
    return {seat: int(live[:, seat].argmax()) for seat in np.flatnonzero(live.any(0)).tolist()}


def judged(header: Header, states: np.ndarray, original: Sequence[Result] = ()) -> Header:
    """With the results and incidents of `states`."""
    results, incidents = results_of(header, states, original), incidents_of(header, states)
    return header.model_copy(update={"results": results, "incidents": incidents})


def _skated_anew(header: Header, states: np.ndarray) -> list[int]:
    """The lanes whose race is decided here."""
    if header.parent:
        racing = states["phase"][header.parent.tick] == Phase.RACING
        return [lane for lane, on in zip(header.lanes, racing, strict=True) if on]
    if header.origin and header.origin.replaced:
        return [header.lanes[seat] for seat in live_from(states)]
    return header.lanes


def _expected_time(states: np.ndarray, before: Result | None) -> float:
    """For one who is still racing, so that nobody off the ice moves up past them meanwhile."""
    if before is None or before.time is None:
        return sys.float_info.max
    return max(before.time, len(states) * TICK)


def _as_skated(header: Header, states: np.ndarray, seat: int, before: Result | None) -> Result:
    """Without its place. `before` is the lane's result in the original."""
    entry, skater = header.entries[seat], states[-1, seat]
    crossings = header.conditions.track.line_crossings(header.distance)
    splits = passing_times(states["progress"][:, seat], crossings)
    ended = skater["end_time"] + 1e-6 if skater["phase"] != Phase.RACING else np.inf
    result = Result(
        lane=entry.lane,
        name=entry.name,
        pilot=entry.pilot,
        splits=tuple(splits[splits <= ended].round(3)),
        athlete=before.athlete if before and (header.parent or entry.role == "rival") else None,
    )
    if clean_finish(skater):
        return result.model_copy(update={"time": float(skater["end_time"].round(3))})
    what = mishap(skater, header)
    reason = "the race was broken off"
    if what:
        reason = f"{what[1]} at {what[0]:.1f} s" if what[0] else what[1]
    ending = {
        "status": "PEN" if skater["foul"] else "DNF",
        "reason": reason[:LONGEST_LABEL],
        "mark": None,
    }
    if skater["foul"] == Foul.JUDGED:
        ending |= {"reason": FOUL_WORDS[Foul.JUDGED], "mark": before.mark if before else None}
    return result.model_copy(update=ending)
