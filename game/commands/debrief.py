"""`debrief`: the facts of one skater's race."""

from pathlib import Path

from game.coaching.debrief import debrief_of
from game.commands.coaching import Whose
from game.commands.common import (
    Json,
    report,
)
from game.recordings.replay_file import load_rink_replay
from game.support.errors import UserError


def debrief(file: Path, lane: Whose = None, as_json: Json = False) -> None:
    """The facts of one skater's race, without simulation."""
    header = load_rink_replay(file).header
    lane = header.lanes[header.featured_seat] if lane is None else lane
    if header.result_in(lane) is None:
        lanes = ", ".join(str(n) for n in sorted(result.lane for result in header.results))
        raise UserError(f"lane {lane}: this race has results for lanes {lanes or 'none'}")
    told = debrief_of(header, lane)
    field = [
        {"lane": result.lane, "name": result.name, "places": told.places.get(result.lane, [])}
        for result in header.results
    ]
    if as_json:
        own = {"lane": lane, "name": told.own.name, "why": told.why, "facts": told.facts}
        own |= {"falls": told.falls}
        report(own | {"places": told.places.get(lane, []), "field": field}, True)
        return
    print(f"{told.own.name}, lane {lane}, {header.title}", told.why, "", sep="\n")
    print(*told.facts, "\nPlace by lap", sep="\n")
    for result in header.results:
        print("".join(f"{place:>3}" for place in told.places.get(result.lane, [])), "", result.name)
