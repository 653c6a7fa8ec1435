"""The result of a simulated race: places, times, splits, and the reasons for what went wrong."""

import sys
from collections.abc import Sequence

import numpy as np

from game.racing.incidents import FOUL_WORDS, fouled_while_qualifying, incidents_of
from game.racing.placing import places_among
from game.recordings.facts import Result
from game.recordings.replay import Header
from game.rink.results import clean_finish, passing_times
from game.rink.state import NOBODY, TICK, Foul, Phase
from game.sport.result import CARDS, in_order
from game.sport.words import moment_text, name_in_a_sentence
from game.support.checked import MAX_LABEL_LENGTH


def mishap(skater: np.void, header: Header) -> tuple[float, str] | None:
    """Return when [s] and how a skater was penalised or stopped, if they were."""
    if skater["foul"]:
        victim = name_in_a_sentence(header.entries[skater["fouled"]].name)
        return skater["foul_time"], FOUL_WORDS[Foul(skater["foul"])].format(victim=victim)
    if skater["phase"] == Phase.STOPPED:
        how = "fell and did not get up" if skater["down"] else "stopped short of the finish"
        return skater["end_time"], how
    return None


def results_of(
    header: Header, states: np.ndarray, original: Sequence[Result] = ()
) -> tuple[Result, ...]:
    """Return the finishers by place, and then the others by how far they came. In a branch or a
    rerun, a skater who is not simulated keeps their `original` result, but for place and mark."""
    final, before = states[-1], {result.lane: result for result in original}
    simulated = _simulated_lanes(header, states)
    kept = {result.lane: result for result in original if result.lane not in simulated}
    results, times = [], {}
    for seat in np.argsort(-final["progress"], kind="stable").tolist():
        lane, racing = header.lanes[seat], final["phase"][seat] == Phase.RACING
        if lane in kept and (not racing or kept[lane].status == "PEN"):
            results.append(kept[lane])
            continue
        results.append(result := _as_skated(header, states, seat, before.get(lane)))
        if result.time is not None:
            times[lane] = result.time
        elif racing and result.status != "PEN" and lane not in kept:
            times[lane] = _expected_time(states, before.get(lane))
    results += [result for lane, result in kept.items() if lane not in header.lanes]

    places = places_among(times, list(kept.values()), original)
    fouled = fouled_while_qualifying(header, states)

    def placed(result: Result) -> Result:
        place = places.get(result.lane)
        qualifies = (place or np.inf) <= header.conditions.rules.qualifying_places
        mark = result.mark if result.mark in CARDS else None
        if result.lane in fouled and result.status != "PEN" and not qualifies:
            mark = "ADV"
        place = place if result.status == "finished" else None
        return result.model_copy(update={"place": place, "mark": mark})

    return in_order(map(placed, results))


def live_from(states: np.ndarray) -> dict[int, int]:
    """Return, by seat, the first tick at which a skater was racing and not following a path."""
    live = (states["path"] == NOBODY) & (states["phase"] == Phase.RACING)
    return {seat: int(live[:, seat].argmax()) for seat in np.flatnonzero(live.any(0)).tolist()}


def with_results(header: Header, states: np.ndarray, original: Sequence[Result] = ()) -> Header:
    """Return the header with the results and incidents of `states`."""
    results, incidents = results_of(header, states, original), incidents_of(header, states)
    return header.model_copy(update={"results": results, "incidents": incidents})


def _simulated_lanes(header: Header, states: np.ndarray) -> list[int]:
    """Return the lanes whose result comes from this simulation, and not from the original race."""
    if header.parent:
        racing = states["phase"][header.parent.tick] == Phase.RACING
        return [lane for lane, on in zip(header.lanes, racing, strict=True) if on]
    if header.origin and header.origin.replaced:
        return [header.lanes[seat] for seat in live_from(states)]
    return header.lanes


def _expected_time(states: np.ndarray, before: Result | None) -> float:
    """Guess the time of a skater who is still racing, so that no kept result passes them yet."""
    if before is None or before.time is None:
        return sys.float_info.max
    return max(before.time, len(states) * TICK)


def _as_skated(header: Header, states: np.ndarray, seat: int, before: Result | None) -> Result:
    """Return a seat's result without its place. `before` is the lane's result in the original."""
    entry, skater = header.entries[seat], states[-1, seat]
    splits = passing_times(states["progress"][:, seat], header.crossings)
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
    time, how = mishap(skater, header) or (0.0, "the race was broken off")
    real_penalty = skater["foul"] == Foul.JUDGED  # it has no time, and may come with a card
    when = f" at {moment_text(time)}" if time and not real_penalty else ""
    reason = f"{how}{when}"[:MAX_LABEL_LENGTH]
    mark = before.mark if before and real_penalty else None
    status = "PEN" if skater["foul"] else "DNF"
    return result.model_copy(update={"status": status, "reason": reason, "mark": mark})
