"""The result board's rows: places, times, splits, and the reasons for what went wrong."""

import numpy as np

from game.records.replay import Header, Result
from game.rink.results import UNPLACED, final_places, passing_times
from game.rink.state import Foul, Phase

_FOULS = {
    Foul.INSIDE_BLOCKS: "went inside the blocks",
    Foul.FROM_BEHIND: "ran into {victim} from behind",
    Foul.LANE_CHANGE: "changed lane into {victim}",
    Foul.JUDGED: "was penalised",
}
_ENDINGS = {Phase.FALLEN: "fell into the boards", Phase.STOPPED: "stopped short of the finish"}


def mishap(skater: np.void, header: Header) -> tuple[float, str] | None:
    """When [s] and how a skater lost the right to a place, if they have."""
    if skater["foul"]:
        victim = header.entries[skater["fouled"]].name
        return skater["foul_time"], _FOULS[Foul(skater["foul"])].format(victim=victim)
    if skater["phase"] in _ENDINGS:
        return skater["end_time"], _ENDINGS[skater["phase"]]
    return None


def results_of(header: Header, states: np.ndarray) -> tuple[Result, ...]:
    """Clean finishers by place, then the others by how far they came."""
    final = states[-1]
    places = final_places(final)
    crossings = header.conditions.track.line_crossings(header.distance)
    results = []
    for seat in np.lexsort((-final["progress"], places, places == UNPLACED)):
        entry, skater, placed = header.entries[seat], final[seat], places[seat] != UNPLACED
        splits = passing_times(states["progress"][:, seat], crossings)
        ended = skater["end_time"] + 1e-6 if skater["phase"] != Phase.RACING else np.inf
        what = mishap(skater, header)
        reason = f"{what[1]} at {what[0]:.1f} s" if what else "the race was broken off"
        results.append(
            Result(
                lane=entry.lane,
                name=entry.name,
                pilot=entry.pilot,
                place=int(places[seat]) if placed else None,
                time=float(skater["end_time"].round(3)) if placed else None,
                splits=tuple(splits[splits <= ended].round(3)),
                status="finished" if placed else "PEN" if skater["foul"] else "DNF",
                reason=None if placed else reason,
            )
        )
    return tuple(results)
