"""Why a skater went out of a round: one cause for each exit."""

from collections.abc import Mapping
from enum import StrEnum

from game.sport.laps import fell, has_all_splits
from game.sport.race import Race
from game.sport.result import QUALIFYING, Result
from game.sport.stages import qualifying_places

LATE_LAPS = 2  # laps at the end of a race in which a pass counts as late
NEAR_GAP = 0.5  # s behind the last qualifying place
NEARLY_IN_TIME = 1.0  # s behind the slowest who went through by time

# By place: the time [s] of the slowest who went through by time from it, in the whole round.
Cutoffs = Mapping[int, float]


class Cause(StrEnum):
    """Why a skater went out. Where several fit, the first of them counts."""

    PENALTY = "penalty"
    FALL = "fall"
    NO_TIME = "no_time"
    PASSED_LATE = "passed_late"
    MISSED_ON_TIME = "missed_on_time"
    DROPPED_BACK = "dropped_back"
    STAYED_BEHIND = "stayed_behind"
    NEVER_IN_CONTENTION = "never_in_contention"
    UNKNOWN = "unknown"


CAUSE_WORDS = {
    Cause.PENALTY: "Penalty",
    Cause.FALL: "Probably a fall",
    Cause.NO_TIME: "No finish or no time",
    Cause.PASSED_LATE: "Passed late",
    Cause.MISSED_ON_TIME: "Missed on time",
    Cause.DROPPED_BACK: "Dropped back earlier",
    Cause.STAYED_BEHIND: "Close, but stayed behind",
    Cause.NEVER_IN_CONTENTION: "Never in contention",
    Cause.UNKNOWN: "Splits cannot tell",
}
CAUSE_MEANINGS = {
    Cause.PENALTY: "The referee penalised them.",
    Cause.FALL: "The splits suggest a fall. A sheet does not record one.",
    Cause.NO_TIME: "They did not finish or got no time, and the splits do not show why.",
    Cause.PASSED_LATE: "They held a qualifying place with one or two laps to go, and lost it.",
    Cause.MISSED_ON_TIME: (
        f"Others went through by time from that place, and they were under {NEARLY_IN_TIME:g} s "
        "short."
    ),
    Cause.DROPPED_BACK: (
        "They held a qualifying place after the first third, but not in the last two laps."
    ),
    Cause.STAYED_BEHIND: (
        f"They held no qualifying place after the first third, but were within {NEAR_GAP:g} s of "
        "one at the bell or the finish."
    ),
    Cause.NEVER_IN_CONTENTION: (
        f"They held no qualifying place after the first third, and were over {NEAR_GAP:g} s from "
        "one at the bell and the finish."
    ),
    Cause.UNKNOWN: "The sheet lacks the splits or the rows that would explain it.",
}


def is_qualifying(race: Race) -> bool:
    return any(result.mark in QUALIFYING for result in race.results)


def cause_of_exit(race: Race, result: Result, cutoffs: Cutoffs | None = None) -> Cause | None:
    """Returns None unless the skater went out, which is to have no qualifying mark in a race where
    someone has one. Only the whole round's `cutoffs` can show that they just missed on time."""
    if result.status == "DNS" or result.mark in QUALIFYING or not is_qualifying(race):
        return None
    if result.status == "PEN":
        return Cause.PENALTY
    if fell(race, result):
        return Cause.FALL
    if result.status == "DNF" or (result.time is None and any(r.time for r in race.results)):
        return Cause.NO_TIME
    places = _places_through(race)
    if not places or not result.place or result.place <= places:
        return Cause.UNKNOWN
    cause = _cause_by_splits(race, result, places)
    cutoff = (cutoffs or {}).get(result.place)
    nearly = cutoff and result.time and 0 <= result.time - cutoff < NEARLY_IN_TIME
    return Cause.MISSED_ON_TIME if nearly and cause != Cause.PASSED_LATE else cause


def _places_through(race: Race) -> int:
    """Returns how many places qualify, counting those for the B final."""
    to_b_final = (r.place for r in race.results if r.place and r.mark == "QB")
    return max((qualifying_places(race) or 0, *to_b_final))


def _cause_by_splits(race: Race, result: Result, places: int) -> Cause:
    """Finds the cause in the splits. Penalised rivals are left out, since they cost no place."""
    rivals = [r for r in race.results if r is not result and r.status != "PEN"]
    ahead = [r for r in rivals if r.place and r.place < (result.place or 0)]
    timed = sum(has_all_splits(race, rival) for rival in ahead)
    if not has_all_splits(race, result) or len(result.splits) <= LATE_LAPS or timed < places:
        return Cause.UNKNOWN
    behind = []  # s behind the last qualifying place at each crossing; below 0 while in one
    for n, split in enumerate(result.splits):
        others = sorted(rival.splits[n] for rival in rivals if len(rival.splits) > n)
        behind.append(round(split - others[places - 1], 3))
    held_a_place = min(behind[min(len(behind) // 3, len(behind) - 1 - LATE_LAPS) : -1]) < 0
    if not held_a_place and min(behind[-2:]) > NEAR_GAP:
        return Cause.NEVER_IN_CONTENTION  # a rival without splits could only put them further back
    if timed < len(ahead):
        return Cause.UNKNOWN
    if min(behind[-1 - LATE_LAPS : -1]) < 0:
        return Cause.PASSED_LATE
    return Cause.DROPPED_BACK if held_a_place else Cause.STAYED_BEHIND
